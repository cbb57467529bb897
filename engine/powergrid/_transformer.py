"""The transformer station's auction, which interrupts the draw that turned it up."""

from powergrid import _market
from powergrid._auction import check_money, list_plants
from powergrid._fuel import strengthened
from powergrid._moves import Attach, Bid, IllegalMoveError, Pass
from powergrid._options import TransformerOptions
from powergrid._state import State
from powergrid._view import TransformerAuction
from powergrid.events import Moved, TransformerSold

_OPENING_BID = 10


def options(state: State, seat: int, auction: TransformerAuction) -> TransformerOptions:
    return TransformerOptions(max(_OPENING_BID, auction.bid + 1), state.players[seat].money)


def bid(state: State, seat: int, auction: TransformerAuction, move: Bid) -> None:
    minimum = options(state, seat, auction).min_bid
    if move.amount < minimum:
        raise IllegalMoveError(
            f"A bid for the transformer station is now at least {minimum}; you bid {move.amount}"
        )
    check_money(state, seat, move.amount)
    state.events.append(Moved(seat, move, 0))
    outbid = () if auction.leader is None else (auction.leader,)
    _go_on(state, TransformerAuction(move.amount, seat, auction.bidders[1:] + outbid))


def drop_out(state: State, seat: int, auction: TransformerAuction, move: Pass) -> None:
    state.events.append(Moved(seat, move, 0))
    _go_on(state, auction._replace(bidders=auction.bidders[1:]))


def attach(state: State, seat: int, move: Attach) -> None:
    plants = state.players[seat].plants
    if all(plant.number != move.plant for plant in plants):
        raise IllegalMoveError(
            f"The transformer station goes on one of your plants, {list_plants(plants)}; "
            f"you chose {move.plant}"
        )
    state.events.append(Moved(seat, move, 0))
    state.equip(seat, strengthened(plants, move.plant), state.players[seat].fuel)
    state.transformer_plant = move.plant
    _resume(state)


def _go_on(state: State, auction: TransformerAuction) -> None:
    state.transformer_auction = auction
    if auction.bidders:
        return
    state.events.append(TransformerSold(auction.leader, auction.bid))
    if auction.leader is None:
        _resume(state)
    else:
        state.pay(auction.leader, auction.bid)


def _resume(state: State) -> None:
    state.transformer_auction = None
    _market.draw(state)
