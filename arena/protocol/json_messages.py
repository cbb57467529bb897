"""Reads the referee's lines of JSON as messages that the decoders take, without protobuf."""

import json
from typing import Any

from arena.protocol import Fields


class JsonMessage:
    """The fields of a JSON object as attributes, with the two methods that the decoders call.

    The referee writes out every zero and empty list, so no field needs a default.
    """

    def __init__(self, fields: Fields) -> None:
        self.__dict__ = fields

    def HasField(self, name: str) -> bool:  # noqa: N802 - protobuf's name
        return name in self.__dict__

    def WhichOneof(self, _group: str) -> str | None:  # noqa: N802 - protobuf's name
        """The name of the `oneof` field that is set. Such a message has no other field."""
        return next(iter(self.__dict__), None)


_DECODER = json.JSONDecoder(object_hook=JsonMessage)
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=vars)


def read_message(line: bytes) -> Any:
    return _DECODER.decode(line.decode())


def write_message(fields: Fields) -> bytes:
    """A message as one line of ASCII JSON. The fields may hold `JsonMessage` values."""
    return f"{_ENCODER.encode(fields)}\n".encode()
