"""Makes a kit call its simulator's client in games with the transformer, and checks what it prints.

The kit's moves stay the same, so one build serves this test and those of its play.
"""

import shutil
from pathlib import Path

from arena.simulator.evaluation import Budget, evaluate
from arena.store.reader import Results
from powergrid import Game, Place

# Each kit's probe, and the edits that call it: a file, a piece of it, and what takes its place.
_PROBES = {
    "cpp": ("probe.hpp", [
        ("strategy.hpp", '#include "json.hpp"', '{}\n#include "probe.hpp"'),
        ("strategy.hpp", "decide(const Json& request) {", "{} probe(game_, request);"),
    ]),
    "go": ("probe.go", [
        ("strategy.go", "*pb.DecideRequest) *pb.Move {", "{} probe(s.game, request)"),
    ]),
    "java": ("src/main/java/bot/Probe.java", [
        (
            "src/main/java/bot/Strategy.java",
            "decide(DecideRequest request) {",
            "{} Probe.probe(game, request);",
        ),
    ]),
    "rust": ("src/probe.rs", [
        ("src/main.rs", "mod game;", "{} mod probe;"),
        (
            "src/strategy.rs",
            "request: &DecideRequest) -> Option<Move> {",
            "{} crate::probe::probe(&self.game, request).unwrap();",
        ),
    ]),
    "typescript": ("src/probe.ts", [
        ("src/strategy.ts", 'from "./game.js";', '{} import {{ probe }} from "./probe.js";'),
        (
            "src/strategy.ts",
            "decide({ view, options }: DecideRequest)",
            "async decide(request: DecideRequest) {{"
            " await probe(this.game, request); return this.choose(request); }}"
            " choose({{ view, options }}: DecideRequest)",
        ),
    ]),
}  # fmt: skip
CLIENTS = _PROBES.keys()


def add_probe(kit, folder):
    probe, edits = _PROBES[kit]
    shutil.copy(Path(__file__).with_name("probes") / Path(probe).name, folder / probe)
    for name, piece, replacement in edits:
        text = (folder / name).read_text()
        assert text.count(piece) == 1
        (folder / name).write_text(text.replace(piece, replacement.format(piece)))


def check_probes(out):
    """At each of its decisions, every kit with a client printed what the engine says."""
    with Results.open(out) as results:
        for stored, logs in ((results.game(g), results.logs(g)) for g in results.game_ids()):
            expected = {seat: [] for seat, row in enumerate(stored.rows) if row.bot in CLIENTS}
            game = Game(stored.replay.setup)
            for number, move in enumerate(stored.replay.moves, 1):
                if game.seat in expected and not game.options().forced:
                    expected[game.seat].append(f"probe {number} true {_figures(game)}")
                game.apply(move)
            assert len(expected) == len(CLIENTS)
            for seat, (first, *rest) in expected.items():
                printed = [s for s in logs[seat].splitlines() if s.startswith(("probe", "ended"))]
                assert printed == [first, "ended true", *rest], stored.rows[seat].bot


def _figures(game):
    view, default = game.view(game.seat), game.options().default
    events = Game.from_view(view, 7).apply(default)
    budget = Budget(1, None, lambda: None)
    legal, illegal = evaluate(view, [default, Place("x")], "sensible", 7, budget)
    return f"{len(events)} {legal['mean_rank']:.0f} {legal['mean_lead']:.0f} {illegal['illegal']}"
