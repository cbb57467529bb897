"""Phase 2: auctioning plants, and scrapping one when over the limit."""

from powergrid import _market, _order
from powergrid._fuel import Plant, Tokens, storage
from powergrid._moves import Bid, IllegalMoveError, Offer, Pass, Scrap
from powergrid._options import BidOptions, Lot, OfferOptions, ScrapOptions
from powergrid._state import State
from powergrid._view import Auction, Phase, current_market
from powergrid.events import Moved, PlantSold


def offer_options(state: State, seat: int) -> OfferOptions:
    money = state.money[seat]
    last = len(state.waiting) == 1
    lots = tuple(
        Lot(plant, plant.number, plant.number if last else money)
        for plant in current_market(state.market, state.step)
        if plant.number <= money
    )
    return OfferOptions(lots, may_pass=state.round > 1)


def offer(state: State, seat: int, move: Offer) -> None:
    current = current_market(state.market, state.step)
    plant = next((plant for plant in current if plant.number == move.plant), None)
    if plant is None:
        raise IllegalMoveError(
            f"Plant {move.plant} is not in the current market, which holds {list_plants(current)}"
        )
    if move.bid < plant.number:
        raise IllegalMoveError(
            f"The opening bid for plant {plant.number} is at least {plant.number}; "
            f"you bid {move.bid}"
        )
    if move.bid > plant.number and len(state.waiting) == 1:
        raise IllegalMoveError(
            f"As the last buyer you pay exactly {plant.number} for plant {plant.number}; "
            f"you bid {move.bid}"
        )
    _check_money(state, seat, move.bid)
    state.events.append(Moved(seat, move, 0))
    rivals = (other for other in state.waiting if other != seat)
    clockwise = sorted(rivals, key=lambda other: (other - seat) % state.rules.players)
    _go_on(state, Auction(plant, move.bid, seat, tuple(clockwise)))


def leave(state: State, seat: int, move: Pass) -> None:
    if state.round == 1:
        raise IllegalMoveError("Everyone must buy a plant in round 1, so you must offer one")
    state.events.append(Moved(seat, move, 0))
    state.waiting = state.waiting[1:]


def bid_options(state: State, seat: int, auction: Auction) -> BidOptions:
    return BidOptions(auction.plant, auction.bid + 1, state.money[seat])


def bid(state: State, seat: int, auction: Auction, move: Bid) -> None:
    if move.amount <= auction.bid:
        raise IllegalMoveError(
            f"The bid for plant {auction.plant.number} stands at {auction.bid}, so a raise is at "
            f"least {auction.bid + 1}; you bid {move.amount}"
        )
    _check_money(state, seat, move.amount)
    state.events.append(Moved(seat, move, 0))
    _go_on(state, Auction(auction.plant, move.amount, seat, (*auction.bidders[1:], auction.leader)))


def drop_out(state: State, seat: int, auction: Auction, move: Pass) -> None:
    state.events.append(Moved(seat, move, 0))
    _go_on(state, auction._replace(bidders=auction.bidders[1:]))


def scrap_options(state: State, seat: int, bought: Plant) -> ScrapOptions:
    return ScrapOptions(
        tuple(
            Scrap(plant, keep)
            for plant in state.plants[seat]
            if plant != bought
            for keep in _ways_to_keep(state.fuel[seat], _without(state.plants[seat], plant.number))
        )
    )


def scrap(state: State, seat: int, bought: Plant, move: Scrap) -> None:
    older = _without(state.plants[seat], bought.number)
    if all(plant.number != move.plant for plant in older):
        raise IllegalMoveError(
            f"You must scrap one of your older plants, {list_plants(older)}; you chose {move.plant}"
        )
    remaining = _without(state.plants[seat], move.plant)
    ways = _ways_to_keep(state.fuel[seat], remaining)
    keep = ways[0] if move.keep is None else move.keep
    if keep not in ways:
        raise IllegalMoveError(
            f"Without plant {move.plant} you keep all the fuel that fits, which is "
            f"{' or '.join(f'({way})' for way in ways)}; you chose ({keep})"
        )
    state.events.append(Moved(seat, Scrap(move.plant, keep), 0))
    state.plants[seat] = remaining
    state.fuel[seat] = keep
    _close_sale(state, seat)


def finish(state: State) -> None:
    if not state.plant_sold:
        _market.replace_lowest(state)
    if state.step3_drawn and state.step < 3:
        _market.remove_lowest(state)
    if state.round == 1:
        _order.reorder(state)
    _order.begin_phase(state, Phase.FUEL)


def list_plants(plants: tuple[Plant, ...]) -> str:
    return ", ".join(str(plant.number) for plant in plants) or "no plant"


def _check_money(state: State, seat: int, amount: int) -> None:
    if amount > state.money[seat]:
        raise IllegalMoveError(f"You bid {amount}; you have {state.money[seat]}")


def _go_on(state: State, auction: Auction) -> None:
    """Carry on with the bidding, or sell the plant if only one bidder is left."""
    state.auction = auction
    if auction.bidders:
        return
    buyer, plant = auction.leader, auction.plant
    state.money[buyer] -= auction.bid
    state.plants[buyer] = tuple(sorted((*state.plants[buyer], plant)))
    state.market = _without(state.market, plant.number)
    state.plant_sold = True
    state.events.append(PlantSold(buyer, plant.number, auction.bid))
    if len(state.plants[buyer]) <= state.rules.plant_limit:
        _close_sale(state, buyer)


def _close_sale(state: State, buyer: int) -> None:
    state.auction = None
    state.waiting = tuple(seat for seat in state.waiting if seat != buyer)
    _market.draw(state)


def _without(plants: tuple[Plant, ...], number: int) -> tuple[Plant, ...]:
    return tuple(plant for plant in plants if plant.number != number)


def _ways_to_keep(held: Tokens, plants: tuple[Plant, ...]) -> list[Tokens]:
    """The fullest loads of `held` that `plants` can store."""
    loads = dict.fromkeys(Tokens(*map(min, held, full)) for full in storage(plants).mixes())
    most = max(map(sum, loads))
    return [load for load in loads if sum(load) == most]
