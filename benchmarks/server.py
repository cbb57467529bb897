"""How soon an upload is rated, and how a large ladder serves 200 readers while it plays.

Each reader asks for a page every four seconds, as an open page does, and keeps no cache. The
readers run on the server's own cores. Usage: python -m benchmarks.server [SECONDS]
"""

import sqlite3
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles

from arena.inputs.paths import LADDER, RESULTS_FILE
from arena.site.rendering import file_stem
from benchmarks.large_ladder import GAMES, TEAMS, store_ladder
from benchmarks.serving import Server, wait_for
from benchmarks.watching import harness_use

LEAGUE = """
maps: [germany]
players: 4
server: {ladder_games: 1000}
"""
RIVALS = "bots: [greedy, lurker, planner, random]"
SEATS, READERS, READING_SECONDS = 4, 200, 4

_RETIRED_SEATS = (
    "seats WHERE (bot, version) NOT IN (SELECT bot, version FROM entries WHERE current)"
)


def first_rating(server: Server, team: str) -> float:
    """The seconds from uploading the Python kit until it is in the standings."""
    token, kit, began = server.token(team), server.get("/kits/python.zip").content, time.monotonic()
    server.upload(token, "mybot.zip", kit).raise_for_status()
    wait_for(lambda: team in server.standings())
    return time.monotonic() - began


def read(
    server: Server, pages: dict[str, list[str]], seed: int, end: float
) -> list[tuple[str, float]]:
    """One reader's waits, each with its kind of page."""
    lot, waits = Random(seed), []
    connection = HTTPConnection(server.url.removeprefix("http://"))
    time.sleep(lot.uniform(0, READING_SECONDS))
    while (began := time.monotonic()) < end:
        (kind,) = lot.choices(list(pages), weights=[55, 30, 5, 5, 5])
        connection.request("GET", lot.choice(pages[kind]), headers={"Accept-Encoding": "gzip"})
        (answer := connection.getresponse()).read()
        assert answer.status == 200, (kind, answer.status)
        waits.append((kind, time.monotonic() - began))
        time.sleep(max(0, began + READING_SECONDS - time.monotonic()))
    connection.close()
    return waits


def delays(server: Server, end: float) -> list[float]:
    """For each game, the seconds from its being stored until the standings count it."""
    retired = count(server, _RETIRED_SEATS)
    stored, found = dict[int, float](), list[float]()
    known, looked = count(server, "games"), time.monotonic()
    while looked < end:
        time.sleep(0.5)
        now, games = time.monotonic(), count(server, "games")
        stored |= dict.fromkeys(range(known, games), looked)
        known, looked = games, now
        rated = (retired + sum(row["games"] for row in server.standings().values())) // SEATS
        found += [time.monotonic() - stored.pop(game) for game in list(stored) if game < rated]
    return found + [end - at for at in stored.values() if end - at > max(found, default=0)]


def under_load(server: Server, seconds: float) -> None:
    games = server.get(f"/api/v1/games?since={GAMES // 2}").json()["games"]
    pages = {
        "Standings": ["/"],
        "A bot's page": [f"/ladder/bots/{file_stem(f'team {n}')}.html" for n in range(TEAMS)],
        "A replay": [f"/ladder/games/{game['id']}.html" for game in games],
        "The start page": ["/start"],
        "Standings as JSON": ["/api/v1/standings"],
    }
    end, waits = time.monotonic() + seconds, defaultdict[str, list[float]](list)
    with ThreadPoolExecutor(READERS + 1) as threads:
        readers = [threads.submit(read, server, pages, n, end) for n in range(READERS)]
        late = delays(server, end)
        for kind, wait in (found for reader in readers for found in reader.result()):
            waits[kind].append(wait)
            waits["All pages"].append(wait)
    for kind, found in sorted(waits.items()):
        middle, high = 1000 * median(found), 1000 * quantiles(found, n=20)[-1]
        print(f"{kind}: {len(found):,} read, median {middle:.0f} ms, p95 {high:.0f} ms")
    print(
        f"{len(late)} games were rated after {median(late):.1f} s, at most {max(late):.1f} s. "
        f"Within 15 s: {sum(delay < 15 for delay in late)}"
    )


def count(server: Server, rows: str) -> int:
    with closing(sqlite3.connect(server.out / LADDER / RESULTS_FILE)) as database:
        return int(database.execute(f"SELECT count() FROM {rows}").fetchone()[0])


def main() -> None:
    seconds = float(sys.argv[1]) if sys.argv[1:] else 180
    with tempfile.TemporaryDirectory() as folder:
        (small := Path(folder, "small.yaml")).write_text(LEAGUE + RIVALS)
        with Server(small) as server:
            times = ", ".join(f"{first_rating(server, f'kit {n}'):.1f}" for n in range(3))
            print(f"From an upload to its rating, on a small ladder: {times} s", flush=True)

        (large := Path(folder, "large.yaml")).write_text(LEAGUE)
        store_ladder(large, (server := Server(large)).out)
        measure_large(server, seconds)


def measure_large(server: Server, seconds: float) -> None:
    began = time.monotonic()
    with server:
        wait_for(lambda: count(server, "games") > GAMES)
        wait_for(lambda: len([*server.out.glob("server/pages/ladder/bots/*.html")]) >= TEAMS)
        print(f"The large ladder has started in {time.monotonic() - began:.0f} s", flush=True)
        under_load(server, seconds)
        print(f"Faults scored: {count(server, 'faults')}. Games voided: {count(server, 'voids')}")
        print(f"From an upload to its rating: {first_rating(server, 'kit'):.1f} s")
        print(f"The server's processes take {harness_use(server.process.pid)[0]:,.0f} MB")


if __name__ == "__main__":
    main()
