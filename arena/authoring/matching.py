"""Decides whose each submission of a download is: by the roster, or else by the download's names.

It never guesses. Where it cannot tell, the answer is a question for the organiser.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import combinations, count
from pathlib import Path
from typing import NamedTuple

from arena.bots.download_names import DownloadName, read_download_name
from arena.bots.downloads import HandIn
from arena.bots.find import source_name
from arena.inputs.text import clean_name
from arena.league.files.roster import TEAM, Person, Roster

ANSWER = "submission"
"""The roster's column in which the organiser says which submission is a person's."""

_NAME_HEADER = re.compile("name|naam|nom|apellido|student|first|last|given|family")
_ID_HEADER = re.compile(r"id\b|identifier|number|nummer|\bn[or]\b|mail|user|login|github")
_OTHER_HEADER = re.compile("team|group|tutor|partner|course|section|file|bot|access")
_NUMBER = re.compile(r"(?:(?<![^\W_])[a-zA-Z]{1,3})?[0-9]{5,}")
_PRIVATE = re.compile(rf"{_NUMBER.pattern}|(?<![^\W_])LATE(?![^\W_])|[_-]late$|@.*")
_FILLER = re.compile(r"^(team|group)(?![a-z])|([\W_]+(bot|submission|final|v?\d+\)|v\d+))+$", re.I)
# Unicode does not split these into a letter and an accent.
_LETTERS = str.maketrans("øłđðħ\u0131", "olddhi") | {ord("æ"): "ae", ord("œ"): "oe", ord("þ"): "th"}
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


class Match(NamedTuple):
    name: str | None
    """The entry's name, or None if the organiser has to say."""
    choices: Sequence[str] = ()
    """The teams that it could be from."""
    doubt: str = ""
    """Why it has no name: "ambiguous", "unknown" to the roster, or "nameless" without a roster."""
    answered: bool = False
    """Whether the roster names this very submission."""


def identity(path: Path) -> str:
    """What stays the same when one student hands in again: the site's number, or the file name."""
    site = read_download_name(path.name)
    return site.number if site else source_name(Path(path.name)).casefold()


def match_roster(hand_ins: Sequence[HandIn], roster: Roster) -> list[Match]:
    index, prefixes = _Index(roster), _shared_prefixes(hand_ins)
    return [index.match(hand_in, prefixes) for hand_in in hand_ins]


def teams_of(name: str, roster: Roster) -> Sequence[str]:
    """The teams that a name, such as a student's own, stands for."""
    match = _Index(roster).match(HandIn(Path(name), Path(name), DownloadName(name, "", "")), ())
    return [match.name] if match.name else match.choices if match.doubt == "ambiguous" else []


class _Index:
    """The roster's teams, under every spelling of what could stand for them in a download."""

    def __init__(self, roster: Roster) -> None:
        self._teams = {team.casefold(): team for team in roster.teams}
        self._answers: dict[str, set[str]] = {}
        self._ids: dict[str, set[str]] = {}
        self._names: dict[str, set[str]] = {}
        self._words: dict[str, set[str]] = {}
        headers = {c: c.casefold() for c in roster.columns if c.casefold() not in (TEAM, ANSWER)}
        own = [c for c, header in headers.items() if not _OTHER_HEADER.search(header)]
        ids = [column for column in own if _ID_HEADER.search(headers[column])]
        rest = [column for column in own if column not in ids]
        names = [column for column in rest if _NAME_HEADER.search(headers[column])] or rest
        for person in roster.people:
            self._add(person, ids, names[:5])

    def _add(self, person: Person, id_columns: list[str], name_columns: list[str]) -> None:
        team, cells = person.team, person.columns
        answers = ";".join(cell for column, cell in cells.items() if column.casefold() == ANSWER)
        ids = [cells[column].partition("@")[0] for column in id_columns]
        parts = [cells[column] for column in name_columns if cells[column]]
        names = [" ".join(some) for size in range(1, 4) for some in combinations(parts, size)]
        names = [name for name in names if len(_words(name)) > 1] + [" ".join(parts)]
        # Moodle puts a group's name in front of each member's.
        known = [team, _FILLER.sub("", team), *ids, *names, *(f"{team} {name}" for name in names)]
        for index, keys in (
            (self._answers, (identity(Path(a.strip())) for a in answers.split(";") if a.strip())),
            (self._ids, map(_digits, ids)),
            (self._names, (key for text in known for key in _keys(text))),
            (self._words, _words(" ".join(parts))),
        ):
            for key in filter(None, keys):
                index.setdefault(key, set()).add(team)

    def match(self, hand_in: HandIn, prefixes: Sequence[str]) -> Match:
        label, site = hand_in.label, hand_in.site
        answers = self._answers.get(identity(hand_in.shown), set())
        if site is None and not answers and label.casefold() in self._teams:
            return Match(self._teams[label.casefold()])
        teams = answers or self._by_name(hand_in, prefixes)
        if not answers:
            numbered = _under(self._ids, map(_digits, _NUMBER.findall(label)))
            teams = (teams & numbered) or (teams | numbered)
            if site and site.canvas:  # Its number may be the roster's id, but need not be.
                teams = (teams & _under(self._ids, [site.number])) or teams
        if len(teams) == 1:
            return Match(min(teams), answered=bool(answers))
        if teams:
            return Match(None, sorted(teams), "ambiguous")
        near = get_close_matches("".join(_words(label)), self._names, n=2, cutoff=0.75)
        similar = _under(self._names, near) or _under(self._words, _words(label))
        return Match(None, sorted(similar)[:4], "unknown")

    def _by_name(self, hand_in: HandIn, prefixes: Sequence[str]) -> set[str]:
        label = hand_in.label
        labels = [label, public_name(label)]
        if hand_in.site is None:
            labels += [label.removeprefix(prefix) for prefix in prefixes]
        for text in (*labels, *(_FILLER.sub("", text) for text in labels)):
            words = _words(text)
            if teams := _under(self._names, ["".join(words), "".join(sorted(words))]):
                return teams
        return set()


def match_names(hand_ins: Sequence[HandIn], earlier: Mapping[str, str]) -> list[Match]:
    """Name each entry as the download does. `earlier` gives the name of each known `identity`."""
    wanted = dict(zip((identity(h.shown) for h in hand_ins), _own_names(hand_ins), strict=True))
    names = {key: earlier[key] for key in wanted if key in earlier}
    absent = {name.casefold(): name for name in earlier.values() if name not in names.values()}
    uses = Counter(name.casefold() for key, name in wanted.items() if key not in names)
    taken = {name.casefold() for name in earlier.values()}
    moodle = {identity(h.shown) for h in hand_ins if h.site and not h.site.canvas}
    canvas = {identity(h.shown) for h in hand_ins if h.site and h.site.canvas}
    # A new assignment in Moodle gives everyone a new number.
    renumbered = moodle.isdisjoint(earlier) and len(absent.keys() & uses) > 1
    matches = {key: Match(name) for key, name in names.items()}
    for key, name in wanted.items():
        folded = name.casefold()
        if key in matches:
            continue
        if not name:
            matches[key] = Match(None, doubt="nameless")
        elif folded in absent and key not in canvas:
            twins = [absent[twin] for twin in (folded, f"{folded} 2") if twin in absent]
            alone = len(twins) == uses[folded] == 1
            sure = alone and (renumbered if key in moodle else not _NUMBER.search(key))
            matches[key] = Match(twins[0]) if sure else Match(None, twins, "ambiguous")
        else:
            numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
            free = next(choice for choice in numbered if choice.casefold() not in taken)
            taken.add(free.casefold())
            matches[key] = Match(free)
    return [matches[identity(hand_in.shown)] for hand_in in hand_ins]


def public_name(label: str) -> str:
    """A name from a download, without a student number, an email's domain or a mark of lateness."""
    if (name := _PRIVATE.sub("", label)) != label:
        name = re.sub(r"([ _-])[ _-]+", r"\1", re.sub(r"\(\)|\[]", "", name)).strip(" _-.")
    return clean_name(name)[:90]


def _own_names(hand_ins: Sequence[HandIn]) -> Iterator[str]:
    """The public names, less the assignment's name with which all clones begin."""
    clones = [hand_in for hand_in in hand_ins if hand_in.clone]
    firsts = {clone.label.partition("-")[0] + "-" for clone in clones}
    shared = len(clones) > 1 and len(firsts) == 1 and not _FILLER.match(min(firsts))
    for hand_in in hand_ins:
        label, folder = hand_in.label, hand_in.shown.parent.name
        if hand_in.clone and label.startswith(prefix := folder.removesuffix("submissions")):
            label = label.removeprefix(prefix) if prefix.endswith("-") else label
        if hand_in.clone and shared and label == hand_in.label:
            label = label.removeprefix(min(firsts))
        yield public_name(label)


def _shared_prefixes(hand_ins: Sequence[HandIn]) -> list[str]:
    """What could be the assignment's name in front of a team's, shortest first."""
    labels = {hand_in.label for hand_in in hand_ins if hand_in.site is None}
    uses = Counter(label[: cut.end()] for label in labels for cut in re.finditer("[-_]", label))
    lone_clone = sum(hand_in.clone for hand_in in hand_ins) == 1
    least = 1 if lone_clone and len(labels) == 1 else max(2, len(labels) / 2)
    return sorted((prefix for prefix in uses if uses[prefix] >= least), key=len)


def _under(index: Mapping[str, set[str]], keys: Iterable[str]) -> set[str]:
    return {team for key in keys for team in index.get(key, ())}


def _digits(text: str) -> str:
    """A number's digits. A spreadsheet drops the zeros in front."""
    return re.sub(r"\.0+$|\D", "", text).lstrip("0")


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LETTERS)
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _keys(text: str) -> Iterator[str]:
    """A name without its spaces, in each order and spelling that a download may have."""
    lower = unicodedata.normalize("NFC", text).casefold()
    plain = lower.encode("ascii", "ignore").decode()  # Canvas may drop accented letters.
    dropped = [plain] if len(plain) * 2 > len(lower) else []
    for words in map(_words, (lower, lower.translate(_SPELLED_OUT), *dropped)):
        yield "".join(sorted(words))
        yield from ("".join(words[n:] + words[:n]) for n in range(len(words)))
