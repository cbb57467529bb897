// A small Power Grid bot whose weights are arguments, such as: node bot.mjs --margin=2
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

// Each default is the middle of the range that tune.py searches.
const { values } = parseArgs({
  options: {
    margin: { type: "string", default: "4" },
    thrift: { type: "string", default: "1" },
    spare: { type: "string", default: "3" },
    ahead: { type: "string", default: "1" },
  },
});
/** The Elektro to bid above a plant's number, for each city of capacity that it adds. */
const margin = Number(values.margin);
/** How many cities of capacity it is worth to burn one token less. */
const thrift = Number(values.thrift);
/** The most capacity that may stand idle while the bot still wants another plant. */
const spare = Number(values.spare);
/** How many cities to build beyond those that the plants can power. */
const ahead = Number(values.ahead);

let rules;
const plant = (number) => rules.plants.find((card) => card.number === number);
const outputs = (me) => me.plants.map((number) => plant(number).powers);
const idle = (me) => outputs(me).reduce((sum, powers) => sum + powers, 0) - me.cities.length;

/** The capacity that a plant would add, after the weakest is scrapped to make room for it. */
function gain(me, number) {
  const full = me.plants.length >= rules.plant_limit;
  return plant(number).powers - (full ? Math.min(...outputs(me)) : 0);
}

function mostToBid(me, number) {
  return idle(me) > spare || gain(me, number) < 1 ? 0 : number + margin * gain(me, number);
}

/** Each method answers one kind of decision, or returns nothing for the default move. */
const strategy = {
  offer(me, { lots }) {
    const merit = (lot) => plant(lot.plant).powers - thrift * plant(lot.plant).burns;
    const wanted = lots.filter((lot) => lot.min_bid <= mostToBid(me, lot.plant));
    const [best] = wanted.sort((a, b) => merit(b) - merit(a));
    return best && { offer: { plant: best.plant, bid: best.min_bid } };
  },

  bid(me, options) {
    const limit = Math.min(mostToBid(me, options.plant), options.max_bid);
    return options.min_bid <= limit ? { bid: { amount: options.min_bid } } : undefined;
  },

  scrap(me, { choices }) {
    return { scrap: choices.sort((a, b) => plant(a.plant).powers - plant(b.plant).powers)[0] };
  },

  // Fuel for one run of each plant. Hybrids come last, since they can burn what others leave.
  buy(me, options) {
    const forSale = Object.fromEntries(options.prices.map(({ fuel, prices }) => [fuel, prices]));
    const nextPrice = (fuel) => forSale[fuel][0] ?? Infinity;
    const plants = me.plants.map(plant).reverse();
    const held = { ...me.fuel };
    const bought = {};
    let money = options.money;
    for (const { fuels, burns } of plants.sort((a, b) => a.fuels.length - b.fuels.length)) {
      for (let token = 0; token < burns; token++) {
        const stored = fuels.find((fuel) => held[fuel] > 0);
        const cheapest = fuels.reduce((a, b) => (nextPrice(b) < nextPrice(a) ? b : a));
        if (stored) {
          held[stored]--;
        } else if (nextPrice(cheapest) <= money) {
          money -= forSale[cheapest].shift();
          bought[cheapest] = (bought[cheapest] ?? 0) + 1;
        }
      }
    }
    return { buy: { fuel: bought } };
  },

  // The cheapest cities. Before the bot has one, the listed price holds only for the first.
  build(me, options) {
    const wanted = Math.min(me.cities.length ? idle(me) + ahead : 1, options.max_cities);
    const cities = [];
    let money = options.money;
    for (const { city, cost } of options.sites) {
      if (cities.length >= wanted || cost > money) break;
      money -= cost;
      cities.push(city);
    }
    return { build: { cities } };
  },

  power: (me, { runs }) => ({ power: runs[0].move }),
};

function answer({ start, decide, end }) {
  if (start) rules = start.rules;
  if (!decide) return end ? { reusable: true } : {};
  const { game_id, decision_id, view, options, default_move } = decide;
  const [[kind, legal]] = Object.entries(options);
  const move = strategy[kind]?.(view.players[view.seat], legal) ?? default_move;
  return { game_id, decision_id, move };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(answer(JSON.parse(line))));
}
