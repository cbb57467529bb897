"""Makes slow requests wait for their turn, so that they cannot take all the threads of the pages.

A route lists one of these among its `dependencies`. A request that waits holds no thread.
"""

import asyncio
from collections.abc import AsyncIterator

from fastapi import params


def _at_a_time(most: int) -> params.Depends:
    turns = asyncio.Semaphore(most)

    async def take_turn() -> AsyncIterator[None]:
        async with turns:
            yield

    return params.Depends(take_turn, scope="function")  # A slow reader does not keep its turn.


PASSWORD_TURN = _at_a_time(4)
PROVIDER_TURN = _at_a_time(8)
REPLAY_TURN = _at_a_time(4)
