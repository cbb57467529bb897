"""Plays a match in which people have some of the seats."""

from collections.abc import Collection, Sequence
from functools import partial

from arena.matches.match import Match, MatchResult, Turn
from arena.matches.replay import Replay
from arena.referee.game import move_in, play
from arena.referee.live_game import Ending, GameEndedError, LiveGame, Progress
from arena.referee.players.person import PersonPlayer
from arena.referee.referee import Referee


async def play_with_people(
    match: Match, names: Sequence[str], people: Collection[int], live: LiveGame, referee: Referee
) -> MatchResult | None:
    """Play a match with people in these seats. Returns None if it was ended before its result.

    Raises `HostError` as `play_match` does. The people have then seen part of the deck, so the
    match must not be played again.
    """
    observer = _ProgressObserver(live, Progress(tuple(names), Replay(match.setup, ())))
    job = partial(play, match.setup, referee.enforcement, observer)
    players = dict.fromkeys(people, partial(PersonPlayer, live))
    try:
        played = await referee.run(match, job, players=players)
    except GameEndedError:
        return None
    live.end(Ending.FINISHED)
    return played


class _ProgressObserver:
    """An `Observer` that shows the pages the game after each turn."""

    def __init__(self, live: LiveGame, opening: Progress) -> None:
        self._live, self._progress = live, opening

    def watch(self, turn: Turn) -> None:
        known = self._progress
        setup, moves, notes = known.replay.setup, known.replay.moves, known.replay.notes
        moves += (move_in(turn.events),) if turn.events else ()
        notes = {**notes, len(moves): turn.note} if turn.note else notes
        faults = known.faults + turn.faults
        self._progress = Progress(known.names, Replay(setup, moves, notes), faults)
        self._live.show(self._progress)

    def on_output(self, seat: int, line: str) -> None:
        """What a bot prints is never shown to its rivals."""
