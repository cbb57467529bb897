"""Bots whose requirements replace packages that the SDK uses. These download from PyPI."""

import pytest

from tests.harness import write_bot
from tests.referee.games import play

pytestmark = pytest.mark.slow

TELLS_ITS_VERSIONS = """
def start(self, *table):
    import google.protobuf, grpc
    print(google.protobuf.__version__, grpc.__version__)
def decide(self, view, options):
    self.note = str(len(self.events))
    return cheapest_fuel(view, options) if isinstance(options, BuyOptions) else options.default
"""


@pytest.mark.parametrize(
    ("requirements", "versions"),
    [
        ("protobuf<6", "5."),
        ("protobuf==4.21.12\ngrpcio==1.59.3", "4.21.12 1.59.3"),
        ("protobuf==3.20.3\ngrpcio==1.49.1", "3.20.3 1.49.1"),
    ],
)
def test_a_bot_plays_over_grpc_with_an_older_protobuf(tmp_path, requirements, versions):
    bot = write_bot(tmp_path / "bot", TELLS_ITS_VERSIONS)
    usual = play(bot)
    (bot / "requirements.txt").write_text(requirements)
    record = play(bot)
    assert (record.faults, record.moves, record.notes) == ((), usual.moves, usual.notes)
    assert record.logs[0].startswith(versions)
