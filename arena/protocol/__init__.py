"""Converts between the engine's types and the messages of `protos/`.

Encoders return plain dicts in the shape of a message, which its constructor takes and which are
JSON as they stand. Decoders take messages.

The referee and the SDK import this package before grpc, which reads its settings on import.
"""

import os
from typing import Any

# Neither side forks without an exec, and grpc's fork handlers can deadlock a threaded process.
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

Fields = dict[str, Any]

SERVICE = "powergrid.v1.BotService"
ADDRESS_VARIABLE = "ARENA_ADDRESS"
NOTE_LENGTH = 200
"""How many characters of a note on a move are kept."""


def fields_of(record: Any, **changes: object) -> Fields:
    """A record whose message has the same field names. A None of its own is written as 0.

    A None among the `changes` leaves that field out, as an unset message is.
    """
    own = {name: 0 if value is None else value for name, value in record._asdict().items()}
    return {name: value for name, value in (own | changes).items() if value is not None}
