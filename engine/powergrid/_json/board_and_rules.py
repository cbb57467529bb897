"""Encodes and decodes what stays fixed in a game: the board and the rules."""

from collections.abc import Iterable

from powergrid._board import Board
from powergrid._fuel import Fuel, Plant, by_fuel
from powergrid._json.messages import Fields, Message
from powergrid._json.moves import decode_tokens, encode_tokens
from powergrid._json.options import decode_prices, encode_prices
from powergrid._map import City, Link
from powergrid._rules import Rules


def encode_board(board: Board) -> Fields:
    return {
        "name": board.name,
        "regions": board.regions,
        "cities": [
            {**city._asdict(), "route_costs": list(map(board.routes[city.id].get, board.cities))}
            for city in board.cities.values()
        ],
        "links": [link._asdict() for link in board.links],
        "map_id": board.map_id,
    }


def decode_board(message: Message) -> Board:
    cities = {c.id: City(c.id, c.name, c.region, c.x, c.y) for c in message.cities}
    return Board(
        name=message.name,
        regions=tuple(message.regions),
        cities=cities,
        links=tuple(Link(link.a, link.b, link.cost) for link in message.links),
        routes={c.id: dict(zip(cities, c.route_costs[:], strict=True)) for c in message.cities},
    )


def encode_rules(rules: Rules) -> Fields:
    return {
        **rules._asdict(),
        "top_plant": rules.top_plant or 0,
        "plants": [{**p._asdict(), "fuels": [str(f) for f in p.fuels]} for p in rules.plants],
        "hybrid_fuels": [str(fuel) for fuel in rules.hybrid_fuels],
        "fuel_prices": encode_prices(rules.fuel_prices, rules),
        "opening_fuel": encode_tokens(rules.opening_fuel),
        "refills": [encode_tokens(refill) for refill in rules.refills],
    }


def decode_rules(message: Message) -> Rules:
    fields: Fields = {name: getattr(message, name) for name in Rules._fields}
    return Rules(**fields)._replace(
        plants=tuple(Plant(p.number, _fuels(p.fuels), p.burns, p.powers) for p in message.plants),
        dark_plants=tuple(message.dark_plants),
        top_plant=message.top_plant or None,
        hybrid_fuels=_fuels(message.hybrid_fuels),
        fuel_prices=by_fuel(decode_prices(message.fuel_prices)),
        opening_fuel=decode_tokens(message.opening_fuel),
        refills=tuple(map(decode_tokens, message.refills)),
        slot_costs=tuple(message.slot_costs),
        payouts=tuple(message.payouts),
    )


def _fuels(names: Iterable[str]) -> tuple[Fuel, ...]:
    return tuple(Fuel[name.upper()] for name in names)
