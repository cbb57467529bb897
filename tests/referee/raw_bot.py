"""A bot made from the messages alone, which prints its requests and corrupts its first reply."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from arena.protocol import bot_pb2 as pb

decisions = []


def log(method, data):
    print(method, data.hex())


def start(data, context):
    log("Start", data)
    if (
        sys.argv[1] == "starts-only-on-trial"
        and pb.StartRequest.FromString(data).game_id != "trial"
    ):
        time.sleep(600)
    return b""


def decide(data, context):
    log("Decide", data)
    request = pb.DecideRequest.FromString(data)
    reply = pb.DecideResponse(
        game_id=request.game_id, decision_id=request.decision_id, move=request.default_move
    )
    decisions.append(request.decision_id)
    match sys.argv[1] if len(decisions) == 1 else "none":
        case "garbage":
            return b"\xff\xff\xff"
        case "huge":
            return bytes(100_000_000)
        case "no-move":
            reply.ClearField("move")
        case "stale":
            reply.decision_id -= 1
        case "other-game":
            reply.game_id = "other"
        case "false-deadline":
            context.abort(grpc.StatusCode.DEADLINE_EXCEEDED, "not really")
    return reply.SerializeToString()


if __name__ == "__main__":
    handlers = {
        "Start": start,
        "Decide": decide,
        "End": lambda data, context: log("End", data) or b"",
    }
    methods = {name: grpc.unary_unary_rpc_method_handler(call) for name, call in handlers.items()}
    server = grpc.server(ThreadPoolExecutor(1))
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler("powergrid.v1.BotService", methods)]
    )
    server.add_insecure_port(os.environ["ARENA_ADDRESS"])
    server.start()
    server.wait_for_termination()
