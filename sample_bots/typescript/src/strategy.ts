// How the bot plays.

import { allowed, cost, count, NO_FUEL, plus } from "./fuel.js";
import { type Game, me } from "./game.js";
import type { BidOptions } from "./generated/powergrid/v1/BidOptions.js";
import type { BuildOptions } from "./generated/powergrid/v1/BuildOptions.js";
import type { BuyOptions } from "./generated/powergrid/v1/BuyOptions.js";
import type { DecideRequest } from "./generated/powergrid/v1/DecideRequest.js";
import type { Move } from "./generated/powergrid/v1/Move.js";
import type { OfferOptions } from "./generated/powergrid/v1/OfferOptions.js";
import type { PowerOptions } from "./generated/powergrid/v1/PowerOptions.js";
import type { View } from "./generated/powergrid/v1/View.js";

/** One seat of one game. Add fields for anything to remember between moves. */
export class Strategy {
  constructor(private readonly game: Game) {}

  /** The move to play, or undefined for the request's default move. */
  decide({ view, options }: DecideRequest): Move | undefined {
    if (!view || !options) return undefined;
    if (options.offer) return this.offer(view, options.offer);
    if (options.bid) return this.bid(view, options.bid);
    if (options.buy) return this.buy(view, options.buy);
    if (options.build) return this.build(view, options.build);
    if (options.power) return this.power(options.power);
    return undefined;
  }

  /** Offers the highest plant that is worth its opening bid. */
  private offer(view: View, options: OfferOptions): Move | undefined {
    const lot = options.lots.findLast((lot) => lot.minBid <= this.worth(view, lot.plant));
    return lot && { offer: { plant: lot.plant, bid: lot.minBid } };
  }

  /** Raises by the least allowed, while the plant is worth it. */
  private bid(view: View, options: BidOptions): Move {
    const limit = Math.min(this.worth(view, options.plant), options.maxBid);
    return options.minBid <= limit ? { bid: { amount: options.minBid } } : { pass: {} };
  }

  /** Tops up the fuel to one run of each plant, the highest first, a token at a time. */
  private buy(view: View, options: BuyOptions): Move {
    let spare = me(view).fuel ?? NO_FUEL;
    let basket = NO_FUEL;
    for (const number of me(view).plants.toReversed()) {
      const plant = this.game.plant(number);
      for (let token = 0; token < plant.burns; token++) {
        const held = plant.fuels.find((fuel) => count(spare, fuel) > 0);
        if (held) {
          spare = plus(spare, held, -1);
        } else {
          const bigger = plant.fuels
            .map((fuel) => plus(basket, fuel, 1))
            .filter((tokens) => allowed(tokens, options, this.game.rules))
            .sort((a, b) => cost(a, options) - cost(b, options));
          basket = bigger.at(0) ?? basket;
        }
      }
    }
    return { buy: { fuel: basket } };
  }

  /** Builds the cheapest cities: as many as the plants can power, or in Step 3 all it can. */
  private build(view: View, options: BuildOptions): Move {
    let wanted = options.maxCities;
    if (view.step < 3) wanted = Math.min(wanted, this.spareCapacity(view));
    let money = options.money;
    const network = [...me(view).cities];
    for (let built = 0; built < wanted; built++) {
      // With no network yet, the cheapest city is an empty one, as `emptyFirst` asks.
      const cheapest = options.sites
        .filter(({ city }) => !network.includes(city))
        .map(({ city, slotCost }) => ({
          city,
          cost: slotCost + this.game.routeCost(network, city),
        }))
        .reduce((best, site) => (site.cost < best.cost ? site : best));
      if (cheapest.cost > money) break;
      money -= cheapest.cost;
      network.push(cheapest.city);
    }
    return { build: { cities: network.slice(me(view).cities.length) } };
  }

  /** Earns the most: the runs come best first. */
  private power(options: PowerOptions): Move {
    return { power: options.runs[0].move };
  }

  /** The most to pay for a plant: nothing while there is capacity to spare. */
  private worth(view: View, number: number): number {
    return this.spareCapacity(view) > 0 ? 0 : number + this.game.plant(number).powers;
  }

  /** How many more cities the bot's plants could power than it has. */
  private spareCapacity(view: View): number {
    return this.game.capacity(view) - me(view).cities.length;
  }
}
