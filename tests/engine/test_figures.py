"""The engine's components equal the reference data."""

import csv

import pytest

from powergrid import MAPS, PLAYER_COUNTS, Fuel, Game, Map


@pytest.fixture
def table(shared):
    def read(name):
        with (shared / "data" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return [row for row in csv.DictReader(file) if row.get("board", "classic") == "classic"]

    return read


@pytest.fixture(params=[(name, players) for name in MAPS for players in PLAYER_COUNTS], ids=str)
def rules(request):
    return Game.new(*request.param, seed=0).view(0).rules


@pytest.mark.parametrize("name", MAPS)
def test_cities_and_regions(table, name):
    assert sorted((city.id, city.name, city.region) for city in Map.load(name).cities) == sorted(
        (row["id"], row["name"], row["region"]) for row in table(f"{name}-cities")
    )


@pytest.mark.parametrize("name", MAPS)
def test_links(table, name):
    assert sorted((sorted([link.a, link.b]), link.cost) for link in Map.load(name).links) == sorted(
        (sorted([row["from"], row["to"]]), int(row["cost"])) for row in table(f"{name}-links")
    )


def test_plants(table, rules):
    fuels = {str(fuel): (fuel,) for fuel in Fuel} | {"hybrid": (Fuel.COAL, Fuel.OIL), "none": ()}
    assert [(one.number, one.fuels, one.burns, one.powers) for one in rules.plants] == [
        (int(row["number"]), fuels[row["fuel"]], int(row["burns"]), int(row["powers"]))
        for row in table("classic-plants")
    ]


def test_payouts(table, rules):
    assert {powered: rules.income(powered) for powered in range(22)} == {
        int(row["cities_powered"]): int(row["elektro"]) for row in table("payouts")
    }


def test_fuel_market(table, rules):
    def prices(fuel, column):
        rows = [row for row in table("fuel-markets") if row["fuel"] == str(fuel)]
        return tuple(int(row["price"]) for row in rows for _ in range(int(row[column])))

    for fuel in Fuel:
        assert rules.fuel_prices[fuel] == prices(fuel, "slots")
        assert rules.prices(fuel, rules.opening_fuel[fuel]) == prices(fuel, "filled_at_start")


def test_refills(table, rules):
    assert {str(fuel): [refill[fuel] for refill in rules.refills] for fuel in Fuel} == {
        row["fuel"]: [int(row[f"step{step}"]) for step in (1, 2, 3)]
        for row in table("resupply")
        if int(row["players"]) == rules.players
    } | {"gas": [0, 0, 0]}
