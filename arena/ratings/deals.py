"""What each deal contributes to the fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from arena.ratings.finishes import Floats, Ints
from arena.ratings.likelihood import by_seat
from arena.ratings.seats import Seats

_CHUNK_FLOATS = 200_000


class Deals(NamedTuple):
    """Deals that involve equally many parameters. Each array has a row for each deal."""

    parameters: Ints
    score: Floats
    information: Floats
    games: Ints
    """The most games that any one bot played in each deal."""


def by_deal(seats: Seats, parameters: Floats) -> Iterator[Deals]:
    """Every deal's score and information over its own parameters, in chunks of bounded size."""
    # A slot is one parameter of one deal. A deal's slots and its matrix cells are consecutive.
    total = seats.parameters
    keys = [batch.deal * total + np.stack([batch.bot, batch.opening]) for batch in seats.batches]
    slots, slot_of_key, uses = np.unique(
        np.concatenate(keys, axis=None), return_inverse=True, return_counts=True
    )
    parameter, width = slots % total, np.bincount(slots // total)
    first_slot = width.cumsum() - width
    games = np.maximum.reduceat(uses * (parameter < len(seats.names)), first_slot)
    by_width = np.argsort(width, kind="stable")
    first_cell = np.empty_like(width)
    first_cell[by_width] = (width[by_width] ** 2).cumsum() - width[by_width] ** 2

    score, cells = np.zeros(len(slots)), np.zeros((width**2).sum())
    ends = np.cumsum([key.size for key in keys])
    for batch, flat in zip(seats.batches, np.split(slot_of_key, ends[:-1]), strict=True):
        _, seat_score, block = by_seat(batch, parameters)
        slot = flat.reshape(2, *batch.bot.shape)
        columns = slot - first_slot[batch.deal]
        for own, row in zip(
            slot, first_cell[batch.deal] + columns * width[batch.deal], strict=True
        ):
            np.add.at(score, own.ravel(), seat_score.ravel())
            for column in columns:
                np.add.at(cells, (row[:, None] + column).ravel(), block.ravel())

    for size in np.unique(width).tolist():
        alike = np.flatnonzero(width == size)
        step = max(1, _CHUNK_FLOATS // size**2)
        for start in range(0, len(alike), step):
            chunk = alike[start : start + step]
            own = first_slot[chunk, None] + np.arange(size)
            information = cells[first_cell[chunk[0]] :][: len(chunk) * size**2]
            yield Deals(
                parameter[own], score[own], information.reshape(-1, size, size), games[chunk]
            )
