"""Random draws. Python may change `Random.sample`, but a seed must always give the same deal."""

from collections.abc import Callable, Iterable
from random import Random
from typing import SupportsIndex, final

from powergrid._record import whole


@final
class Chance:
    def __init__(self, seed: SupportsIndex | None) -> None:
        self._bits: Callable[[int], int] = Random(None if seed is None else whole(seed)).getrandbits

    def below(self, count: int) -> int:
        """A number from 0 to `count` - 1, each as likely as any other."""
        while (drawn := self._bits(count.bit_length())) >= count:
            pass
        return drawn

    def sample(self, cards: Iterable[int], count: int) -> list[int]:
        """Draw `count` of the cards, in random order."""
        pool, drawn = list(cards), []
        if not 0 <= count <= len(pool):
            raise ValueError(f"{count} face-down cards cannot be dealt from {len(pool)} unseen")
        for left in range(len(pool), len(pool) - count, -1):
            place = self.below(left)
            drawn.append(pool[place])
            pool[place] = pool[left - 1]
        return drawn

    def shuffle_in(self, cards: list[int], deck: list[int]) -> None:
        """Add cards to a deck that is already shuffled."""
        for card in cards:
            deck.insert(self.below(len(deck) + 1), card)
