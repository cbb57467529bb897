// Look-ups in what stays fixed for the game.
#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "json.hpp"

// What the bot owns.
inline const Json& me(const Json& view) { return view["players"][view["seat"].integer()]; }

class Game {
 public:
  const Json board;
  const Json rules;

  explicit Game(const Json& start) : board(start["board"]), rules(start["rules"]) {
    for (const Json& card : rules["plants"].items()) plants_[card["number"].integer()] = card;
    for (int i = 0; i < board["cities"].size(); ++i)
      city_index_[board["cities"][i]["id"].string()] = i;
  }

  // The plant with this number.
  const Json& plant(int number) const { return plants_.at(number); }

  // How many cities the bot's plants would power, given fuel.
  int capacity(const Json& view) const {
    int total = 0;
    for (const Json& number : me(view)["plants"].items()) {
      total += plant(number.integer())["powers"].integer();
      if (number.integer() == view["transformer_plant"].integer()) ++total;
    }
    return total;
  }

  // The cheapest route to `city` from any city of `network`, or 0 if that is empty.
  int route_cost(const std::vector<std::string>& network, const std::string& city) const {
    if (network.empty()) return 0;
    const Json& costs = board["cities"][city_index_.at(city)]["route_costs"];
    int lowest = std::numeric_limits<int>::max();
    for (const std::string& own : network) {
      lowest = std::min(lowest, costs[city_index_.at(own)].integer());
    }
    return lowest;
  }

 private:
  std::map<int, Json> plants_;
  std::map<std::string, int> city_index_;
};
