"""The job of the worker that referees one person's game. It imports no more than that needs."""

from pathlib import Path

from arena.matches.errors import HostError
from arena.matches.match import Match
from arena.referee.people import play_with_people
from arena.referee.referee import Referee
from arena.server.state.database import open_state
from arena.server.state.human_games import HumanGame, StoredLiveGame
from arena.store.errors import DatabaseError


async def referee_human_game(folder: Path, game: HumanGame, match: Match, referee: Referee) -> None:
    try:
        with open_state(folder) as db:
            live = StoredLiveGame(db, game.id)
            await play_with_people(match, game.names, [game.seat], live, referee)
    except DatabaseError as error:
        raise HostError(f"the game could not be stored ({error})") from None
