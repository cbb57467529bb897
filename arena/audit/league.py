"""Audits the bots and the games of one results folder."""

import os
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import combinations, groupby
from pathlib import Path
from typing import NamedTuple

from arena.audit.collusion import Finding, find_collusion, finding_for, measure_effects
from arena.audit.extra_games import play_extra_games
from arena.audit.moves import GAMES, SharedMoves, same_moves
from arena.audit.sources import Pair, SharedSource, Source, SourceReader, same_content, same_source
from arena.bots.find import find_bot, is_shipped
from arena.bots.parameters import BotSource, Parameters
from arena.host.confine.cores import default_jobs
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.text import clean_name, counted
from arena.league.files.entries import submissions
from arena.league.files.league_file import read_league
from arena.league.files.origin import disqualifications, league_of
from arena.league.hosting import league_sandbox, pool_settings
from arena.league.spec import LeagueSpec
from arena.matches.conditions import Launch
from arena.matches.match import BotId
from arena.matches.replay import ReplayError
from arena.ratings import Outcome, Placing, rate
from arena.store.parameters import parameters_of
from arena.store.reader import Results, StoredGame
from arena.workers.local import LocalPool, open_local_pool
from arena.workers.pool import Notice

_OTHERS_IN_EXTRA_GAMES = 8
_GAMES_TO_LOOK_AT = 10


class Copy(NamedTuple):
    """The evidence that one of two bots is a copy of the other."""

    bots: Pair
    paths: list[Path]
    content: bool
    source: SharedSource | None
    moves: SharedMoves | None


class Collusion(NamedTuple):
    """How two bots do when they share a table."""

    bots: Pair
    finding: Finding
    extra: bool
    """Whether the finding comes from extra games, and not from the league's."""
    together: int
    """How many of those games had both bots."""
    games: list[str]
    """The league's games of the pair in which the clearer effect shows most."""


class Audit:
    def __init__(self, results: Results, notice: Notice, jobs: int | None = None) -> None:
        self._results, self._notice, self._jobs = results, notice, jobs
        entries = [entry for entry in results.entries() if entry.current]
        self._entries = {entry.bot: entry for entry in entries}
        self._games = {
            game: Outcome(rows[0].deal, tuple(Placing(r.bot, r.rank, r.start) for r in rows))
            for game, seats in groupby(results.rows(), lambda row: row.game)
            if (rows := list(seats))
        }
        self._paths: dict[str, Path] = {}
        for entry in entries:
            try:
                found = find_bot(entry.source, results.folder)
                self._paths[entry.bot] = found if is_shipped(found) else found.resolve()
            except InputError:
                place = os.path.normpath(results.folder / entry.source)
                notice(f"Warning: {entry.bot} is no longer at {place}, so it is not compared.")
        with suppress(InputError):  # The results can be audited without their league file.
            if changed := ", ".join(self._changed_entries()):
                notice(
                    "Warning: the audit is of the last run's bots. Run the league again "
                    f"for one that follows the changes to: {changed}"
                )

    async def copies(self, handouts: Sequence[Path], *, moves: bool) -> list[Copy]:
        """The flagged pairs. With `moves`, the bots are built and run as well as read."""
        sources = self._read_sources(handouts)
        content, source = set(same_content(sources)), dict(same_source(sources, self._author))
        pairs = [pair for pair in combinations(sources, 2) if self._apart(*pair)]
        own = {bot for bot in sources if not sources[bot].is_given_code}
        asked = [pair for pair in pairs if own.issuperset(pair) and pair not in content]
        alike = await self._same_moves(asked, handouts) if moves and asked else {}
        return [
            Copy(pair, [self._paths[bot] for bot in pair], *evidence)
            for pair in pairs
            if any(evidence := (pair in content, source.get(pair), alike.get(pair)))
        ]

    def collusion(self) -> list[Collusion]:
        """The pairs that the league's own games flag. Shipped bots are not tested."""
        games = list(self._games.values())
        shipped = {bot for bot, path in self._paths.items() if is_shipped(path)}
        findings = find_collusion(games, lambda *pair: shipped.isdisjoint(pair))
        return [self._collusion(f.effects[0][:2], f, games, extra=False) for f in findings]

    def find_pair(self, names: Pair) -> Pair:
        """The two entries that were typed. Raises `InputError` if they cannot play extra games."""
        bots = {bot.casefold(): bot for bot in self._paths}
        for name in names:
            if clean_name(name).casefold() not in bots:
                cause = f"no bot called {quoted(name)} is entered and has its files"
                raise InputError(cause, suggest(name, self._paths, "bots"))
        first, second = (bots[clean_name(name).casefold()] for name in names)
        if first == second:
            raise InputError(f"--pair names {first} twice", "Name two different bots.")
        return first, second

    async def extra_games(self, pair: Pair, games: int, on_game: Callable[[], None]) -> Collusion:
        """Play the pair with and without each other, among the bots nearest to them in rating."""
        elo = defaultdict(float, {r.bot: r.elo for r in rate(self._games.values())})
        middle = (elo[pair[0]] + elo[pair[1]]) / 2
        others = [bot for bot in self._paths if bot in elo and bot not in pair]
        others = sorted(others, key=lambda bot: abs(elo[bot] - middle))[:_OTHERS_IN_EXTRA_GAMES]
        if not (sample := self._sample(50)):
            raise InputError("no deal of this league is finished yet", "Let 'arena run' go on.")
        league = self._league(sample[0])
        async with self._pool(league) as pool:
            bots = await self._build(pool, [*pair, *others])
            if missing := [bot for bot in pair if bot not in bots]:
                cause = f"{missing[0]} does not build, so it cannot play extra games"
                raise InputError(cause, "Put back the files that played.")
            setups = [game.replay.setup for game in sample]
            if (empty := max(len(setup.order) for setup in setups) + 1 - len(bots)) > 0:
                greedy = (await pool.build({"greedy": find_bot("greedy", Path())})).bots["greedy"]
                names = [f"greedy (extra {number + 1})" for number in range(empty)]
                bots |= {name: greedy._replace(name=name) for name in names}
            played = await play_extra_games(pool, bots, pair, setups, league, games, on_game)
        finding = finding_for(set(pair), measure_effects(played), tests=2)
        return self._collusion(pair, finding, played, extra=True)

    def _changed_entries(self) -> list[str]:
        """The bots that have been entered, replaced or withdrawn since the last run."""
        if (file := league_of(self._results)) is None:
            return []
        summary, barred = self._results.summary(), disqualifications(self._results)
        now = {entry.name for entry in read_league(file, complete=False).entries}
        changed = (now ^ self._entries.keys()) - {*summary.unranked, *summary.not_admitted}
        for entry in submissions(file):
            if (played := self._entries.get(entry.name)) and played.version != entry.version:
                changed.add(entry.name)
        return sorted(bot for bot in changed if bot.casefold() not in barred)

    def _author(self, bot: str) -> str:
        owner = self._entries[bot].owner
        return f"bot {bot}" if owner is None else f"owner {owner}"

    def _parameters(self, bot: str) -> Parameters:
        return parameters_of(self._results, self._entries[bot].version)

    def _apart(self, first: str, second: str) -> bool:
        return self._author(first) != self._author(second)

    def _read_sources(self, handouts: Sequence[Path]) -> dict[str, Source]:
        reader, sources = SourceReader(handouts), {}
        for bot, path in sorted(self._paths.items()):
            if is_shipped(path) or bot in self._results.summary().unranked:
                continue
            try:
                sources[bot] = source = reader.read(path)
            except InputError as error:
                self._notice(f"Warning: {bot} is not compared. {error}")
                continue
            if self._entries[bot].version not in (
                "",
                self._parameters(bot).version(source.version),
            ):
                self._notice(f"Warning: {bot} has changed since it played. Its new files are used.")
            if source.unread:
                files = f"{counted(len(source.unread), 'file')} of {bot}, from {source.unread[0]}"
                self._notice(f"Warning: there is too much code to read {files}.")
        return sources

    async def _same_moves(
        self, pairs: Sequence[Pair], handouts: Sequence[Path]
    ) -> dict[Pair, SharedMoves]:
        if not (games := self._sample(GAMES)):
            self._notice("Warning: no deal is finished yet, so the bots' moves are not compared.")
            return {}
        names = sorted({bot for pair in pairs for bot in pair})
        self._notice(f"Asking {len(names)} bots for their moves in the same positions")
        async with self._pool(self._league(games[0])) as pool:
            bots = await self._build(pool, names)
            pairs = [pair for pair in pairs if bots.keys() >= set(pair)]
            return await same_moves(pool, bots, pairs, games, self._author, handouts)

    def _sample(self, count: int) -> list[StoredGame]:
        """Games from all through the league. No bot may see a deal that it has yet to play."""
        unfinished = {
            deal.id
            for deal in self._results.history()[1]
            if deal.number is not None and not self._games.keys() >= set(deal.games)
        }
        by_deal = {game.deal: name for name, game in self._games.items()}
        names, games = [name for deal, name in by_deal.items() if deal not in unfinished], []
        if len(names) < count:
            names = [name for name, game in self._games.items() if game.deal not in unfinished]
        for place in sorted({len(names) * n // count for n in range(count if names else 0)}):
            with suppress(ReplayError):  # 'arena verify' reports a damaged game.
                (game := self._results.game(names[place])).replay.play()
                games.append(game)
        return games

    def _league(self, like: StoredGame) -> LeagueSpec:
        """The league file's settings, if it is still there, with a stored game's conditions."""
        file = Path(f"{self._results.folder}/{self._results.setting('file')}")
        league = read_league(file.resolve(), complete=False) if file.is_file() else LeagueSpec()
        same = league.conditions.isolation == like.conditions.isolation
        return league._replace(
            conditions=like.conditions, launch=league.launch if same else Launch.FRESH
        )

    @asynccontextmanager
    async def _pool(self, league: LeagueSpec) -> AsyncIterator[LocalPool]:
        paths = list(self._paths.values())
        # Other versions and withdrawn bots lie beside the submitted ones.
        kept = {path.parent for path in paths if path.parent.suffix == ".entries"}
        waiver = "audit them on another machine"
        sandbox = league_sandbox(
            league, paths, self._results.folder.resolve(), *kept, waiver=waiver
        )
        jobs = self._jobs or default_jobs(league.conditions.cores)
        async with open_local_pool(pool_settings(league), sandbox, jobs, self._notice) as pool:
            yield pool

    async def _build(self, pool: LocalPool, names: Iterable[str]) -> dict[str, BotId]:
        sources = {name: BotSource(self._paths[name], self._parameters(name)) for name in names}
        bots, refusals = await pool.build(sources)
        for name in sorted(refusals):
            self._notice(f"Warning: {name} does not build, so it is not run.")
        return bots

    def _collusion(
        self, pair: Pair, finding: Finding, games: Iterable[Outcome], *, extra: bool
    ) -> Collusion:
        def ranks(game: Outcome) -> dict[str, int]:
            return {seat.bot: seat.rank for seat in game.placings}

        shared = [name for name, game in self._games.items() if ranks(game).keys() >= set(pair)]
        for bot, _, elo, _ in finding.effects[:1]:
            shared.sort(key=lambda name: ranks(self._games[name])[bot], reverse=elo < 0)
        together = sum(ranks(game).keys() >= set(pair) for game in games)
        first, second = sorted(pair)
        return Collusion((first, second), finding, extra, together, shared[:_GAMES_TO_LOOK_AT])
