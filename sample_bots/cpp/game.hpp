// Look-ups in what stays fixed for the game.
#pragma once

#include <algorithm>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "json.hpp"

// What the bot owns.
inline const Json& me(const Json& view) {
  return view.at("players").at(view.at("seat").get<int>());
}

class Game {
 public:
  const Json board;
  const Json rules;

  explicit Game(const Json& start) : board(start.at("board")), rules(start.at("rules")) {
    for (const Json& card : rules.at("plants")) plants_[card.at("number")] = card;
    int index = 0;
    for (const Json& city : board.at("cities")) city_index_[city.at("id")] = index++;
  }

  // The plant with this number.
  const Json& plant(int number) const { return plants_.at(number); }

  // How many cities the bot's plants would power, given fuel.
  int capacity(const Json& view) const {
    int total = 0;
    for (const int number : me(view).at("plants")) {
      total += plant(number).at("powers").get<int>();
      if (number == view.at("transformer_plant")) ++total;
    }
    return total;
  }

  // The cheapest route to `city` from any city of `network`, or 0 if that is empty.
  int route_cost(const std::vector<std::string>& network, const std::string& city) const {
    if (network.empty()) return 0;
    const Json& costs = board.at("cities").at(city_index_.at(city)).at("route_costs");
    int lowest = std::numeric_limits<int>::max();
    for (const std::string& own : network) {
      lowest = std::min(lowest, costs.at(city_index_.at(own)).get<int>());
    }
    return lowest;
  }

 private:
  std::map<int, Json> plants_;
  std::map<std::string, int> city_index_;
};
