"""`arena audit` after the entries have changed."""

from arena.bots.snapshot import snapshot, version_of
from arena.league.files.entries import enter
from arena.league.files.record import Row
from tests.cli.stored_cup import call, cup  # noqa: F401
from tests.harness import write_bot


def test_the_audit_names_the_entries_that_have_changed_since_the_run(cup, tmp_path):  # noqa: F811
    assert "Warning" not in call("audit", cup, "--no-moves").err
    league = cup.parent / "cup.yaml"
    league.write_text(league.read_text().replace(", random, clumsy", ""))
    for name in "clumsy", "newcomer":
        copy = tmp_path / f"{name} copy"
        version = version_of(snapshot(write_bot(tmp_path / name), copy).content)
        row = Row(kind="submission", name=name, version=version, verdict="accepted")
        enter(league, row, copy, replace=True)
    warning = " ".join(call("audit", cup, "--no-moves").err.split())
    assert "the changes to: clumsy, newcomer, random" in warning
