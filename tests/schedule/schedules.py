"""Seeded leagues, and counts of what their schedules hold."""

from collections import Counter
from itertools import combinations
from random import Random

from arena.schedule import Format, Revision, Schedule, empty_seats, filler_names

MAPS = ("germany", "usa", "europe", "generated")
FILLERS = filler_names("greedy", 5)


def field(bots, owners=None):
    return {f"b{n:02}": (owners or {}).get(n) for n in range(bots)}


def formats(players, maps=1):
    return [Format(name, size) for name in MAPS[:maps] for size in players]


def random_league(seed, *, owners=0, gauntlet=False, largest=24, budget=400):
    """Arguments for `Schedule`. Each owner has two or three bots."""
    random = Random(seed)
    players = random.sample(range(2, 7), random.randint(1, 3))
    bots = random.randint(max(players) + 1 + 3 * owners, largest + 3 * owners)
    owned = [owner for owner in range(owners) for _ in range(random.randint(2, 3))]
    league = {
        "owners": field(bots, {bot: f"owner {owner}" for bot, owner in enumerate(owned)}),
        "formats": formats(players, random.randint(1, 3)),
        "budget": random.randint(1, budget),
        "rotate": random.choice(["auto", "always", "never"]),
    }
    if gauntlet:
        league["challengers"] = random.sample(sorted(league["owners"]), random.randint(1, 3))
        if empty_seats(league["owners"], max(players), league["challengers"]):
            league["fillers"] = FILLERS
    return league


def rotation(schedule):
    return max(form.players for form in schedule.games) if schedule.rotated else 1


def games_of(bots, tables):
    games = Counter(dict.fromkeys(bots, 0))
    for table in tables:
        games.update({bot: table.games for bot in table.bots if bot in games})
    return games


def places_of(bots, tables, size):
    """Of the deals played once: a rotation gives each of its bots each place."""
    single = [table for table in tables if len(table.bots) == size and table.games == 1]
    places = Counter(seat for table in single for seat in enumerate(table.bots))
    return {bot: [places[place, bot] for place in range(size)] for bot in bots}


def meetings_of(bots, tables):
    met = Counter(pair for table in tables for pair in combinations(sorted(table.bots), 2))
    return {pair: met[pair] for pair in combinations(sorted(bots), 2)}


def spread(counts):
    values = counts.values() if isinstance(counts, dict) else counts
    return max(values) - min(values)


def widest_spread(bots, tables):
    """Of games, over every prefix."""
    games, widest = dict.fromkeys(bots, 0), 0
    for table in tables:
        for bot in games.keys() & table.bots:
            games[bot] += table.games
        widest = max(widest, spread(games))
    return widest


def assert_sound(schedule, league):
    """What holds of every schedule. Returns its tables."""
    tables, owners = list(schedule), league["owners"]
    assert len({(t.map, frozenset(t.bots), t.cycle) for t in tables}) == len(tables)
    for form, games in schedule.games.items():
        deals = [table.games for table in tables if table.format == form]
        assert (sum(deals), len(deals)) == (games, schedule.deals(form))
    assert sum(table.games for table in tables) == schedule.total
    for table in tables:
        assert len({owners.get(bot) or bot for bot in table.bots}) == len(table.bots)
        assert set(table.bots) <= {*owners, *league.get("fillers", ())}
        assert 1 <= table.games <= len(table.bots)
        if league.get("challengers"):
            assert len(set(league["challengers"]).intersection(table.bots)) == 1
    return tables


class Store:
    """Runs leagues as a results store must, with each game's identity in place of its result."""

    def __init__(self):
        self.history = []
        self.numbers = {}
        self.played = 0
        """How many games the last run played."""

    def run(self, league, stop_after=None):
        schedule = Schedule(**league, history=self.history)
        self.tables = assert_sound(schedule, league)
        versions = league.get("versions", {})
        games = [
            (table, turn, *map(versions.get, table.bots))
            for table in self.tables
            for turn in range(table.games)
        ]
        numbers = {game: number for number, game in enumerate(games, 1)}
        missing = [game for game in games if game not in self.numbers][:stop_after]
        assert all(game[0] in schedule.stored for game in self.numbers.keys() & numbers.keys())
        self.numbers = {game: numbers.get(game) for game in [*self.numbers, *missing]}
        self.played = len(missing)
        reached = self.tables.index(missing[-1][0]) + 1 if missing else 0
        if reached > len(schedule.stored):
            own = self.tables[len(schedule.pairing.kept) : reached]
            revision = Revision(
                schedule.settings, schedule.pairing.name, own, reached == len(self.tables)
            )
            self.history = [*self.history[: schedule.revision], revision]
        return schedule

    def counted(self):
        return {game for game, number in self.numbers.items() if number}
