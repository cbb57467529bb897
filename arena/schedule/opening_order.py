"""Orders the tables that are played once, so that each bot has each opening place equally often.

A bot's games at one table size are cut into *sets*, each of which should give it every place once.
That is an edge colouring of the bipartite graph of tables and sets, found a block at a time.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from arena.schedule.settings import Table

_LARGEST_BLOCK = 4000

Places = Counter[tuple[str, int, int]]
"""Games by bot, table size and opening place."""


def count_places(tables: Iterable[Table]) -> Places:
    """Count opening places at tables played once. A rotation gives no bot one place twice."""
    return Counter(
        (bot, len(table.bots), place)
        for table in tables
        if table.games == 1
        for place, bot in enumerate(table.bots)
    )


@dataclass(eq=False)
class _Set:
    bot: str
    surplus: list[int]
    """For each place, how much more often the bot has it than it should when the set is full."""
    tables: list[list["_Set"]] = field(default_factory=list)


def even_places(tables: Iterable[Table], so_far: Places) -> Iterator[Table]:
    places, tables = so_far.copy(), iter(tables)
    while block := _next_block(tables, places):
        sets = list(dict.fromkeys(member for _, order in block for member in order))
        while sum(map(_improve, sets)):
            pass
        for member in sets:
            member.tables.clear()  # or only the cycle collector could free the block
        for table, order in block:
            for place, member in enumerate(order):
                places[member.bot, len(order), place] += 1
            yield table._replace(bots=tuple([m.bot for m in order])) if order else table


def _next_block(tables: Iterator[Table], places: Places) -> list[tuple[Table, list[_Set]]]:
    """The next tables, with a guess at their order: if possible, until every set is full."""
    block: list[tuple[Table, list[_Set]]] = []
    unfilled: dict[tuple[str, int], _Set] = {}
    begun = set[tuple[str, int]]()
    for table in tables:
        size = len(table.bots)
        order: dict[int, _Set] = {}
        for bot in table.bots if table.games == 1 else ():
            member = unfilled.pop((bot, size), None)
            if member is None:
                had = [0 if (bot, size) in begun else places[bot, size, p] for p in range(size)]
                level = max(max(had), min(had) + 1)
                member = _Set(bot, [count - level for count in had])
                begun.add((bot, size))
            place = min((p for p in range(size) if p not in order), key=member.surplus.__getitem__)
            order[place] = member
            member.surplus[place] += 1
            if sum(member.surplus) < 0:
                unfilled[bot, size] = member
        members = [order[place] for place in sorted(order)]
        for member in members:
            member.tables.append(members)
        block.append((table, members))
        if not unfilled or len(block) == _LARGEST_BLOCK:
            break
    return block


def _improve(member: _Set) -> bool:
    surplus = member.surplus
    return max(surplus) - min(surplus) > 1 and any(
        surplus[often] - surplus[seldom] > 1 and _trade(member, often, seldom)
        for often, seldom in permutations(range(len(surplus)), 2)
    )


def _trade(start: _Set, give: int, take: int) -> bool:
    """Exchange two places along a chain of tables, if one leads to a set that gains by it too."""
    came_by: dict[_Set, list[_Set]] = {start: []}
    queue = deque([start])
    lead = start.surplus[give] - start.surplus[take]
    while queue:
        member = queue.popleft()
        if lead + member.surplus[take] - member.surplus[give] > 2:
            for one, sign in ((start, -1), (member, 1)):
                one.surplus[give] += sign
                one.surplus[take] -= sign
            while order := came_by[member]:
                member = order[give]
                order[give], order[take] = order[take], order[give]
            return True
        for order in member.tables:
            if order[give] is member and order[take] not in came_by:
                came_by[order[take]] = order
                queue.append(order[take])
    return False
