"""Shuffles. Python may change `Random.sample`, but a seed must always give the same deal."""

from collections.abc import Callable, Iterable
from random import Random
from typing import final


@final
class Chance:
    def __init__(self, seed: int | None) -> None:
        self._bits: Callable[[int], int] = Random(seed).getrandbits

    def below(self, count: int) -> int:
        """From 0 to `count` - 1, each as likely as any other."""
        while (drawn := self._bits(count.bit_length())) >= count:
            pass
        return drawn

    def sample(self, cards: Iterable[int], count: int) -> list[int]:
        """So many of the cards, in random order."""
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
