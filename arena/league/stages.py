"""Follows a league's stored cuts to the stage that it has reached."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from arena.league.spec import LeagueSpec, largest_table
from arena.matches.deals import Dealer
from arena.store.cuts import Cut
from arena.store.reader import StageSummary
from powergrid import PLAYER_COUNTS


class ReachedStage(NamedTuple):
    league: LeagueSpec
    """The league with this stage's bots and settings."""
    dealer: Dealer
    key: str = ""
    """The key of its cut. A change to this stage or an earlier one changes it."""
    cut: Cut | None = None
    """The cut that has closed it, after which it gets no further deals."""
    promoted: tuple[str, ...] = ()
    """The bots that are in it only because others have since left the league."""


def reached_stages(
    league: LeagueSpec, cuts: Mapping[str, Cut], dealer_for: Callable[[LeagueSpec, int], Dealer]
) -> list[ReachedStage]:
    """The stages that are closed, and then the one that is open. A plain league has only that."""
    if not league.stages:
        return [ReachedStage(league, dealer_for(league, 0))]
    reached, entries, key = list[ReachedStage](), {e.name: e for e in league.entries}, ""
    before = list(entries)
    for number, stage in enumerate(league.stages):
        own = league
        if number:
            own = own._replace(maps=stage.maps, players=stage.players, players_follow_field=False)
            own = own._replace(games=stage.games, conditions=stage.conditions)
        dealer = dealer_for(own, number)
        start = before if number else league.deadline and league.deadline.timestamp()
        facts = key, start, dealer.settings, stage.players, stage.games, stage.top
        key = hashlib.sha256(json.dumps([*facts, stage.pooled, league.rotate]).encode()).hexdigest()
        cut = cuts.get(key) if stage is not league.stages[-1] else None
        names = [name for name in (cut.ranking if cut else before) if name in entries][: stage.top]
        own = own._replace(entries=tuple(entries[name] for name in sorted(names)))
        if number and largest_table(own.entries, ()) < min(PLAYER_COUNTS):  # All are teammates.
            own = own._replace(entries=tuple(e._replace(owner=None) for e in own.entries))
        promoted = tuple(name for name in names if number and name not in before[: stage.top])
        reached.append(ReachedStage(own, dealer, key, cut, promoted))
        if cut is None:
            break
        before = cut.ranking
    return reached


def stage_summaries(
    league: LeagueSpec, reached: Sequence[ReachedStage], games: Sequence[int]
) -> tuple[StageSummary, ...]:
    """Every stage, as the standings show it. `games` has the length of each that is reached."""
    summaries = [StageSummary(s.name, s.top, s.pooled, s.games) for s in league.stages]
    for number, summary in enumerate(summaries[: len(reached)]):
        stage = reached[number]
        bots = [entry.name for entry in stage.league.entries]
        summaries[number] = summary._replace(
            games=games[number],
            bots=[name for name in stage.cut.ranking if name in bots] if stage.cut else bots,
            promoted=stage.promoted,
        )
    return tuple(summaries)
