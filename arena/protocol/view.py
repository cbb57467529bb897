"""The position, and the result."""

from collections.abc import Iterable

from arena.protocol import Fields, fields_of
from arena.protocol import bot_pb2 as pb
from arena.protocol.moves import decode_tokens, encode_tokens
from powergrid import (
    Auction,
    Board,
    Deck,
    Phase,
    Plant,
    Player,
    Result,
    Rules,
    TransformerAuction,
    Trust,
    View,
)

_PHASES = {
    pb.PHASE_SETUP: Phase.SETUP,
    pb.PHASE_AUCTION: Phase.AUCTION,
    pb.PHASE_FUEL: Phase.FUEL,
    pb.PHASE_BUILDING: Phase.BUILDING,
    pb.PHASE_BUREAUCRACY: Phase.BUREAUCRACY,
}


def encode_view(view: View) -> Fields:
    auction, transformer = view.auction, view.transformer_auction
    return fields_of(
        view,
        board=None,
        rules=None,
        phase=f"PHASE_{view.phase.name}",
        players=[_encode_owner(player) for player in view.players],
        market=[plant.number for plant in view.market],
        auction=auction and fields_of(auction, plant=auction.plant.number),
        deck=fields_of(view.deck),
        fuel_market=encode_tokens(view.fuel_market),
        trust=view.trust and _encode_owner(view.trust),
        transformer_auction=transformer and fields_of(transformer),
    )


def _encode_owner(owner: Player | Trust) -> Fields:
    plants = [plant.number for plant in owner.plants]
    return fields_of(owner, plants=plants, fuel=encode_tokens(owner.fuel))


def decode_view(message: pb.View, board: Board, rules: Rules) -> View:
    def plants(numbers: Iterable[int]) -> tuple[Plant, ...]:
        printed = map(rules.plant, numbers)
        return tuple(
            plant._replace(powers=plant.powers + 1)
            if plant.number == message.transformer_plant
            else plant
            for plant in printed
        )

    auction = trust = transformer = None
    if message.HasField("auction"):
        sale = message.auction
        auction = Auction(rules.plant(sale.plant), sale.bid, sale.leader, tuple(sale.bidders))
    if message.HasField("trust"):
        its = message.trust
        trust = Trust(plants(its.plants), decode_tokens(its.fuel), tuple(its.cities), its.reserve)
    if message.HasField("transformer_auction"):
        bids = message.transformer_auction
        transformer = TransformerAuction(
            bids.bid, bids.leader if bids.bid else None, (*bids.bidders,)
        )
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
            Player(p.money, plants(p.plants), decode_tokens(p.fuel), tuple(p.cities))
            for p in message.players
        ),
        market=plants(message.market),
        auction=auction,
        plant_sold=message.plant_sold,
        deck=_decode_deck(message.deck),
        fuel_market=decode_tokens(message.fuel_market),
        discount=message.discount or None,
        trust=trust,
        transformer_auction=transformer,
        transformer_plant=message.transformer_plant or None,
        phase_closed=message.phase_closed,
    )


def _decode_deck(message: pb.Deck) -> Deck:
    return Deck(
        size=message.size,
        unseen=tuple(message.unseen),
        top=message.top or None,
        buried=tuple(message.buried),
        step3_drawn=message.step3_drawn,
        dark=message.dark,
        top_is_dark=message.top_is_dark,
        transformer_unseen=message.transformer_unseen,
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
