"""A position as the numbers that the networks read. The weights depend on their order."""

from collections.abc import Sequence
from operator import mul

from expansion import cost_of, growth_costs
from fuelling import FUELS, next_prices, token_price
from powergrid import Phase, Plant, Player, Rules, View
from prospects import Prospect, has_yet_to_buy, score, wins

RICH = 300  # More money than this is rare, so it counts as this much.
LATE = 16  # The same goes for rounds.


def features(view: View, prospects: Sequence[Prospect]) -> list[float]:
    """Describe the player, the mean and the highest of the rivals' figures, and the game."""
    prices = next_prices(view.rules, view.fuel_market)
    rows = [_player(view, seat, prospect, prices) for seat, prospect in enumerate(prospects)]
    own_row, rivals = rows.pop(view.seat), list(prospects)
    own, columns = rivals.pop(view.seat), list(zip(*rows, strict=True))
    return [
        *own_row,
        *[sum(column) / len(column) for column in columns],
        *map(max, columns),
        *_plants(view, own),
        *_network(view, own),
        *_game(view),
        *_ending(view.rules.end_cities, own, rivals),
    ]


def largest_network(view: View) -> int:
    return max([len(player.cities) for player in view.players])


def output_to_scrap(player: Player, rules: Rules) -> int:
    """The output that one more plant would cost the player."""
    full = len(player.plants) >= rules.plant_limit
    return min([plant.powers for plant in player.plants]) if full else 0


def clip(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def _player(view: View, seat: int, prospect: Prospect, prices: list[int]) -> list[float]:
    player = view.players[seat]
    capacity, scrapped = player.capacity, output_to_scrap(player, view.rules)
    offers = [plant.powers for plant in view.current_market if plant.number <= player.money]
    upgrade = max([scrapped, *offers]) - scrapped
    may_upgrade = view.phase is Phase.AUCTION and seat in view.waiting
    return [
        min(player.money, RICH),
        len(player.cities),
        capacity,
        prospect.output,
        prospect.powered,
        min(prospect.money, RICH),
        view.rules.income(prospect.powered),
        prospect.reach,
        sum(map(mul, prospect.kept, prices)),
        sum([plant.burns * token_price(plant, prices) for plant in player.plants]),
        scrapped,
        upgrade,
        min(prospect.reach, capacity + upgrade) if may_upgrade else prospect.powered,
        cost_of(4, prospect.growth_costs),
    ]


def _plants(view: View, own: Prospect) -> list[float]:
    """The player's plants, strongest first, and what they will cost to run."""
    soon, later = _forecasts(view)
    plants = sorted(view.me.plants, key=lambda plant: -plant.powers)
    kept, next_bill, padding = list(own.kept), 0, [0] * (4 - len(plants))
    for plant in plants:
        lacking = plant.burns
        for fuel in plant.fuels:
            lacking, kept[fuel] = max(0, lacking - kept[fuel]), max(0, kept[fuel] - lacking)
        next_bill += lacking * token_price(plant, soon)
    return [
        *[plant.powers for plant in plants],
        *padding,
        *[plant.burns * token_price(plant, soon) for plant in plants],
        *padding,
        sum([plant.burns for plant in plants]),
        _standing(view.me)[1],
        next_bill,
        sum([plant.burns * token_price(plant, later) for plant in plants]),
    ]


def _forecasts(view: View) -> tuple[list[int], list[int]]:
    """The fuel prices in the middle of the next round's buying, and three rounds from now."""
    buyers = [player for seat, player in enumerate(view.players) if has_yet_to_buy(view, seat)]
    running = [plant for player in view.players for plant in player.plants]
    demand = _half_tokens([*running, *(view.trust.plants if view.trust else ())])
    pending = _half_tokens([plant for player in buyers for plant in player.plants])
    market, refill = list(view.fuel_market), list(view.rules.refills[view.step - 1])
    soon = [market[f] + refill[f] - (2 * pending[f] + demand[f]) // 4 for f in FUELS]
    later = [market[f] + 3 * refill[f] - 3 * demand[f] // 2 for f in FUELS]
    return next_prices(view.rules, soon), next_prices(view.rules, later)


def _half_tokens(plants: list[Plant]) -> list[int]:
    """Twice what these plants burn of each fuel, if hybrids burn their two fuels equally."""
    counts = [0 for _ in FUELS]
    for plant in plants:
        for fuel in plant.fuels:
            counts[fuel] += 2 * plant.burns // len(plant.fuels)
    return counts


def _standing(player: Player) -> tuple[int, int]:
    """What settles the turn order."""
    return len(player.cities), player.plants[-1].number if player.plants else 0


def _network(view: View, own: Prospect) -> list[float]:
    """The player's room to grow in this Step and the next, and its place in the turn order."""
    me, rivals = view.me, view.rivals
    next_step = growth_costs(view, me.cities, min(3, view.step + 1))
    return [
        *[cost_of(count, own.growth_costs) for count in (1, 2, 6)],
        *[cost_of(count, next_step) for count in (3, 7)],
        sum([_standing(rival) > _standing(me) for rival in rivals]) / len(rivals),
        view.order.index(view.seat) / len(rivals),
        max(0, me.capacity - len(me.cities)),
    ]


def _game(view: View) -> list[float]:
    rules, market, largest = view.rules, view.market, largest_network(view)
    return [
        rules.players,
        rules.players == 2,
        view.step == 2,
        view.step == 3,
        min(view.round, LATE),
        rules.end_cities,
        max(0, rules.end_cities - largest),
        max(0, rules.step2_cities - largest) if view.step == 1 else 0,
        view.step == 1 and largest >= rules.step2_cities,
        0 if view.deck.step3_drawn else view.deck.size,
        rules.edition != "classic",
        rules.trust,
        rules.first_game,
        max([plant.powers for plant in view.current_market], default=0),
        sum([plant.powers for plant in market]) / max(1, len(market)),
        (market or rules.plants[-1:])[0].number,
        len(view.waiting) / (rules.players - 1),
        len(market),
    ]


def _ending(end: int, own: Prospect, rivals: list[Prospect]) -> list[float]:
    """Who could end the game this round, and who would win it."""
    result, most_powered = score(own, rivals), max([rival.powered for rival in rivals])
    enders = [rival for rival in rivals if rival.reach >= end]
    farthest = max([prospect.reach for prospect in (own, *rivals)])
    return [
        result,
        clip(own.powered - most_powered, 3),
        own.reach >= end,
        bool(enders),
        any(rival.powered >= max(most_powered, own.powered) for rival in enders),
        own.reach >= end and wins(own, rivals),
        max(-6, min(0, farthest - end)),
        result - 0.5 if farthest >= end else 0,
    ]
