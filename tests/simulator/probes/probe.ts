import type { Game } from "./game.js";
import type { DecideRequest } from "./generated/powergrid/v1/DecideRequest.js";
import { Simulator } from "./simulator.js";

let simulator: Simulator | undefined;

export async function probe(game: Game, request: DecideRequest): Promise<void> {
  if (!game.rules.transformer) return;
  const [first, view, move] = [!simulator, request.view!, request.defaultMove!];
  simulator ??= new Simulator();
  await simulator.start(game.board, game.rules);
  const dealt = await simulator.deal(view, 7);
  let next = await simulator.apply(dealt.game, [move], true);
  const again = (await simulator.options(dealt.game)).position;
  const same =
    again.view!.fuelMarket!.coal === view.fuelMarket!.coal &&
    again.view!.deck!.step3Drawn === view.deck!.step3Drawn &&
    request.options!.kind! in again.options!;
  await simulator.release([dealt.game]);
  const refused = await simulator.options(dealt.game).then(
    () => false,
    () => true,
  );
  const playouts = { playouts: 1, timeMs: 60000, seed: 7, suggest: true };
  const found = await simulator.evaluate(view, [move, { place: { city: "x" } }], playouts);
  await simulator.apply((await simulator.deal(view, 7)).game, [found[2].move]);
  const figures = [next.position.events.length, found[0].meanRank, found[0].meanLead];
  console.error("probe", request.decisionId, same && refused, ...figures, found[1].illegal);
  if (first) {
    while (!next.result) next = await simulator.apply(next.game, [next.position.defaultMove!]);
    console.error("ended", next.result.atRoundLimit);
  }
}
