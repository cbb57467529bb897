"""The wording of a bot's comparison with the winners of the games that it lost."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from arena.inputs.text import counted
from arena.presentation.sections import Section
from arena.standings.losses import FEWEST_DEALS
from arena.standings.report import Report
from arena.standings.rows import AgainstWinners

_LABELS = {
    "cities": ("Cities built", 1),
    "powered": ("Cities powered", 1),
    "unpowered": ("Cities not powered", 1),
    "unfuelled": ("Of those, for lack of fuel", 1),
    "capacity": ("Capacity of plants", 1),
    "idle_capacity": ("Idle capacity", 1),
    "money": ("Unspent money", 0),
    "plants": ("Plants bought", 1),
    "plant_price": ("Price of a plant", 1),
    "overbid": ("Paid over its number", 1),
    "fuel_price": ("Price of a fuel token", 2),
    "fuel_per_city": ("Fuel cost per city powered", 2),
    "city_price": ("Price of a city", 1),
}
"""Each figure's label, and its decimal places."""
_ENDINGS = {
    "bot": "This bot alone",
    "bot_and_rival": "This bot and a rival",
    "winner": "The winner",
    "other_rival": "A rival that also lost",
    "round_limit": "Nobody: the round limit",
    "no_empty_city": "Nobody: no empty city",
}


class _Finding(NamedTuple):
    figure: str
    least: float
    """The least gap that is worth a sentence. It is negative if the bot must have the less."""
    sentence: str


# A winner nearly always powers more cities, so that is no finding. These say why it did.
_ABOUT_CITIES = (
    _Finding("unpowered", 0.5, "It ended with {} cities unpowered, and the winners with {}."),
    _Finding(
        "idle_capacity", 0.5, "It ended with idle capacity for {} cities, and the winners for {}."
    ),
    _Finding("cities", -0.5, "It ended with {} cities, and the winners with {}."),
)
_ABOUT_SUPPLY = (
    _Finding("unfuelled", 0.5, "It lacked the fuel for {} cities, and the winners for {}."),
    _Finding("capacity", -0.5, "It had the plants for {} cities, and the winners for {}."),
)
_UNSPENT = "It ended with {} Elektro unspent, and the winners with {}."
_OVERBID = "It paid {} Elektro over a plant's number, and the winners {}."
# Each of these least gaps comes to about 15 Elektro in a game of usual length.
_ABOUT_MONEY = (
    _Finding("money", 15, _UNSPENT),
    _Finding("money", -15, _UNSPENT),
    _Finding("overbid", 2.5, _OVERBID),
    _Finding("overbid", -2.5, _OVERBID),
    _Finding("fuel_per_city", 0.2, "It spent {} on fuel per city powered, and the winners {}."),
    _Finding("city_price", 1, "It paid {} Elektro for a city, and the winners {}."),
)


class Explanation(NamedTuple):
    """Why a bot lost, in the parts that a web page lays out."""

    summary: Section
    game: str | None
    """A game that shows the summary's first finding."""
    tables: list[Section]


def explanation(report: Report, watchable: Container[str] = ()) -> Explanation:
    """The whole comparison. Its game is one that is `watchable`, if any of those will do."""
    games = _examples(report)
    game = next((game for game in games if game in watchable), games[0] if games else None)
    return Explanation(_summary(report), game, [*winners(report), *endings(report)])


def losses(report: Report) -> Iterator[Section]:
    summary, game, _ = explanation(report)
    yield summary._replace(
        lines=[*summary.lines, *([f"For example, see game {game}."] if game else [])]
    )


def winners(report: Report) -> Iterator[Section]:
    if report.winners:
        cells = [[_LABELS[row.figure][0], *_means(row), _difference(row)] for row in report.winners]
        key = (
            f"Means over {counted(report.comparison.games, 'loss', 'losses')}. The rows down to "
            "unspent money are as the game ended. A difference that could be chance is left blank."
        )
        headers = ["Figure", "This bot", "Winners", "Difference"]
        yield Section("Compared with the winners", headers, cells, captions=[key])


def endings(report: Report) -> Iterator[Section]:
    if report.endings:
        cells = [
            [_ENDINGS[row.ended_by], f"{row.games:,}", f"{row.share:.0%}"] for row in report.endings
        ]
        key = "Whose network reached the size that ends the game."
        headers = ["Ended by", "Losses", "Share"]
        yield Section("Who ended the games that it lost", headers, cells, captions=[key])


def _summary(report: Report) -> Section:
    ((lost, forfeited, compared),), played = report.losses, report.bots[0].games
    if not lost:
        return Section("Why it lost", lines=["It has not lost a game."])
    lines = [f"It lost {lost:,} of its {counted(played, 'game')}."]
    if forfeited:
        lines[0] += f" It forfeited {forfeited:,} of those, which a stand-in played to the end."
    if not compared:
        if not report.has_replays:
            lines.append("A CSV has no moves, so it cannot be compared with the winners.")
        elif lost > forfeited:
            lines.append("No loss that it played to the end has a replay to study yet.")
        return Section("Why it lost", lines=lines)
    studied = counted(compared, "loss", "losses")
    if found := [finding.sentence.format(*_means(row)) for finding, row in _findings(report)]:
        lines.append(f"On average over {studied}, i{' '.join(found)[1:]}")
    elif report.comparison.deals < FEWEST_DEALS:
        lines.append(f"With {studied} to compare, it is too early to tell a weakness from chance.")
    else:
        lines.append(f"Over {studied}, no weakness stands out from chance.")
    ended = sum(row.games for row in report.endings if row.ended_by in ("bot", "bot_and_rival"))
    if report.comparison.deals >= FEWEST_DEALS and ended >= compared / 2:
        lines.append(f"In {ended:,} of the {compared:,}, it built up to the size that ends a game.")
    sampled = compared < lost - forfeited
    key = "The losses that are compared are a sample of those that it played to the end."
    return Section("Why it lost", lines=lines, captions=[key] * sampled)


def _findings(report: Report) -> Iterator[tuple[_Finding, AgainstWinners]]:
    """The largest clear difference in cities, in what powers them, and in money."""
    clear = {row.figure: row for row in report.winners if row.differs}
    for topic in _ABOUT_CITIES, _ABOUT_SUPPLY, _ABOUT_MONEY:
        largest = max(topic, key=lambda finding: _size(finding, clear))
        if _size(largest, clear) >= 1:
            yield largest, clear[largest.figure]


def _size(finding: _Finding, clear: Mapping[str, AgainstWinners]) -> float:
    row = clear.get(finding.figure)
    return (row.mean - row.winners_mean) / finding.least if row else 0


def _examples(report: Report) -> list[str]:
    first = next(_findings(report), None)
    return list(report.comparison.examples[first[0].figure]) if first else []


def _means(row: AgainstWinners) -> list[str]:
    places = _LABELS[row.figure][1]
    return [f"{mean:z.{places}f}" for mean in (row.mean, row.winners_mean)]


def _difference(row: AgainstWinners) -> str:
    """The difference of the means as they are shown, so that the row adds up."""
    own, theirs = map(float, _means(row))
    return f"{own - theirs:+z.{_LABELS[row.figure][1]}f}" if row.differs else ""
