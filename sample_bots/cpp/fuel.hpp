// Counts and prices fuel. Tokens are JSON objects, such as {"coal": 2}.
#pragma once

#include <algorithm>
#include <string>

#include "json.hpp"

// How many of these tokens are of one fuel.
inline int count(const Json& tokens, const std::string& fuel) { return tokens.value(fuel, 0); }

// These tokens, with `amount` more of one fuel.
inline Json plus(Json tokens, const std::string& fuel, int amount) {
  tokens[fuel] = count(tokens, fuel) + amount;
  return tokens;
}

// The price of a basket of tokens, which must be for sale.
inline int cost(const Json& basket, const Json& options) {
  int total = 0;
  for (const Json& sale : options.at("prices")) {
    const int amount = count(basket, sale.at("fuel"));
    for (int i = 0; i < amount; ++i) total += sale.at("prices").at(i).get<int>();
  }
  return total;
}

// Whether a basket is for sale, fits in the bot's plants and can be paid for.
inline bool allowed(const Json& basket, const Json& options, const Json& rules) {
  for (const Json& sale : options.at("prices")) {
    const std::string fuel = sale.at("fuel");
    const int most = std::min<int>(count(options.at("room"), fuel), sale.at("prices").size());
    if (count(basket, fuel) > most) return false;
  }
  int hybrid = 0;
  for (const Json& fuel : rules.at("hybrid_fuels")) hybrid += count(basket, fuel);
  return hybrid <= options.at("hybrid_room") && cost(basket, options) <= options.at("money");
}
