// How the bot plays. Requests and moves are JSON, with the field names of bot.proto.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "fuel.hpp"
#include "game.hpp"
#include "json.hpp"

// One seat of one game. Add fields for anything to remember between moves.
class Strategy {
 public:
  explicit Strategy(const Json& start) : game_(start) {}

  // The move to play, or nothing for the request's default move.
  std::optional<Json> decide(const Json& request) {
    const Json& view = request.at("view");
    const Json& options = request.at("options");
    if (options.contains("offer")) return offer(view, options.at("offer"));
    if (options.contains("bid")) return bid(view, options.at("bid"));
    if (options.contains("buy")) return buy(view, options.at("buy"));
    if (options.contains("build")) return build(view, options.at("build"));
    if (options.contains("power")) return power(options.at("power"));
    return std::nullopt;
  }

 private:
  // Offers the highest plant that is worth its opening bid.
  std::optional<Json> offer(const Json& view, const Json& options) const {
    const Json& lots = options.at("lots");
    for (auto lot = lots.rbegin(); lot != lots.rend(); ++lot) {
      const int plant = lot->at("plant");
      const int amount = lot->at("min_bid");
      if (amount <= worth(view, plant)) return play("offer", {{"plant", plant}, {"bid", amount}});
    }
    return std::nullopt;
  }

  // Raises by the least allowed, while the plant is worth it.
  Json bid(const Json& view, const Json& options) const {
    const int amount = options.at("min_bid");
    if (amount <= worth(view, options.at("plant")) && amount <= options.at("max_bid")) {
      return play("bid", {{"amount", amount}});
    }
    return play("pass", Json::object());
  }

  // Tops up the fuel to one run of each plant, the highest first, a token at a time.
  Json buy(const Json& view, const Json& options) const {
    Json spare = me(view).at("fuel");
    Json basket = Json::object();
    const Json& plants = me(view).at("plants");
    for (auto number = plants.rbegin(); number != plants.rend(); ++number) {
      const Json& plant = game_.plant(*number);
      const Json& fuels = plant.at("fuels");
      for (int token = 0; token < plant.at("burns"); ++token) {
        const auto held = std::find_if(fuels.begin(), fuels.end(),
                                       [&](const Json& fuel) { return count(spare, fuel) > 0; });
        if (held != fuels.end()) {
          spare = plus(spare, *held, -1);
          continue;
        }
        std::optional<Json> best;
        for (const Json& fuel : fuels) {
          const Json bigger = plus(basket, fuel, 1);
          if (!allowed(bigger, options, game_.rules)) continue;
          if (!best || cost(bigger, options) < cost(*best, options)) best = bigger;
        }
        if (best) basket = *best;
      }
    }
    return play("buy", {{"fuel", basket}});
  }

  // Builds the cheapest cities: as many as the plants can power, or in Step 3 all it can.
  Json build(const Json& view, const Json& options) const {
    int wanted = options.at("max_cities");
    if (view.at("step") < 3) wanted = std::min(wanted, spare_capacity(view));
    int money = options.at("money");
    std::vector<std::string> network = me(view).at("cities");
    std::vector<std::string> built;
    for (int i = 0; i < wanted; ++i) {
      // With no network yet, the cheapest city is an empty one, as `empty_first` asks.
      std::string cheapest;
      int lowest = std::numeric_limits<int>::max();
      for (const Json& site : options.at("sites")) {
        const std::string city = site.at("city");
        const int price = site.at("slot_cost").get<int>() + game_.route_cost(network, city);
        if (price < lowest && std::count(network.begin(), network.end(), city) == 0) {
          cheapest = city;
          lowest = price;
        }
      }
      if (lowest > money) break;
      money -= lowest;
      network.push_back(cheapest);
      built.push_back(cheapest);
    }
    return play("build", {{"cities", built}});
  }

  // Earns the most: the runs come best first.
  static Json power(const Json& options) {
    return play("power", options.at("runs").at(0).at("move"));
  }

  // The most to pay for a plant: nothing while there is capacity to spare.
  int worth(const Json& view, int number) const {
    return spare_capacity(view) > 0 ? 0 : number + game_.plant(number).at("powers").get<int>();
  }

  // How many more cities the bot's plants could power than it has.
  int spare_capacity(const Json& view) const {
    return game_.capacity(view) - static_cast<int>(me(view).at("cities").size());
  }

  // A move of one kind, such as {"bid": {"amount": 7}}.
  static Json play(const char* kind, const Json& move) { return {{kind, move}}; }

  Game game_;
};
