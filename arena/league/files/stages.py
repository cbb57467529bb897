"""The `stages` of a league file."""

from collections.abc import Callable, Mapping
from typing import Annotated

from arena.inputs.errors import quoted
from arena.inputs.keys import Keys, kept, read_by, whole
from arena.inputs.values import Value
from arena.league.files.limits import ClockKeys
from arena.league.files.maps import read_maps
from arena.league.spec import MAX_BOTS, MAX_GAMES, LeagueSpec, Stage

MAX_STAGES = 20


class StageKeys(Keys):
    name: Annotated[str, read_by(Value.name)]
    top: Annotated[int | None, whole(2, MAX_BOTS)] = None
    games: Annotated[int, whole(1, MAX_GAMES)]
    pooled: Annotated[bool, read_by(Value.boolean, bool)] = True
    maps: Annotated[Value | None, kept(str | list[str])] = None
    regions: Annotated[Value | None, kept(str | list[str] | dict[str, list[str]])] = None
    players: Annotated[Value | None, kept(int | str | list[int | str])] = None
    clock: Annotated[Value | None, kept(ClockKeys)] = None


def with_stages(
    league: LeagueSpec, given: Mapping[str, Value], read_players: Callable[[Value], tuple[int, ...]]
) -> LeagueSpec:
    """The league with the stages in `given`, which holds the values of all its file's keys."""
    listed = given["stages"]
    if "games" in given:
        cause = "a league with 'stages' has no 'games' of its own"
        raise given["games"].error(cause, "Give each stage its 'games'.")
    if "gauntlet" in given:
        raise given["gauntlet"].error("a gauntlet cannot have 'stages'", "Remove one of the two.")
    if not isinstance(listed.content, list) or not 0 < len(listed.content) <= MAX_STAGES:
        fix = "Write a line for each, like '- {name: final, top: 8, games: 600}'."
        raise listed.error(f"'stages' takes a list of 1 to {MAX_STAGES} stages", fix)
    stages: list[Stage] = []
    for item in listed.items():
        stages.append(_stage(item, stages, league, given, read_players))
    _, _, games, maps, players, conditions, _ = stages[0]
    follow = league.players_follow_field and players == league.players
    league = league._replace(games=games, maps=maps, players=players, players_follow_field=follow)
    return league._replace(stages=tuple(stages), conditions=conditions)


def _stage(
    item: Value,
    before: list[Stage],
    league: LeagueSpec,
    file: Mapping[str, Value],
    read_players: Callable[[Value], tuple[int, ...]],
) -> Stage:
    keys = StageKeys.read(given := StageKeys.given(item, top=bool(before)))
    if any(keys.name.casefold() == stage.name.casefold() for stage in before):
        raise given["name"].error(f"two stages are named {quoted(keys.name)}", "Rename one.")
    players = read_players(keys.players) if keys.players else league.players
    if keys.top is not None:
        if not before:
            raise given["top"].error("every bot plays in the first stage", "Remove its 'top'.")
        if keys.top > (most := before[-1].top or MAX_BOTS):
            cause = f"the top {keys.top} cannot go on from a stage of {most} bots"
            raise given["top"].error(cause, "List the stages from the largest to the smallest.")
        if league.players_follow_field and not keys.players and not league.fill:
            players = (min(*players, keys.top),)
        if players[-1] > keys.top and not league.fill:
            cause = f"the top {keys.top} cannot fill tables of {players[-1]}"
            raise given["top"].error(cause, f"Raise it, or give this stage 'players: {keys.top}'.")
    # The league's regions are for its own maps, so a stage with other maps does not take them.
    inherited = {key: value for key, value in file.items() if key != "regions" or not keys.maps}
    maps = read_maps(inherited | given, players, item.place.file.parent)
    clock = ClockKeys.read(times := ClockKeys.given(keys.clock) if keys.clock else {})
    conditions = league.conditions._replace(**{time: getattr(clock, time) for time in times})
    return Stage(keys.name, keys.top, keys.games, maps, players, conditions, keys.pooled)
