// Look-ups in what stays fixed for the game.

import type { Board } from "./generated/powergrid/v1/Board.js";
import type { Plant } from "./generated/powergrid/v1/Plant.js";
import type { Player } from "./generated/powergrid/v1/Player.js";
import type { Rules } from "./generated/powergrid/v1/Rules.js";
import type { View } from "./generated/powergrid/v1/View.js";

export class Game {
  private readonly cityIndex: Record<string, number>;

  constructor(
    readonly board: Board,
    readonly rules: Rules,
  ) {
    this.cityIndex = Object.fromEntries(board.cities.map((city, index) => [city.id, index]));
  }

  /** The plant with this number. */
  plant(number: number): Plant {
    const plant = this.rules.plants.find((plant) => plant.number === number);
    if (!plant) throw new RangeError(`There is no plant ${number}`);
    return plant;
  }

  /** How many cities the bot's plants would power, given fuel. */
  capacity(view: View): number {
    const { plants } = me(view);
    const printed = plants.reduce((sum, number) => sum + this.plant(number).powers, 0);
    return plants.includes(view.transformerPlant) ? printed + 1 : printed;
  }

  /** The cheapest route to `city` from any city of `network`, or 0 if that is empty. */
  routeCost(network: string[], city: string): number {
    if (network.length === 0) return 0;
    const costs = this.board.cities[this.cityIndex[city]].routeCosts;
    return Math.min(...network.map((own) => costs[this.cityIndex[own]]));
  }
}

/** What the bot owns. */
export function me(view: View): Player {
  return view.players[view.seat];
}
