"""Tells a game in plain words, as it is played or from its replay."""

from collections.abc import Iterable, Sequence

from rich.console import Console

from arena.bots.process import excerpt
from arena.inputs.text import counted, printable
from arena.referee.match import Fault, Timing, Turn, forfeits
from arena.reports.terminal import say, show_table
from powergrid import (
    Attach,
    Bid,
    Build,
    Buy,
    Offer,
    Pass,
    Phase,
    Place,
    Plant,
    Power,
    Result,
    Scrap,
    View,
)
from powergrid.events import (
    Event,
    Moved,
    PlantDrawn,
    PlantRemoved,
    PlantSold,
    RoundBegan,
    Step3Drawn,
    StepBegan,
    TransformerDrawn,
    TransformerSold,
    TrustBuilt,
    TrustTookFuel,
    TrustTookPlant,
)


class Narrator:
    """Tells the game on `out`, and passes what its bots print to `aside`."""

    def __init__(self, out: Console, aside: Console, title: str, names: Sequence[str]) -> None:
        self._out, self._aside, self._title = out, aside, title
        self._names = [
            printable(f"{name} (seat {seat})" if names.count(name) > 1 else name)
            for seat, name in enumerate(names)
        ]
        self._faults: list[Fault] = []
        self._bidding = False
        self._round = 0
        self._transformer: int | None = None

    def overhear(self, seat: int, line: str) -> None:
        say(self._aside, f"{self._names[seat]} | {line.rstrip().expandtabs()}", "dim")

    def watch(self, turn: Turn) -> None:
        view = turn.after
        if not turn.events:
            say(self._out, self._title, "bold")
            variants = {
                "transformer station": view.rules.transformer,
                "first game": view.rules.first_game,
            }
            rules = ", ".join(
                [f"{view.rules.edition} rules", *(v for v in variants if variants[v])]
            )
            say(
                self._out,
                printable(f"{view.board.name}: {', '.join(view.board.regions)} ({rules})"),
            )
            say(self._out, f"Seats, clockwise: {', '.join(self._names)}")
        for fault in turn.faults:
            self._faults.append(fault)
            self._tell_fault(fault)
        for event in turn.events:
            if not isinstance(event, RoundBegan):
                quiet = isinstance(event, PlantDrawn | PlantRemoved)
                say(self._out, f"  {self._sentence(event, view)}.", "dim" if quiet else "")
        if view.phase is not Phase.SETUP and view.round > self._round:
            self._round = view.round
            self._tell_round(view)
        self._transformer = view.transformer_plant
        self._bidding = (view.auction or view.transformer_auction) is not None

    def conclude(self, result: Result, rounds: int) -> None:
        out = forfeits(self._faults)
        cells = [
            (
                result.ranks[seat],
                self._names[seat] + (" (forfeit)" if seat in out else ""),
                result.powered[seat],
                result.money[seat],
                result.cities[seat],
                sum(fault.seat == seat for fault in self._faults),
            )
            for seat in sorted(range(len(self._names)), key=result.ranks.__getitem__)
        ]
        title = f"Result after {counted(rounds, 'round')}" + (
            ", at the limit" if result.at_round_limit else ""
        )
        self._out.print()
        show_table(
            self._out, title, ["#", "Bot", "Powered", "Money", "Cities", "Faults"], cells, [1]
        )
        for fault in self._faults:
            self._out.print()
            self._tell_fault(fault, excerpt(fault.output, lines=len(fault.output)))

    def tell_timings(self, timings: Sequence[Timing]) -> None:
        """Aside, since they differ between runs of one game."""
        cells = [
            (
                name,
                t.decisions,
                f"{t.seconds:.2f} s",
                f"{t.slowest * 1000:.0f} ms",
                f"{t.bank_left:.1f} s",
            )
            for name, t in zip(self._names, timings, strict=True)
        ]
        self._aside.print()
        show_table(
            self._aside, "Time", ["Bot", "Decisions", "In all", "Slowest", "Bank left"], cells, [0]
        )

    def _tell_round(self, view: View) -> None:
        say(self._out, f"\nRound {view.round}, Step {view.step}", "bold")
        for seat in view.order:
            player = view.players[seat]
            plants = _plants(
                f"{plant.number} (transformer)"
                if plant.number == view.transformer_plant
                else plant.number
                for plant in player.plants
            )
            cities = counted(len(player.cities), "city", "cities")
            holdings = f"{player.money} Elektro; {cities}; {plants}; {player.fuel}"
            say(self._out, f"  {self._names[seat]}: {holdings}", "cyan")
        if view.trust is not None:
            plants = _plants(plant.number for plant in view.trust.plants)
            say(self._out, f"  The Trust: {view.trust.reserve} houses in reserve; {plants}", "cyan")
        market = _plants(plant.number for plant in view.current_market)
        future = ", ".join(str(plant.number) for plant in view.market[len(view.current_market) :])
        later = f" (then {future})" if future else ""
        say(self._out, f"  For sale: {market}{later}; {view.fuel_market}", "cyan")
        back = ", a dark one on top" if view.deck.top_is_dark else ""
        above = "" if view.deck.step3_drawn else " above the Step 3 card"
        say(self._out, f"  Deck: {counted(view.deck.size, 'card')}{above}{back}", "cyan")
        if view.discount is not None:
            say(self._out, f"  Plant {view.discount} has the discount token", "cyan")

    def _tell_fault(self, fault: Fault, output: str = "") -> None:
        when = f"at move {fault.decision}" if fault.decision else "before the game"
        outcome = (
            "It forfeits, and greedy plays its seat"
            if fault.forfeit
            else "The default move is played"
        )
        what = f"{fault.cause}. {printable(fault.detail)}. {outcome}."
        say(self._out, f"  Fault by {self._names[fault.seat]} {when}: {what}{output}", "red")

    def _player(self, seat: int) -> str:
        return self._names[seat] + ("'s stand-in" if seat in forfeits(self._faults) else "")

    def _sentence(self, event: Event, view: View) -> str:
        match event:
            case Moved():
                return f"{self._player(event.seat)} {self._deed(event, view)}"
            case PlantSold():
                return f"{self._player(event.seat)} gets plant {event.plant} for {event.price}"
            case PlantDrawn():
                return f"Plant {event.plant} enters the market"
            case PlantRemoved():
                return (
                    f"Plant {event.plant} {'goes under the deck' if event.buried else 'is removed'}"
                )
            case Step3Drawn():
                return "The Step 3 card is drawn, and the deck is shuffled"
            case StepBegan():
                return f"Step {event.step} begins"
            case RoundBegan():
                return f"Round {event.round} begins"
            case TransformerDrawn():
                return "The transformer station is drawn, and auctioned"
            case TransformerSold():
                if event.seat is None:
                    return "The transformer station leaves the game"
                return f"{self._player(event.seat)} gets the transformer station for {event.price}"
            case TrustTookPlant():
                scrap = "" if event.scrapped is None else f" and scraps plant {event.scrapped}"
                return f"The Trust takes plant {event.plant}{scrap}"
            case TrustTookFuel():
                return f"The Trust takes {event.fuel}"
            case TrustBuilt():
                return f"The Trust takes the second slot in {view.board.cities[event.city].name}"

    def _deed(self, event: Moved, view: View) -> str:
        match move := event.move:
            case Offer():
                kind = _describe(view.rules.plant(move.plant))
                return f"offers plant {move.plant} ({kind}) at {move.bid}"
            case Bid():
                return f"bids {move.amount}"
            case Pass():
                return "passes" if self._bidding else "buys no plant this round"
            case Scrap():
                station = (
                    ", with the transformer station," if move.plant == self._transformer else ""
                )
                return f"scraps plant {move.plant}{station} and keeps {move.keep}"
            case Buy():
                return f"buys {move.fuel}" + (f" for {-event.elektro}" if move.fuel else "")
            case Build():
                cities = ", ".join(view.board.cities[city].name for city in move.cities)
                return f"builds in {cities} for {-event.elektro}" if cities else "builds nothing"
            case Power():
                fuel = f" on {move.burn}" if move.burn else ""
                player = view.players[event.seat]
                output = sum(plant.powers for plant in player.plants if plant.number in move.plants)
                cities = counted(min(output, len(player.cities)), "city", "cities")
                return (
                    f"runs {_plants(move.plants)}{fuel}, powers {cities} and earns {event.elektro}"
                )
            case Attach():
                return f"attaches the transformer station to plant {move.plant}"
            case Place():
                return f"places a house of the Trust in {view.board.cities[move.city].name}"


def _plants(numbers: Iterable[int | str]) -> str:
    listed = [str(number) for number in numbers]
    return (
        f"{'plant' if len(listed) == 1 else 'plants'} {', '.join(listed)}" if listed else "no plant"
    )


def _describe(plant: Plant) -> str:
    fuel = f"{plant.burns} {' or '.join(map(str, plant.fuels))}" if plant.fuels else "no fuel"
    return f"{fuel} for {counted(plant.powers, 'city', 'cities')}"
