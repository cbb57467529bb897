// Counts and prices fuel. Tokens are JSON objects, such as {"coal": 2}.
#pragma once

#include <algorithm>
#include <string>

#include "json.hpp"

// How many of these tokens are of one fuel.
inline int count(const Json& tokens, const Json& fuel) {
  return tokens.has(fuel.string()) ? tokens[fuel.string()].integer() : 0;
}

// These tokens, with `amount` more of one fuel.
inline Json plus(Json tokens, const Json& fuel, int amount) {
  tokens.set(fuel.string(), count(tokens, fuel) + amount);
  return tokens;
}

// The price of a basket of tokens, which must be for sale.
inline int cost(const Json& basket, const Json& options) {
  int total = 0;
  for (const Json& sale : options["prices"].items()) {
    for (int i = 0; i < count(basket, sale["fuel"]); ++i) total += sale["prices"][i].integer();
  }
  return total;
}

// Whether a basket is for sale, fits in the bot's plants and can be paid for.
inline bool allowed(const Json& basket, const Json& options, const Json& rules) {
  for (const Json& sale : options["prices"].items()) {
    const int most = std::min(count(options["room"], sale["fuel"]), sale["prices"].size());
    if (count(basket, sale["fuel"]) > most) return false;
  }
  int hybrid = 0;
  for (const Json& fuel : rules["hybrid_fuels"].items()) hybrid += count(basket, fuel);
  return hybrid <= options["hybrid_room"].integer() &&
         cost(basket, options) <= options["money"].integer();
}
