"""Who can be compared with whom, from the graph of who finished ahead of whom.

A group is a set of bots that met, directly or through others. A tier is a set in which every bot
leads to every other by a chain of wins and ties. The games bound the gaps within a tier, but
results between tiers all go one way, so only a prior bounds those gaps.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from arena.ratings.finishes import Flags, Ints
from arena.ratings.seats import Seats


class Groups(NamedTuple):
    """Each bot's group and tier. Each array has an entry for each bot."""

    group: Ints
    """The group's number, from 0: most ranked bots first, then by the first bot's name."""
    tier: Ints
    unbounded_above: Flags
    """The bot is outside its group's main tier, and its own tier beat another."""
    unbounded_below: Flags
    """The bot is outside its group's main tier, and its own tier lost to another."""

    @property
    def prior_only(self) -> Flags:
        return self.unbounded_above | self.unbounded_below


def find_groups(seats: Seats, ranked: Flags) -> Groups:
    """Split the bots into groups and tiers. A main tier is larger than any other in its group."""
    ahead, behind = _edges(seats)
    bots = len(seats.names)
    graph = csr_array((np.ones(len(ahead)), (ahead, behind)), shape=(bots, bots))
    component = connected_components(graph, connection="weak")[1]
    tier = connected_components(graph, connection="strong")[1].astype(np.intp)

    _, first = np.unique(component, return_index=True)
    group = np.lexsort((first, -np.bincount(component, ranked))).argsort()[component]

    tier_size = np.bincount(tier)[tier]
    rival = (group[:, None] == group) & (tier[:, None] != tier)
    outside = (rival & (tier_size >= tier_size[:, None])).any(axis=1)
    across = tier[ahead] != tier[behind]
    won, lost = np.isin(tier, tier[ahead[across]]), np.isin(tier, tier[behind[across]])
    return Groups(group, tier, outside & won, outside & lost)


def explain_unbounded(groups: Groups, names: list[str]) -> str:
    """Name the tiers at the top and bottom of their groups, which run off to infinity."""
    causes = []
    for tier in dict.fromkeys(groups.tier[groups.unbounded_above != groups.unbounded_below]):
        members = np.flatnonzero(groups.tier == tier)
        side = "ahead of" if groups.unbounded_above[members[0]] else "behind"
        bots = ", ".join(names[member] for member in members)
        causes.append(f"{bots} always finished {side} the other bots")
    return "; ".join(causes)


def _edges(seats: Seats) -> tuple[Ints, Ints]:
    """An edge from each bot to the next in each finishing order, and back again if they tied."""
    edge = np.zeros((len(seats.names),) * 2, dtype=np.bool_)
    for batch in seats.batches:
        upper, lower = batch.bot[:-1], batch.bot[1:]
        tied = np.diff(batch.places) == 0
        edge[upper, lower] = edge[lower[tied], upper[tied]] = True
    ahead, behind = np.nonzero(edge)
    return ahead, behind
