"""What to call the bots of one command, and how to write one as a BOT argument."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from arena.bots.find import is_shipped, source_name
from arena.bots.parameters import BotSource, Parameters
from arena.inputs.text import clean_name

_MAX_DIFFERENCE_LENGTH = 30


def reference_to(source: BotSource) -> str:
    """The BOT argument that stands for this bot."""
    path, parameters = source
    return parameters.around(path.name if is_shipped(path) else str(path))


def unique_names(
    sources: Iterable[BotSource], known: Mapping[BotSource, str] = {}
) -> dict[str, BotSource]:
    """Name each bot as it is `known` or after its source.

    Bots that would have one name get their paths instead or, if they have one path, the parameters
    in which they differ.
    """
    names = {source: known.get(source) or source_name(source.path) for source in sources}
    for group in _sharing_a_name(names):
        if len({source.path for source in group}) > 1:
            names |= {source: clean_name(str(source.path)) for source in group}
    for group in _sharing_a_name(names):
        suffixes = _suffixes([source.parameters for source in group])
        names |= {s: names[s] + suffix for s, suffix in zip(group, suffixes, strict=True)}
    return {name: source for source, name in names.items()}


def _sharing_a_name(names: Mapping[BotSource, str]) -> list[list[BotSource]]:
    groups = defaultdict(list)
    for source, name in names.items():
        groups[name].append(source)
    return [group for group in groups.values() if len(group) > 1]


def _suffixes(group: Sequence[Parameters]) -> list[str]:
    """What each has that not all have or, if that is too long or is not enough, its number."""
    settings = list(map(_settings, group))
    shared = set(settings[0]).intersection(*settings)
    own = [clean_name(" ".join(s for s in listed if s not in shared)) for listed in settings]
    if len(set(own)) < len(own) or max(map(len, own)) > _MAX_DIFFERENCE_LENGTH:
        return [f" #{number}" for number in range(1, len(own) + 1)]
    return [f" ({text})" if text else "" for text in own]


def _settings(parameters: Parameters) -> list[str]:
    """Each variable, and each option together with the words that follow it."""
    return [*parameters.assignments(), *re.split(" (?=--?[A-Za-z])", shlex.join(parameters.args))]
