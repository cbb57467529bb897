// Serves the strategy to the referee over gRPC.

import { join } from "node:path";
import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { Game } from "./game.js";
import type { BotServiceHandlers } from "./generated/powergrid/v1/BotService.js";
import { Strategy } from "./strategy.js";

/** Makes a handler that prints the stack trace of any error, which gRPC would swallow. */
function unary<In, Out>(
  answer: (request: In) => Out | Promise<Out>,
): grpc.handleUnaryCall<In, Out> {
  return (call, reply) => {
    Promise.resolve(call.request)
      .then(answer)
      .then((response) => reply(null, response))
      .catch((error: unknown) => {
        console.error(error);
        reply({ code: grpc.status.INTERNAL, details: String(error).slice(0, 300) });
      });
  };
}

let strategy: Strategy;

const handlers: BotServiceHandlers = {
  Start: unary((request) => {
    strategy = new Strategy(new Game(request.board!, request.rules!));
    return {};
  }),
  Decide: unary(async (request) => ({
    gameId: request.gameId,
    decisionId: request.decisionId,
    // A strategy that calls the simulator may make `decide` async.
    move: (await Promise.resolve(strategy.decide(request))) ?? request.defaultMove,
  })),
  // Start begins afresh, so a league may keep this process for another game.
  End: unary(() => ({ reusable: true })),
};

const address = process.env.ARENA_ADDRESS;
if (!address) {
  console.error("ARENA_ADDRESS is not set. To have the referee run this: arena play . greedy");
  process.exit(1);
}

// The options are those that package.json generates the types with.
const definitions = loadSync(join(import.meta.dirname, "../bot.proto"), {
  defaults: true,
  oneofs: true,
  enums: String,
});
const server = new grpc.Server();
server.addService(definitions["powergrid.v1.BotService"] as grpc.ServiceDefinition, handlers);
server.bindAsync(address, grpc.ServerCredentials.createInsecure(), (error) => {
  if (error) throw error;
});
