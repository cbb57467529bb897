"""What a league has played and has still to play, for a run and a dry run alike."""

import os
import secrets
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from arena.inputs.errors import InputError, Location, quoted
from arena.league.participants import fillers, seated
from arena.league.spec import LeagueSpec
from arena.matches.deals import SECRET_BYTES, Deal, Dealer, ScheduledGame, secret_from_seed
from arena.matches.match import BotId
from arena.schedule import Format, Schedule, Table
from arena.store.events import GamesSetAside
from arena.store.past_games import played_under
from arena.store.reader import Results
from arena.store.writer import ResultsWriter


class Plan:
    """Making a plan writes nothing. `renumber` then makes the results follow it."""

    def __init__(
        self, league: LeagueSpec, admitted: Mapping[str, BotId], results: Results | None
    ) -> None:
        """Every entry of `league` is `admitted`. Raises `InputError` if `results` are another's."""
        self.league, self.bots = league, seated(league, admitted)
        history, deals = results.history() if results else ([], [])
        self.schedule = Schedule(
            {entry.name: entry.owner for entry in league.entries},
            [Format(name, players) for name in league.maps for players in league.players],
            league.games,
            league.rotate,
            versions={name: bot.version for name, bot in self.bots.items()},
            challengers=league.gauntlet,
            fillers=fillers(league),
            history=history,
            pairing=league.pairing,
        )
        self.secret = (results and results.secret()) or secrets.token_bytes(SECRET_BYTES)
        """The folder's own secret, which is used unless the league has a seed."""
        secret = self.secret if league.seed is None else secret_from_seed(league.seed)
        self._dealer = Dealer(secret, league.maps, self.bots, league.conditions)
        self._drawn, self._next_key = deque[Deal](), len(deals) + 1

        stored = results.numbers() if results else {}
        self._moved_deals: list[tuple[int | None, int]] = []
        self._dealt_again: list[Deal] = []
        scheduled = self._number(deals)
        self.numbers = {g: n for d in scheduled for n, g in enumerate(d.games, d.number or 0)}
        """The number of each game of the stored deals, by its id."""
        self._unfinished = [d for d in scheduled if not all(map(stored.__contains__, d.games))]
        self._moved_games = [
            (number, game)
            for game, old in stored.items()
            if (number := self.numbers.get(game)) != old
        ]
        self.played = sum(map(stored.__contains__, self.numbers))
        if results and stored and not self.played:
            _refuse_another_league(league, results)
        dropped = [game for number, game in self._moved_games if number is None]
        self.set_aside = self._causes(results, dropped) if results else []
        """The games that count now, but not under this plan, by their cause."""

    def renumber(self, writer: ResultsWriter) -> None:
        """Make the stored games of this plan the ones that count. None is deleted."""
        writer.renumber(self._moved_games, self._moved_deals, self._dealt_again)

    def stored_games(self) -> Iterator[ScheduledGame]:
        """The games of each stored deal that has a game left to play."""
        for deal in self._unfinished:
            yield from self._dealer.games(deal.table, deal.number or 0)

    def new_games(self, tables: Iterator[Table]) -> Iterator[ScheduledGame]:
        """The games of `Schedule.undrawn`. Give each to `hand_out` before it is played."""
        number = len(self.numbers) + 1
        for table in tables:
            games = self._dealer.games(table, number)
            deal = Deal(self._next_key, self.schedule.revision, table, number)
            self._drawn.append(self._with_ids(deal, games))
            self._next_key, number = self._next_key + 1, number + table.games
            yield from games

    def hand_out(self, game: ScheduledGame, writer: ResultsWriter) -> None:
        """Store the deal of this game, and any before it, unless they are stored already."""
        deals, last = [], False
        while self._drawn and (first := self._drawn[0].number or 0) <= game.number:
            deals.append(self._drawn.popleft())
            last = first + deals[-1].table.games > self.schedule.total
        if deals:
            writer.add_deals(self.schedule, deals, last=last)

    def _number(self, deals: Sequence[Deal]) -> list[Deal]:
        """The stored deals that are in the schedule, with their present numbers and ids."""
        others, scheduled, number = {id(deal.table): deal for deal in deals}, [], 1
        for table in self.schedule.stored:
            deal = others.pop(id(table))
            if deal.number != number:
                self._moved_deals.append((number, deal.key))
                deal = Deal(deal.key, deal.revision, table, number, *deal[4:])
            if deal.settings != self._dealer.settings[table.map]:
                deal = self._with_ids(deal, self._dealer.games(table, number))
                self._dealt_again.append(deal)
            scheduled.append(deal)
            number += table.games
        self._moved_deals += [(None, deal.key) for deal in others.values() if deal.number]
        return scheduled

    def _with_ids(self, deal: Deal, games: Sequence[ScheduledGame]) -> Deal:
        settings = self._dealer.settings[deal.table.map]
        return deal._replace(id=games[0].deal, games=[game.id for game in games], settings=settings)

    def _causes(self, results: Results, games: Sequence[str]) -> list[GamesSetAside]:
        """Each game is counted under the first thing that is known to set it apart."""
        causes, now = Counter[tuple[str, ...]](), self.league.conditions
        for then, bots in played_under(results, games):
            if changed := [
                key for key in sorted(now._fields) if getattr(then, key) != getattr(now, key)
            ]:
                causes["conditions", *changed] += 1
            elif left := [bot.name for bot in bots if bot.name not in self.bots]:
                causes["left", left[0]] += 1
            elif replaced := [bot.name for bot in bots if bot != self.bots[bot.name]]:
                causes["version", replaced[0]] += 1
            else:
                causes["other",] += 1
        return [GamesSetAside(n, cause, names) for (cause, *names), n in causes.most_common()]


def relative_path(path: Path | None, results: Path) -> str:
    """The way to a file from the results folder, so that both can be moved together."""
    return "" if path is None else f"./{os.path.relpath(path.resolve(), results.resolve())}"


def _refuse_another_league(league: LeagueSpec, results: Results) -> None:
    folder, name = results.folder, results.summary().name
    file = relative_path(league.file, folder)
    its_file = results.setting("file") or file
    if name != league.name or (its_file != file and (folder / its_file).exists()):
        origin = os.path.normpath(folder / its_file)
        cause = f"this folder holds another league, {quoted(name)} from {origin}"
        raise InputError(cause, "Choose another folder with --out.", Location(folder))
