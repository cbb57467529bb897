// A client of the arena's rules engine: see docs/simulator.md.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Board } from "./generated/powergrid/v1/Board.js";
import type { DecideRequest } from "./generated/powergrid/v1/DecideRequest.js";
import type { Move } from "./generated/powergrid/v1/Move.js";
import type { Result } from "./generated/powergrid/v1/Result.js";
import type { Rules } from "./generated/powergrid/v1/Rules.js";
import type { View } from "./generated/powergrid/v1/View.js";

/** A simulated game at a decision, or at its end. */
export interface Position {
  /** The number by which the simulator knows the game. */
  game: number;
  /** What the seat to move would be sent. A message that is not set is left out, and not null. */
  position: Pick<DecideRequest, "view" | "events" | "options" | "defaultMove">;
  /** Set once the game is over. */
  result?: Result;
}

/** The settings of an evaluation. Set `playouts`, `timeMs` or both. */
export interface Playouts {
  playouts?: number;
  timeMs?: number;
  seed?: number;
  policy?: "sensible" | "random";
  /** Adds the policy's own move as the last candidate. */
  suggest?: boolean;
}

/** How a move did for the seat that makes it. The means are left out if it had no playout. */
export interface Candidate {
  move: Move;
  playouts: number;
  wins: number;
  meanRank?: number;
  /** The cities powered at the end, less those of the best rival. */
  meanLead?: number;
  /** Why the move is not allowed, if it is not. */
  illegal?: string;
}

/** Keep one for the whole process, and call `start` for each game. Calls are answered in order. */
export class Simulator {
  private readonly child = spawn("arena-simulator", { stdio: ["pipe", "pipe", "inherit"] });
  private readonly lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();

  /** Sets the board and the rules, and releases all games. */
  async start(board: Board, rules: Rules): Promise<void> {
    await this.call({ start: { board, rules } });
  }

  /** Makes a game that looks like `view`, with the hidden cards dealt from `seed`. */
  deal(view: View, seed: number): Promise<Position> {
    return this.call({ deal: { view, seed } });
  }

  /** A game's position, with what is legal in it. */
  options(game: number): Promise<Position> {
    return this.call({ options: { game } });
  }

  /** Plays moves in a game, or in a new copy of it. If one is illegal, none is played. */
  apply(game: number, moves: Move[], copy = false): Promise<Position> {
    return this.call({ apply: { game, moves, copy } });
  }

  /** Frees games that are no longer needed. */
  async release(games: number[]): Promise<void> {
    await this.call({ release: { games } });
  }

  /** Plays each move and then the rest of the game, on the same deals of the hidden cards. */
  async evaluate(view: View, moves: Move[], playouts: Playouts): Promise<Candidate[]> {
    const request = { evaluate: { view, moves, ...playouts } };
    return (await this.call<{ candidates: Candidate[] }>(request)).candidates;
  }

  private async call<Reply>(request: object): Promise<Reply> {
    // proto-loader adds `kind` to a message with a oneof, and the protocol's JSON has no such field.
    const text = JSON.stringify(request, (key, value: unknown) =>
      key === "kind" ? undefined : value,
    );
    this.child.stdin.write(`${text}\n`);
    const line = await this.lines.next();
    if (line.done) throw new Error("The simulator did not reply");
    const reply = JSON.parse(line.value, camelCase) as Reply & { error?: string };
    if (reply.error) throw new Error(reply.error);
    return reply;
  }
}

/** Renames an object's fields as the generated types do: `min_bid` becomes `minBid`. */
function camelCase(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const fields = Object.entries(value as Record<string, unknown>).map(([name, field]) => [
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    field,
  ]);
  return Object.fromEntries(fields);
}
