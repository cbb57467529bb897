"""What a league has played and has still to play, for a run and a dry run alike."""

import os
import secrets
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from arena.inputs.errors import InputError, Location, quoted
from arena.league.disqualifications import barred_names
from arena.league.ladder import ladder_history
from arena.league.participants import eligible, fillers, seated, without_others
from arena.league.spec import LeagueSpec
from arena.league.stages import ReachedStage, reached_stages, stage_summaries
from arena.matches.deals import SECRET_BYTES, Deal, Dealer, ScheduledGame, secret_from_seed
from arena.matches.match import BotId
from arena.schedule import Format, Revision, Schedule, Table, placing_games
from arena.store.cuts import read_cuts
from arena.store.events import GamesSetAside
from arena.store.past_games import annulled_games, played_under
from arena.store.reader import LeagueSummary, Results
from arena.store.writer import ResultsWriter


class Plan:
    """Making a plan writes nothing. `renumber` then makes the results follow it."""

    def __init__(
        self, league: LeagueSpec, admitted: Mapping[str, BotId], results: Results | None
    ) -> None:
        """Every entry of `league` is `admitted`. Raises `InputError` if `results` are another's."""
        history, deals = results.history() if results else ([], [])
        self.secret = (results and results.secret()) or secrets.token_bytes(SECRET_BYTES)
        """The folder's own secret, which is used unless the league has a seed."""
        secret = self.secret if league.seed is None else secret_from_seed(league.seed)
        self.bots = seated(league, admitted)
        *closed, stage = reached_stages(
            league,
            read_cuts(results) if results else {},
            lambda own, number: Dealer(secret, own.maps, self.bots, own.conditions, number),
        )
        self.league = stage.league
        """The league with the bots and the settings of the stage that is open."""
        self.cut_key, self._dealer = stage.key, stage.dealer
        if closed:
            names = [entry.name for entry in eligible(stage.league, ())]
            self.league = without_others(stage.league, names, lambda _: None)
        stored = results.numbers() if results else {}
        if results and league.pairing.continuous:
            history, deals = ladder_history(
                history,
                deals,
                bots=self.bots,
                barred=barred_names(league.rulings, results),
                settings=self._dealer.settings,
                stored=stored,
                annulled=annulled_games(results),
            )
        self.schedule = self._schedule(len(closed), history)
        self._drawn, self._next_key = deque[Deal](), len(deals) + 1

        self._moved_deals: list[tuple[int | None, int]] = []
        self._dealt_again: list[Deal] = []
        self._counting = {name: bot.version for name, bot in self.bots.items()}
        """The version in which each bot's games count."""
        tables = self._still_counted(closed, history, deals, stored, results) if closed else []
        dealers = [old.dealer for old in (*closed, stage)]
        scheduled = self._number(deals, zip(dealers, [*tables, self.schedule.stored], strict=True))
        games = [*(sum(table.games for table in own) for own in tables), self.schedule.total]
        self.total = sum(games)
        """How many games the schedule has, to the end of the stage that is open."""
        self.stages = stage_summaries(league, [*closed, stage], games)
        departed = {bot for table in chain(*tables, self.schedule.stored) for bot in table.bots}
        departed -= {entry.name for entry in league.entries}
        self.unranked = tuple(sorted({*departed, *fillers(self.league)}))
        self.numbers = {g: n for _, d in scheduled for n, g in enumerate(d.games, d.number or 0)}
        """The number of each game of the stored deals, by its id."""
        self._unfinished = [
            (by, d) for by, d in scheduled if not all(map(stored.__contains__, d.games))
        ]
        self._moved_games = [
            (number, game)
            for game, old in stored.items()
            if (number := self.numbers.get(game)) != old
        ]
        self.played = sum(map(stored.__contains__, self.numbers))
        if results and stored and not self.played:
            _refuse_another_league(league, results)
        dropped = [game for number, game in self._moved_games if number is None]
        self.set_aside = self._causes(league, results, dropped) if results else []
        """The games that count now, but not under this plan, by their cause."""

    def summary(self, not_admitted: dict[str, str]) -> LeagueSummary:
        games = sum(stage.games for stage in self.stages) or self.total
        name, pin = self.league.name, self.league.pin
        placing = placing_games(self.league.games) if self.league.pairing.continuous else 0
        return LeagueSummary(name, games, not_admitted, pin, self.unranked, self.stages, placing)

    def renumber(self, writer: ResultsWriter) -> None:
        """Make the stored games of this plan the ones that count. None is deleted."""
        writer.renumber(self._moved_games, self._moved_deals, self._dealt_again)

    def stored_games(self) -> Iterator[ScheduledGame]:
        """The games of each stored deal that has a game left to play."""
        for dealer, deal in self._unfinished:
            yield from dealer.games(deal.table, deal.number or 0)

    def new_games(self, tables: Iterator[Table]) -> Iterator[ScheduledGame]:
        """The games of `Schedule.undrawn`. Give each to `hand_out` before it is played."""
        number = len(self.numbers) + 1
        for table in tables:
            games = self._dealer.games(table, number)
            deal = Deal(self._next_key, self.schedule.revision, table, number)
            self._drawn.append(_with_ids(deal, games, self._dealer))
            self._next_key, number = self._next_key + 1, number + table.games
            yield from games

    def hand_out(self, game: ScheduledGame, writer: ResultsWriter) -> None:
        """Store the deal of this game, and any before it, unless they are stored already."""
        deals, last = [], False
        while self._drawn and (first := self._drawn[0].number or 0) <= game.number:
            deals.append(self._drawn.popleft())
            last = first + deals[-1].table.games > self.total
        if deals:
            writer.add_deals(self.schedule, deals, last=last)

    def _schedule(self, stage: int, history: Sequence[Revision]) -> Schedule:
        league = self.league
        return Schedule(
            {entry.name: entry.owner for entry in league.entries},
            [Format(name, players) for name in league.maps for players in league.players],
            league.games,
            league.rotate,
            versions={name: bot.version for name, bot in self.bots.items()},
            challengers=league.gauntlet,
            fillers=fillers(league),
            stage=stage,
            history=history,
            pairing=league.pairing,
        )

    def _still_counted(
        self,
        closed: Sequence[ReachedStage],
        history: Sequence[Revision],
        deals: Sequence[Deal],
        stored: Container[str],
        results: Results | None,
    ) -> list[list[Table]]:
        """The tables of each closed stage that count.

        What a bot does after it has been cut must not move its rivals' ratings. So it counts in
        the version that was cut, even if it has left since, unless it has been disqualified.
        """
        stages = [[deals[key - 1] for key in stage.cut.deals] for stage in closed if stage.cut]
        present = {name: bot.version for name, bot in self.bots.items()}
        counting = {
            bot: history[deal.revision].settings.versions[bot]
            for deal in chain(*stages)
            for bot in deal.table.bots
        }
        counting |= {entry.name: present[entry.name] for entry in self.league.entries}
        barred = barred_names(self.league.rulings, results)
        self._counting |= {bot: v for bot, v in counting.items() if bot.casefold() not in barred}

        def counts(deal: Deal) -> bool:
            # A game that has been annulled can be played again only by the present versions.
            now = counting if all(game in stored for game in deal.games) else present
            then = history[deal.revision].settings.versions
            return all(
                then[bot] == counting[bot] == now.get(bot) and bot.casefold() not in barred
                for bot in deal.table.bots
            )

        return [[deal.table for deal in own if counts(deal)] for own in stages]

    def _number(
        self, deals: Sequence[Deal], stages: Iterable[tuple[Dealer, Sequence[Table]]]
    ) -> list[tuple[Dealer, Deal]]:
        """The stored deals that are in the schedule, with their present numbers and ids."""
        others, scheduled, number = {id(deal.table): deal for deal in deals}, [], 1
        for dealer, tables in stages:
            for table in tables:
                deal = others.pop(id(table))
                if deal.number != number:
                    self._moved_deals.append((number, deal.key))
                    deal = Deal(deal.key, deal.revision, table, number, *deal[4:])
                if deal.settings != dealer.settings[table.map]:
                    deal = _with_ids(deal, dealer.games(table, number), dealer)
                    self._dealt_again.append(deal)
                scheduled.append((dealer, deal))
                number += table.games
        self._moved_deals += [(None, deal.key) for deal in others.values() if deal.number]
        return scheduled

    def _causes(
        self, league: LeagueSpec, results: Results, games: Sequence[str]
    ) -> list[GamesSetAside]:
        """Each game is counted under the first thing that is known to set it apart."""
        causes = Counter[tuple[str, ...]]()
        for then, bots in played_under(results, games):
            now = (
                then if any(then == s.conditions for s in league.stages) else self.league.conditions
            )
            if changed := [
                key for key in sorted(now._fields) if getattr(then, key) != getattr(now, key)
            ]:
                causes["conditions", *changed] += 1
            elif left := [bot.name for bot in bots if bot.name not in self._counting]:
                causes["left", left[0]] += 1
            elif replaced := [b.name for b in bots if b.version != self._counting[b.name]]:
                causes["version", replaced[0]] += 1
            else:
                causes["other",] += 1
        return [GamesSetAside(n, cause, names) for (cause, *names), n in causes.most_common()]


def _with_ids(deal: Deal, games: Sequence[ScheduledGame], dealer: Dealer) -> Deal:
    settings = dealer.settings[deal.table.map]
    return deal._replace(id=games[0].deal, games=[game.id for game in games], settings=settings)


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
