"""Who can be compared with whom, from the graph of who finished ahead of whom.

A group is a set of bots that met, directly or through others. A tier is a set in which every bot
leads to every other by a chain of wins and ties. The games bound the gaps within a tier, but
results between tiers all go one way, so only a prior bounds those gaps.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from arena.ratings.seats import Flags, Ints, Seats


class Groups(NamedTuple):
    """Each array has an entry for each bot."""

    group: Ints
    """From 0, largest first, and then in the order of their first names."""
    tier: Ints
    unbounded_above: Flags
    """The bot is outside its group's main tier, and its own tier beat another."""
    unbounded_below: Flags
    """The bot is outside its group's main tier, and its own tier lost to another."""

    @property
    def prior_only(self) -> Flags:
        return self.unbounded_above | self.unbounded_below


def find_groups(seats: Seats) -> Groups:
    """Split the bots into groups and tiers. A main tier is larger than any other in its group."""
    ahead, behind = _edges(seats)
    bots = len(seats.names)
    graph = csr_array((np.ones(len(ahead)), (ahead, behind)), shape=(bots, bots))
    component = connected_components(graph, connection="weak")[1]
    tier = connected_components(graph, connection="strong")[1].astype(np.intp)

    _, first, size = np.unique(component, return_index=True, return_counts=True)
    group = np.lexsort((first, -size)).argsort()[component]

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
    ahead, behind = [], []
    for places, numbers in seats.batches:
        upper, lower = seats.bot[numbers[:, :-1]], seats.bot[numbers[:, 1:]]
        tied = np.diff(places) == 0
        ahead += [upper.ravel(), lower[:, tied].ravel()]
        behind += [lower.ravel(), upper[:, tied].ravel()]
    return np.concatenate(ahead), np.concatenate(behind)
