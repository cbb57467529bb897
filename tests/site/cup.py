"""A small stored league, in which one bot writes markup wherever it can."""

from functools import cache

from arena.matches.match import Cause, Fault
from arena.store.reader import LeagueSummary
from benchmarks.staging import fixture, played, store
from powergrid import Setup

EVIL = "<img src=x onerror=alert(1)>"
NOTE = '</script><img src=x onerror=alert(2)> <!-- "cheap" & near'
LOG = "<script>alert(3)</script> evil log"
BUILD_OUTPUT = "bots/broken/bot.yaml: the build failed\n  | <b>main.go:3</b>: undefined"
ILLEGAL = Fault(0, 9, Cause.ILLEGAL, "There is no city '<b>'", False, LOG, '{"build": "<b>"}')
CRASH = Fault(0, 30, Cause.CRASH, "The bot failed with KeyError (plan.py, line 7)", True, LOG)

# Each game's deal, map and seats. Deal 'c' is rotated, and its third game is not played yet.
GAMES = [
    ("a", "germany", [EVIL, "ada"]),
    ("a", "germany", ["ada", EVIL]),
    ("b", "usa", ["bob", "ada"]),
    ("b", "usa", ["ada", "bob"]),
    ("c", "usa", [EVIL, "ada", "bob"]),
    ("c", "usa", ["bob", EVIL, "ada"]),
]
IDS = [fixture(number, "", "", None, []).id for number in range(1, len(GAMES) + 1)]


@cache
def short_game(map_id, players):
    setup = Setup.deal(map_id, players, seed=1, round_limit=4)
    return setup, played(setup)


def write_cup(folder, **summary):
    games = []
    for number, (deal, map_id, bots) in enumerate(GAMES, start=1):
        setup, record = short_game(map_id, len(bots))
        logs = tuple(f"{LOG if bot == EVIL else f'{bot} log'} in deal {deal}" for bot in bots)
        record = record._replace(logs=logs)
        if bots[0] == EVIL:
            ranks = (len(bots), *range(1, len(bots)))
            result = record.result._replace(ranks=ranks)
            record = record._replace(faults=(ILLEGAL, CRASH), notes={3: NOTE}, result=result)
        games.append((fixture(number, deal, map_id, setup, bots), record))
    whole = LeagueSummary("Cup <i>&</i>", len(GAMES) + 1, {"broken": BUILD_OUTPUT})
    return store(folder, whole._replace(**summary), games, unplayed={"c"})
