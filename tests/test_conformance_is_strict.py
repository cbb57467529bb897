"""The conformance check must be able to fail."""

import gzip
import json

import pytest

from tests.conformance import traces

FILES = {
    "germany": "traces/classic.jsonl.gz",
    "europe": "deluxe-traces/deluxe.jsonl.gz",
    "north-america": "deluxe-traces/deluxe.jsonl.gz",
}


def first_game(shared, map_id):
    with gzip.open(shared / FILES[map_id], "rt") as lines:
        return next(json.loads(line) for line in lines if f'"{map_id}"' in line[:200])


def leaves(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])
        else:
            yield value, key


@pytest.mark.parametrize("map_id", FILES)
def test_any_single_altered_value_fails(shared, map_id):
    trace = first_game(shared, map_id)
    values = [*leaves(trace["moves"][10]["after"]), *leaves(trace["result"])]
    assert len(values) > 30
    for holder, key in values:
        original = holder[key]
        holder[key] = f"{original}x" if isinstance(original, str) else (original or 0) + 1
        with pytest.raises(AssertionError, match="recorded"):
            traces.replay(trace)
        holder[key] = original
    traces.replay(trace)


def test_an_altered_opening_market_or_discount_token_fails(shared):
    trace = first_game(shared, "north-america")
    lowest, second, *others = trace["market"]
    with pytest.raises(AssertionError, match=", discount"):
        traces.replay(trace | {"discount": second})
    with pytest.raises(AssertionError, match=", market"):
        traces.replay(trace | {"market": [second, lowest, *others]})
    top, *deck = trace["deck"]  # a dark card, which could have been in the market
    swapped = {"market": sorted([lowest, top, *others]), "deck": [second, *deck]}
    with pytest.raises(AssertionError, match=r", (discount|move 0, after)"):
        traces.replay(trace | swapped)
    moves = [move["after"] for move in trace["moves"]]
    number = next(number for number, after in enumerate(moves) if after["discount"])
    del moves[number]["discount"]
    with pytest.raises(AssertionError, match=f"move {number}, after"):
        traces.replay(trace)


def test_the_traces_option_takes_other_files_of_either_edition(
    shared, tmp_path, pytestconfig, monkeypatch
):
    classic, deluxe = first_game(shared, "germany"), first_game(shared, "north-america")
    deluxe["moves"][-1]["after"]["fuel_market"]["gas"] += 1
    plain, packed = tmp_path / "other games.jsonl", tmp_path / "deluxe.jsonl.gz"
    plain.write_text(json.dumps(classic))
    packed.write_bytes(gzip.compress(json.dumps(deluxe).encode()))
    monkeypatch.setattr(pytestconfig.option, "traces", [str(plain), str(packed)])
    sound, altered = traces.chosen(pytestconfig)
    traces.replay(sound)
    with pytest.raises(AssertionError, match=f"move {len(deluxe['moves']) - 1}, after"):
        traces.replay(altered)
