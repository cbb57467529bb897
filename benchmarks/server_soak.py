"""A server that takes good and hostile uploads for a long time, while its processes are killed.

No acknowledged upload and no stored game may be lost, no good bot may be charged a fault, and
memory must stay flat. The league's own process is killed only before and after the timed part,
since a restart would hide a leak. Usage: python -m benchmarks.server_soak [MINUTES]
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

import httpx2

from arena.inputs.paths import LADDER
from benchmarks.serving import ARENA, Server, wait_for
from benchmarks.watching import children, harness_use

LEAGUE = """
bots: [greedy, lurker, random]
maps: [germany]
players: 2-4
round_limit: 5
clock: {move: 500ms, bank: 2s}
server: {ladder_games: 2000, uploads_a_day: 1000}
"""
BOT = """import os, random, time
from arena.sdk import Bot, serve

class Version{number}(Bot):
    def decide(self, view, options):
        if random.random() < {chance}:
            {act}
        return options.default

serve(Version{number})
"""
HOSTILE_ACTS = (
    "while True: pass",
    "os._exit(1)",
    "return 'nonsense'",
    "self.memory = b'x' * (4 << 30)",
    "print('<script>\\x1b[2J' * 5_000_000)",
    "open('/tmp/large', 'wb').writelines(bytes(1 << 20) for _ in range(2000))",
    "[os.fork() or time.sleep(600) for _ in range(500)]",
)
TEAMS = [f"{kind} {number}" for kind in ("good", "hostile") for number in range(4)]
UPLOAD_SECONDS, KILL_SECONDS = 15, 40
"""The mean times between two uploads, and between two kills."""


class Soak:
    def __init__(self, server: Server) -> None:
        self.server, self.lot = server, Random(1)
        self.tokens = {team: server.token(team) for team in TEAMS}
        self.uploads: dict[int, str] = {}
        self.games: list[str] = []
        self.position = self.kills = 0

    def second(self) -> None:
        """A request that a kill cuts off was not acknowledged, so nothing is expected of it."""
        with suppress(httpx2.TransportError):
            self.server.get("/").raise_for_status()
            games, self.position = self.server.games(self.position)
            self.games += [game["id"] for game in games]
            if self.lot.random() < 1 / UPLOAD_SECONDS:
                self.upload(self.lot.choice(TEAMS))
        if self.lot.random() < 1 / KILL_SECONDS:
            with suppress(ProcessLookupError):
                os.kill(self.lot.choice(children(self.server.process.pid)), signal.SIGKILL)
                self.kills += 1
        time.sleep(1)

    def upload(self, team: str) -> None:
        """A hostile bot that seldom acts may pass the check, and then acts on the ladder."""
        chance = 0 if team.startswith("good") else self.lot.choice([1, 0.003, 0.003])
        source = BOT.format(
            number=len(self.uploads), chance=chance, act=self.lot.choice(HOSTILE_ACTS)
        )
        answer = self.server.upload(self.tokens[team], "bot.py", source.encode())
        self.uploads[answer.raise_for_status().json()["id"]] = team

    def kill_the_server(self) -> None:
        for _ in range(3):
            self.upload(TEAMS[0])
            time.sleep(self.lot.uniform(0, 5))
            self.server.stop(signal.SIGKILL)
            self.kills += 1
            self.server.start()

    def verdict(self, upload: int) -> str | None:
        token = self.tokens[self.uploads[upload]]
        status = self.server.get(f"/api/v1/submissions/{upload}", token).json()["status"]
        return str(status) if status in ("accepted", "rejected") else None

    def failures(self) -> int:
        verdicts = Counter(
            f"{team.split()[0]} {wait_for(lambda: self.verdict(upload))}"  # noqa: B023 - called at once
            for upload, team in self.uploads.items()
        )
        lost = len({*self.games} - {game["id"] for game in self.server.games(0)[0]})
        faults = Counter[bool]()
        for bot, row in self.server.standings().items():
            faults[bot.startswith("hostile")] += row["faults"]
        print(f"{len(self.uploads)} uploads: {dict(verdicts)}. {self.kills} kills.")
        print(f"{len(self.games):,} games, of which {lost} were lost")
        print(
            f"Faults of the last versions: {faults[False]} of good, {faults[True]} of hostile bots"
        )
        return verdicts["good rejected"] + lost + faults[False]


def main() -> None:
    seconds = 60 * float(sys.argv[1] if sys.argv[1:] else 30)
    with tempfile.TemporaryDirectory() as folder:
        (league := Path(folder, "soak.yaml")).write_text(LEAGUE)
        with Server(league) as server:
            (soak := Soak(server)).kill_the_server()
            for fifth in range(1, 6):
                uses, end = [], time.monotonic() + seconds / 5
                while time.monotonic() < end:
                    soak.second()
                    uses.append(harness_use(server.process.pid))
                megabytes, descriptors = map(max, zip(*uses, strict=True))
                print(
                    f"Fifth {fifth}: at most {megabytes:.0f} MB, {descriptors} descriptors",
                    flush=True,
                )
            soak.kill_the_server()
            failures = soak.failures()
        if "Traceback" in (log := server.log.read_text()) or failures:
            sys.exit(log)
        sys.exit(subprocess.call([*ARENA, "verify", server.out / LADDER]))


if __name__ == "__main__":
    main()
