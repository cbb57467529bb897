"""Where a board's cities lie, even if its map does not say."""

from collections.abc import Sequence

from powergrid import Board

_SWEEPS = 200


def positions(board: Board) -> Sequence[Sequence[float]]:
    """Each city's position, in the board's order. The viewer spreads them to fit the labels."""
    given = [(city.x, city.y) for city in board.cities.values()]
    return given if len(set(given)) > 0.8 * len(given) else _from_links(board)


def _from_links(board: Board) -> Sequence[Sequence[float]]:
    """Positions whose distances follow the number of links between cities (stress majorisation)."""
    import numpy as np  # slow to import, and few maps need it

    index = {city: number for number, city in enumerate(board.cities)}
    count = len(index)
    hops = np.full((count, count), float(count))
    for a, b, _ in board.links:
        hops[index[a], index[b]] = hops[index[b], index[a]] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        hops = np.minimum(hops, hops[:, via, None] + hops[via])

    centring = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-centring @ hops**2 @ centring / 2)
    points = vectors[:, [-1, -2]] * np.sqrt(values[[-1, -2]].clip(min=0))
    turn = np.arange(count)  # a nudge, to separate cities that have the same neighbours
    points += 0.1 * np.column_stack([np.cos(turn), np.sin(turn)])
    weights = (hops > 0) / hops.clip(min=1) ** 2
    for _ in range(_SWEEPS):
        apart = points[:, None] - points
        lengths = np.linalg.norm(apart, axis=2).clip(min=1e-9)
        wanted = points + apart * (hops / lengths)[..., None]
        points = (points + (weights[..., None] * wanted).sum(1) / weights.sum(1)[:, None]) / 2
    placed: list[list[float]] = (100 * points).round().tolist()
    return placed
