import shutil

import pytest

from tests.harness import arena

LEAGUE = """name: Little cup
bots: [greedy, random, green]
maps: [germany, usa]
players: 2-3
seed: 5
"""


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A folder in which a round robin of 18 games was run, and what the run printed."""
    folder = tmp_path_factory.mktemp("a folder #1? 100%")
    (folder / "cup.yaml").write_text(LEAGUE)
    return folder, arena("run", "cup.yaml", "--jobs", 2, cwd=folder)


@pytest.fixture
def results(finished, tmp_path):
    """A copy of those results."""
    return shutil.copytree(finished[0] / "results/cup", tmp_path / "my results #1?")
