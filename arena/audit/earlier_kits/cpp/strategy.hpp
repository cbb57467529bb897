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
    const Json& view = request["view"];
    const Json& options = request["options"];
    if (options.has("offer")) return offer(view, options["offer"]);
    if (options.has("bid")) return bid(view, options["bid"]);
    if (options.has("buy")) return buy(view, options["buy"]);
    if (options.has("build")) return build(view, options["build"]);
    if (options.has("power")) return power(options["power"]);
    return std::nullopt;
  }

 private:
  // Offers the highest plant that is worth its opening bid.
  std::optional<Json> offer(const Json& view, const Json& options) const {
    for (int i = options["lots"].size() - 1; i >= 0; --i) {
      const Json& lot = options["lots"][i];
      if (lot["min_bid"].integer() <= worth(view, lot["plant"].integer())) {
        return play("offer", Json::object({{"plant", lot["plant"]}, {"bid", lot["min_bid"]}}));
      }
    }
    return std::nullopt;
  }

  // Raises by the least allowed, while the plant is worth it.
  Json bid(const Json& view, const Json& options) const {
    const int amount = options["min_bid"].integer();
    if (amount <= std::min(worth(view, options["plant"].integer()), options["max_bid"].integer())) {
      return play("bid", Json::object({{"amount", amount}}));
    }
    return play("pass", Json::object());
  }

  // Tops up the fuel to one run of each plant, the highest first, a token at a time.
  Json buy(const Json& view, const Json& options) const {
    Json spare = me(view)["fuel"];
    Json basket = Json::object();
    for (int i = me(view)["plants"].size() - 1; i >= 0; --i) {
      const Json& plant = game_.plant(me(view)["plants"][i].integer());
      const std::vector<Json>& fuels = plant["fuels"].items();
      for (int token = 0; token < plant["burns"].integer(); ++token) {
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
    return play("buy", Json::object({{"fuel", basket}}));
  }

  // Builds the cheapest cities: as many as the plants can power, or in Step 3 all it can.
  Json build(const Json& view, const Json& options) const {
    int wanted = options["max_cities"].integer();
    if (view["step"].integer() < 3) wanted = std::min(wanted, spare_capacity(view));
    int money = options["money"].integer();
    std::vector<std::string> network, built;
    for (const Json& city : me(view)["cities"].items()) network.push_back(city.string());
    for (int i = 0; i < wanted; ++i) {
      // With no network yet, the cheapest city is an empty one, as `empty_first` asks.
      std::string cheapest;
      int lowest = std::numeric_limits<int>::max();
      for (const Json& site : options["sites"].items()) {
        const std::string& city = site["city"].string();
        const int price = site["slot_cost"].integer() + game_.route_cost(network, city);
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
    return play("build", Json::object({{"cities", Json::array(built)}}));
  }

  // Earns the most: the runs come best first.
  static Json power(const Json& options) { return play("power", options["runs"][0]["move"]); }

  // The most to pay for a plant: nothing while there is capacity to spare.
  int worth(const Json& view, int number) const {
    return spare_capacity(view) > 0 ? 0 : number + game_.plant(number)["powers"].integer();
  }

  // How many more cities the bot's plants could power than it has.
  int spare_capacity(const Json& view) const {
    return game_.capacity(view) - me(view)["cities"].size();
  }

  // A move of one kind, such as {"bid": {"amount": 7}}.
  static Json play(const char* kind, const Json& move) { return Json::object({{kind, move}}); }

  Game game_;
};
