"""The one model of a report, which every format renders. A table is worked out when it is read."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property

from arena.inputs.errors import InputError, quoted
from arena.inputs.text import counted
from arena.ratings import Flags, NoEstimateError, RatingFit
from arena.standings import rows, tables
from arena.standings.games import Games
from arena.standings.losses import Comparison
from arena.standings.notes import league_notes
from arena.standings.play_style import MAX_LOSSES, PlayStyle, ReplayAnalysis
from arena.standings.selection import Scope, find_bot, select
from arena.standings.stages import Stages
from arena.store.publishable import publishable_games
from arena.store.reader import FaultCount, LeagueSummary, Results

LEAGUE_TABLES: dict[str, tuple[str, ...]] = {
    "bots": rows.Standing._fields,
    "stages": rows.StageResult._fields,
    "by_players": rows.ByPlayers._fields,
    "by_map": rows.ByMap._fields,
    "head_to_head": rows.HeadToHead._fields,
    "openings": rows.OpeningPlace._fields,
    "faults": FaultCount._fields,
    "time": rows.TimeUsed._fields,
    "not_admitted": rows.NotAdmitted._fields,
}
"""The columns of each table. Its name is an attribute of `Report`, a JSON key and a `--table`."""
BOT_TABLES: dict[str, tuple[str, ...]] = {
    "losses": rows.Losses._fields,
    "winners": rows.AgainstWinners._fields,
    "endings": rows.Ending._fields,
    "plants": rows.Plants._fields,
    "fuel": rows.FuelShare._fields,
    "cities": rows.Cities._fields,
    "worst_games": rows.BadGame._fields,
}
"""The columns of the tables that only a bot's page has."""
TABLES = LEAGUE_TABLES | BOT_TABLES


class Report:
    """A report on some games. `results`, if given, must stay open while the report is read."""

    def __init__(
        self,
        games: Games,
        summary: LeagueSummary,
        scope: Scope,
        results: Results | None = None,
        *,
        public: bool = False,
        near: RatingFit | None = None,
    ) -> None:
        """A `public` report omits the host's own errors, and studies no held-back replay.

        `near`, the `fit` of an earlier report on most of these games, only saves time.
        """
        self._scope, self._results, self._public = scope, results, public
        self.has_replays = results is not None
        self._analysis = ReplayAnalysis(results, losses=MAX_LOSSES) if results else None
        self.notes = league_notes(results, public=public) if results else ()
        self.games = select(games, scope, summary)
        self.title = (
            f"{summary.name}: {counted(len(self.games.id), 'game')}"
            + (f" of {scope.players} players" if scope.players else "")
            + (f" on {scope.map}" if scope.map else "")
            + (f" of the stage {scope.stage}" if scope.stage else "")
            + (
                f" so far, in a league of {summary.games:,}"
                if len(games.id) < summary.games and not summary.placing
                else ""
            )
        )
        self.warnings: list[str] = []
        """What the report could not do as asked. Reading a table may add to these."""
        played = [bot for bot, count in self.games.by_bot().items() if count]
        if scope.pin:
            summary = summary._replace(pin=(find_bot(scope.pin[0], played, summary), scope.pin[1]))
        self._summary = summary
        self.placing = summary.placing
        """On a ladder, how many games a rating needs to stop being provisional. Otherwise 0."""
        unranked = set(summary.unranked)
        self.unranked = [bot for bot in played if bot in unranked]
        self.bot = None if scope.bot is None else find_bot(scope.bot, played, summary)
        if self.bot in self.unranked:
            left = " or has left after a cut" if summary.stages else ""
            cause = f"{quoted(self.bot or '')} only fills empty seats{left}, so it has no page"
            raise InputError(cause, "Name a ranked bot.")
        self.fit = self._rate(self.games, "these games", near=near) if played else None
        self.pin = self.fit.pin if self.fit else None
        self._by_rating = tables.standings(self.games, self.fit) if self.fit else []
        whole = summary.stages and (scope.map, scope.players, scope.stage) == (None, None, None)
        self._stages = Stages(self.games, summary.stages, self._rate_stages) if whole else None
        self.field = self._stages.standings() if self._stages else self._by_rating
        """Every ranked bot, even on one bot's page."""
        self.bots = [row for row in self.field if self._wanted(row.bot)]

    @property
    def provisional(self) -> list[str]:
        return [row.bot for row in self.bots if row.games < self.placing]

    @cached_property
    def pinned_group(self) -> int | None:
        """The only group whose ratings are on the pinned scale."""
        return self.fit.rating(self.pin[0]).group + 1 if self.fit and self.pin else None

    @cached_property
    def clock(self) -> rows.Clock | None:
        """The games' clock, or None if they have none, several, or came from a CSV."""
        stages = self._results.conditions_by_stage() if self._results else {}
        wanted = (self._scope.stage or "").casefold()
        found = {terms for name, terms in stages.items() if wanted in ("", name.casefold())}
        if len(found) != 1:
            return None
        (conditions,) = found
        times = conditions.move, conditions.bank, conditions.startup, conditions.grace
        return rows.Clock._make(round(seconds * 1000) for seconds in times)

    @property
    def table_names(self) -> list[str]:
        """The names of the tables that the whole report has."""
        if self.bot is None:
            return list(LEAGUE_TABLES)
        return [name for name in TABLES if name not in ("stages", "openings", "not_admitted")]

    @cached_property
    def parts(self) -> dict[str, int]:
        """How many parts each breakdown has, by the name of its table."""
        return {"by_players": len(self.games.sizes()), "by_map": len(self.games.maps_played())}

    def table(self, name: str) -> Sequence[tuple[object, ...]]:
        found: Sequence[tuple[object, ...]] = getattr(self, name)
        return found

    def pages(self, analysis: ReplayAnalysis) -> Iterator["Report"]:
        """Every ranked bot's page, taken from this report of the whole field with no new fit."""
        shared = ("by_players", "by_map", "head_to_head", "faults", "time")
        whole = {name: self.table(name) for name in shared}
        held = self._held
        for standing in self.field:
            page = copy(self)
            page._held = held
            page.bot, page.bots, page.warnings, page._analysis = (
                standing.bot,
                [standing],
                [],
                analysis,
            )
            for name, table in whole.items():
                setattr(page, name, [row for row in table if row[0] == standing.bot])
            for name in ("worst_games", "_play_style"):
                vars(page).pop(name, None)
            yield page

    @cached_property
    def stages(self) -> list[rows.StageResult]:
        return list(self._stages.results()) if self._stages else []

    @cached_property
    def by_players(self) -> list[rows.ByPlayers]:
        size = self.games.finishes.size
        return [
            rows.ByPlayers(bot, players, *rest)
            for players in self.games.sizes()
            for bot, rest in self._part(size == players, f"the games of {players} players")
        ]

    @cached_property
    def by_map(self) -> list[rows.ByMap]:
        return [
            rows.ByMap(bot, name, *rest)
            for name in filter(None, self.games.maps_played())
            for bot, rest in self._part(self.games.on_map(name), f"the games on {name}")
        ]

    @cached_property
    def head_to_head(self) -> list[rows.HeadToHead]:
        elo = {row.bot: row.elo for row in self._by_rating}  # on one scale, whatever the stages
        field = [row._replace(elo=elo[row.bot]) for row in self.field]
        bots = [row for row in field if self._wanted(row.bot)]
        return list(tables.head_to_head(self.games, bots, field)) if bots else []

    @cached_property
    def openings(self) -> list[rows.OpeningPlace]:
        return list(tables.opening_places(self.games, self.fit)) if self.fit else []

    @cached_property
    def faults(self) -> list[FaultCount]:
        scope = self._scope
        counts = self._results.fault_counts(scope.map, scope.players) if self._results else []
        return [count for count in counts if self._wanted(count.bot)]

    @cached_property
    def time(self) -> list[rows.TimeUsed]:
        return list(tables.time_used(self.games, self.bots)) if self.bots else []

    @cached_property
    def not_admitted(self) -> list[rows.NotAdmitted]:
        return list(map(rows.NotAdmitted._make, self._summary.not_admitted.items()))

    @property
    def losses(self) -> list[rows.Losses]:
        if self.bot is None:
            return []
        (own,) = self.bots
        return [rows.Losses(own.games - own.wins, own.forfeits, self.comparison.games)]

    @property
    def comparison(self) -> Comparison:
        return self._play_style.comparison

    @property
    def winners(self) -> Sequence[rows.AgainstWinners]:
        return self.comparison.figures

    @property
    def endings(self) -> Sequence[rows.Ending]:
        return self.comparison.endings

    @property
    def plants(self) -> list[rows.Plants]:
        return self._play_style.plants

    @property
    def fuel(self) -> list[rows.FuelShare]:
        return self._play_style.fuel

    @property
    def cities(self) -> list[rows.Cities]:
        return self._play_style.cities

    @cached_property
    def worst_games(self) -> list[rows.BadGame]:
        if self.bot is None or self.fit is None:
            return []
        return tables.worst_games(self.games, self.fit, self.bot)

    @cached_property
    def _play_style(self) -> PlayStyle:
        if self.bot is None or self._analysis is None:
            return PlayStyle([], [], [], Comparison())
        games, finishes = self.games, self.games.finishes
        ids, own = games.id.repeat(finishes.size), finishes.bot == finishes.names.index(self.bot)
        lost = set(ids[own & ~games.won & ~games.forfeit])
        play_style = self._analysis.play_style(self.bot, set(ids[own]) - self._held, lost)
        if play_style.unreadable:
            self.warnings.append(
                f"The style of play omits {counted(play_style.unreadable, 'game')} that could not "
                "be replayed. 'arena verify' says why."
            )
        return play_style

    @cached_property
    def _held(self) -> set[str]:
        """The games that must not be studied. Figures from a few games hint at their decks."""
        if self._results is None or not self._public:
            return set()
        return set(self.games.id) - publishable_games(self._results)

    def _wanted(self, bot: str) -> bool:
        return self.bot in (None, bot)

    def _rate(
        self,
        games: Games,
        label: str,
        whole: RatingFit | None = None,
        near: RatingFit | None = None,
    ) -> RatingFit:
        summary, prior, near = self._summary, self._scope.prior, near or whole
        fit = RatingFit(
            games.finishes, prior=prior, pin=summary.pin, unranked=summary.unranked, near=near
        )
        if summary.pin and not fit.pin and (whole is None or whole.pin):
            self.warnings.append(
                f"The pinned bot, {summary.pin[0]}, played in none of {label}, so their ratings "
                "are centred on 0 instead."
            )
        return fit

    def _rate_stages(self, games: Games) -> RatingFit:
        if self.fit is not None and len(games.id) == len(self.games.id):
            return self.fit
        summary, prior = self._summary, self._scope.prior
        return RatingFit(games.finishes, prior=prior, pin=summary.pin, unranked=summary.unranked)

    def _part(self, chosen: Flags, label: str) -> Iterator[tuple[str, tables.PartFigures]]:
        """Rate the `chosen` games by themselves. The bots come in the order of the standings."""
        games = self.games.select(chosen)
        try:
            fit = self.fit if chosen.all() else None
            part = tables.part_figures(games, fit or self._rate(games, label, self.fit))
        except NoEstimateError as error:
            self.warnings.append(f"No ratings are given for {label}, as {error}.")
            return
        yield from ((row.bot, part[row.bot]) for row in self.bots if row.bot in part)
