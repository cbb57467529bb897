"""Reads a bot's reply from JSON without protobuf's slow parser, where that is safe."""

from typing import Any

from arena.protocol.bot_pb2 import DecideResponse


def plain_reply(parsed: Any) -> DecideResponse | None:
    """A reply from parsed JSON that is spelt exactly as ours is, or None for any other JSON.

    Protobuf's slow parser takes the rest: the quick constructor would let some mistakes through.
    """
    move = parsed.get("move")
    if type(move) is not dict or len(move) != 1 or not _is_plain(parsed):
        return None
    try:
        return DecideResponse(**parsed)
    except (TypeError, ValueError):
        return None


def _is_plain(fields: dict[str, Any], depth: int = 0) -> bool:
    for name, value in fields.items():
        if name == "cities" or name == "plants":
            plain = type(value) is list and all(
                type(one) is int or type(one) is str for one in value
            )
        elif type(value) is dict:
            plain = depth < 3 and _is_plain(value, depth + 1)
        else:
            plain = type(value) is int or type(value) is str
        if not plain:
            return False
    return True
