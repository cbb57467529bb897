"""The position, and the result."""

from arena.protocol import Fields
from arena.protocol import bot_pb2 as pb
from arena.protocol.moves import decode_tokens, encode_tokens
from powergrid import Auction, Board, Deck, Phase, Player, Result, Rules, View

_PHASES = {
    pb.PHASE_AUCTION: Phase.AUCTION,
    pb.PHASE_FUEL: Phase.FUEL,
    pb.PHASE_BUILDING: Phase.BUILDING,
    pb.PHASE_BUREAUCRACY: Phase.BUREAUCRACY,
}


def encode_view(view: View) -> Fields:
    fields = {
        "seat": view.seat,
        "round": view.round,
        "step": view.step,
        "phase": f"PHASE_{view.phase.name}",
        "order": view.order,
        "waiting": view.waiting,
        "players": [
            {
                "money": player.money,
                "plants": [plant.number for plant in player.plants],
                "fuel": encode_tokens(player.fuel),
                "cities": player.cities,
            }
            for player in view.players
        ],
        "market": [plant.number for plant in view.market],
        "plant_sold": view.plant_sold,
        "deck": {**view.deck._asdict(), "top": view.deck.top or 0},
        "fuel_market": encode_tokens(view.fuel_market),
    }
    if view.auction is not None:
        fields["auction"] = {**view.auction._asdict(), "plant": view.auction.plant.number}
    return fields


def decode_view(message: pb.View, board: Board, rules: Rules) -> View:
    deck, sale = message.deck, message.auction
    auction = None
    if message.HasField("auction"):
        auction = Auction(rules.plant(sale.plant), sale.bid, sale.leader, tuple(sale.bidders))
    return View(
        seat=message.seat,
        board=board,
        rules=rules,
        round=message.round,
        step=message.step,
        phase=_PHASES[message.phase],
        order=tuple(message.order),
        waiting=tuple(message.waiting),
        players=tuple(
            Player(p.money, tuple(map(rules.plant, p.plants)), decode_tokens(p.fuel), (*p.cities,))
            for p in message.players
        ),
        market=tuple(map(rules.plant, message.market)),
        auction=auction,
        plant_sold=message.plant_sold,
        deck=Deck(deck.size, (*deck.unseen,), deck.top or None, (*deck.buried,), deck.step3_drawn),
        fuel_market=decode_tokens(message.fuel_market),
    )


def encode_result(result: Result) -> Fields:
    return result._asdict()


def decode_result(message: pb.Result) -> Result:
    return Result(
        ranks=tuple(message.ranks),
        powered=tuple(message.powered),
        money=tuple(message.money),
        cities=tuple(message.cities),
        at_round_limit=message.at_round_limit,
    )
