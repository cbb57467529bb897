import json

import numpy as np
import pytest

from arena.cli.commands import app
from arena.store.reader import LeagueSummary
from benchmarks.simulation import World, write_results


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `arena` in this process, at 80 columns, and gives what it printed."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        app(list(map(str, arguments)), standalone_mode=False)
        return capsys.readouterr()

    return run


@pytest.fixture
def report(command):
    return lambda *arguments: json.loads(command("standings", *arguments, "--format=json").out)


@pytest.fixture
def table(tmp_path):
    """Saves a CSV."""

    def save(content):
        file = tmp_path / "games.csv"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    return save


@pytest.fixture
def league(tmp_path):
    """Makes a results folder of 120 games on four maps, in which 'ada' is best and 'dan' worst."""

    def make(names=("ada", "bob", "cy", "dan"), **summary):
        world = World(np.linspace(300, -300, len(names)), (2, 3, 4), rotate=False)
        games = [
            game._replace(placings=tuple(p._replace(bot=names[int(p.bot)]) for p in game.placings))
            for game in world.play(np.random.default_rng(1), 120)
        ]
        return write_results(
            tmp_path / "cup", LeagueSummary("Cup", 120, {})._replace(**summary), games
        )

    return make
