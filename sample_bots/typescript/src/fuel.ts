// Counts and prices fuel, which plants and markets name by strings such as "coal".

import type { BuyOptions } from "./generated/powergrid/v1/BuyOptions.js";
import type { Rules } from "./generated/powergrid/v1/Rules.js";
import type { Tokens } from "./generated/powergrid/v1/Tokens.js";

export const NO_FUEL: Readonly<Tokens> = { coal: 0, oil: 0, gas: 0, garbage: 0, uranium: 0 };

/** How many of these tokens are of one fuel. */
export function count(tokens: Tokens, fuel: string): number {
  return tokens[fuel as keyof Tokens];
}

/** These tokens, with `amount` more of one fuel. */
export function plus(tokens: Tokens, fuel: string, amount: number): Tokens {
  return { ...tokens, [fuel]: count(tokens, fuel) + amount };
}

/** The price of a basket of tokens, which must be for sale. */
export function cost(basket: Tokens, options: BuyOptions): number {
  return options.prices
    .flatMap(({ fuel, prices }) => prices.slice(0, count(basket, fuel)))
    .reduce((sum, price) => sum + price, 0);
}

/** Whether a basket is for sale, fits in the bot's plants and can be paid for. */
export function allowed(basket: Tokens, options: BuyOptions, rules: Rules): boolean {
  const fits = options.prices.every(
    ({ fuel, prices }) =>
      count(basket, fuel) <= Math.min(count(options.room!, fuel), prices.length),
  );
  const hybrid = rules.hybridFuels.reduce((sum, fuel) => sum + count(basket, fuel), 0);
  return fits && hybrid <= options.hybridRoom && cost(basket, options) <= options.money;
}
