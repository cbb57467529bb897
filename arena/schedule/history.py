"""What a league must remember so that a change keeps its games, and how that is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from arena.schedule.settings import Format, ScheduleSettings

METHOD = 1
"""Raised by any release in which the same history gives other tables."""


class OtherMethodError(ValueError):
    """The history is from a release that drew other tables, so it cannot be followed."""


class Revision(NamedTuple):
    """The runs of a league between two changes."""

    settings: ScheduleSettings
    reached: int
    """The highest number in its schedule, from 1, of a game that was played."""


class History(NamedTuple):
    stages: tuple[Revision, ...] = ()

    def reaching(self, game: int) -> "History":
        """This history, with its last schedule played at least as far as that game number."""
        if not self.stages:
            return self
        *earlier, last = self.stages
        return History((*earlier, last._replace(reached=max(last.reached, game))))

    def to_json(self) -> dict[str, Any]:
        """For `json.dumps`. Each stage holds only what differs from the one before."""
        stages = []
        before: dict[str, Any] = {"owners": {}, "versions": {}}
        for settings, reached in self.stages:
            stage: dict[str, Any] = {"reached": reached}
            for key, value in settings._asdict().items():
                if key not in before or value != before[key]:
                    stage[key] = _difference(before[key], value) if key in _BY_BOT else value
            stages.append(stage)
            before = settings._asdict()
        return {"method": METHOD, "stages": stages}

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "History":
        if stored["method"] != METHOD:
            raise OtherMethodError(
                f"these games were scheduled by method {stored['method']}, "
                f"and this release has method {METHOD}"
            )
        stages = []
        now: dict[str, Any] = {"owners": {}, "versions": {}}
        for stage in stored["stages"]:
            for key in stage.keys() & ScheduleSettings._fields:
                now[key] = _patched(now[key], stage[key]) if key in _BY_BOT else stage[key]
            now["formats"] = tuple(Format(*form) for form in now["formats"])
            now["challengers"], now["fillers"] = tuple(now["challengers"]), tuple(now["fillers"])
            stages.append(Revision(ScheduleSettings(**now), stage["reached"]))
        return History(tuple(stages))


_BY_BOT = ("owners", "versions")


def _difference(old: Mapping[str, object], new: Mapping[str, object]) -> dict[str, Any]:
    return {
        "set": {bot: value for bot, value in new.items() if (bot, value) not in old.items()},
        "drop": [bot for bot in old if bot not in new],
    }


def _patched(old: Mapping[str, object], difference: Mapping[str, Any]) -> dict[str, object]:
    kept = {bot: value for bot, value in old.items() if bot not in difference["drop"]}
    return {**kept, **difference["set"]}
