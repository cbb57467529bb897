"""The bot protocol's messages and settings. `powergrid._json` converts the engine's types to them.

The referee and the SDK import this package before grpc, which reads its settings on import.
"""

import os
from typing import Any

# Neither side forks without an exec, and grpc's fork handlers can deadlock a threaded process.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

Fields = dict[str, Any]

SERVICE = "powergrid.v1.BotService"
ADDRESS_VARIABLE = "ARENA_ADDRESS"
STDIO_ADDRESS = "stdio"
"""The value of `ADDRESS_VARIABLE` for a bot with `protocol: stdio`."""
JSON_OFFER_VARIABLE = "ARENA_JSON_INSTEAD_OF"
"""If this holds the gRPC address, the SDK may serve lines of JSON instead. It is private."""
JSON_SUFFIX = ".json"
"""The socket for those lines has the path of the one for gRPC, but with this suffix."""
LOG_ENDS = '{"stdout":"replies only"}'
"""A reply to Start on stdio, which says that all earlier output was log and not replies."""
FAILURE_KEY = "failed_with"
"""On stdio, an object with only this key is a crash, as an error status is over gRPC."""
NOTE_LENGTH = 200
"""How many characters of a note on a move are kept."""
CHANNEL_OPTIONS = (("grpc.enable_channelz", 0), ("grpc.http2.bdp_probe", 0))
"""gRPC options for both ends: a local socket needs no statistics or bandwidth probes."""
