"""How often one address, account or team may try something. A restart forgets the counts."""

import ipaddress
from contextlib import suppress
from enum import Enum
from http import HTTPStatus

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import Request

from arena.server.refusals import RefusedError


class Limit(Enum):
    """A whole class may share one address, so the limits on addresses alone are generous."""

    LOG_IN = "tries at this password", "10 per 15 minutes"
    LOG_IN_BY_ACCOUNT = "tries at this account's password", "100 per hour"
    LOG_IN_BY_ADDRESS = "log-ins from your address", "300 per 15 minutes"
    OPEN_SIGN_UP = "new accounts from your address", "30 per hour"
    SIGN_UP = "sign-ups from your address", "500 per hour"
    JOIN_CODE = "wrong join codes from your address", "50 per hour"
    ACTIVATION = "changes of version", "20 per hour"
    UPLOAD = "tries at an upload", "120 per hour"
    HUMAN_GAME = "new games against the bots", "20 per hour"


class RateLimits:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def hit(self, limit: Limit, *keys: object) -> None:
        """Count one more. Raises `RefusedError` if that is too many."""
        if not self._limiter.hit(parse(limit.value[1]), limit.name, *map(str, keys)):
            raise _too_many(limit)

    def test(self, limit: Limit, *keys: object) -> None:
        """As `hit`, but without counting."""
        if not self._limiter.test(parse(limit.value[1]), limit.name, *map(str, keys)):
            raise _too_many(limit)

    def clear(self, limit: Limit, *keys: object) -> None:
        self._limiter.clear(parse(limit.value[1]), limit.name, *map(str, keys))


def address_of(request: Request) -> str:
    """The visitor's address. One IPv6 customer has a whole network of them."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if not ipaddress.IPv6Address(host).ipv4_mapped:
            return str(ipaddress.IPv6Network((host, 64), strict=False))
    return host


def _too_many(limit: Limit) -> RefusedError:
    what, rate = limit.value
    fix = f"The limit is {rate}, so try again later."
    return RefusedError(f"there have been too many {what}", fix, HTTPStatus.TOO_MANY_REQUESTS)
