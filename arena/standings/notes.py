"""What a reader of the standings should know about how the games were played, in sentences."""

from collections.abc import Iterator

from arena.inputs.text import counted
from arena.matches.conditions import Conditions, Enforcement, Launch, size
from arena.store import circumstances
from arena.store.circumstances import StoredRuling
from arena.store.reader import Results
from arena.store.row_counts import lost_games, missing_rows


def league_notes(results: Results, *, public: bool = False) -> tuple[str, ...]:
    """The `public` is not told the host's own errors, which can name its files."""
    return tuple(_notes(results, public))


def damage_warnings(results: Results) -> Iterator[str]:
    for missing in missing_rows(results.database):
        yield f"Warning: the results are damaged: {missing}. 'arena verify' says what to do."


def _notes(results: Results, public: bool) -> Iterator[str]:
    terms = results.conditions()
    yield from damage_warnings(results)
    yield from _enforced(results, terms) if terms else ()
    if timeouts := circumstances.timeouts_without_evidence(results):
        yield f"The host gave no evidence of overload, so timeouts stand ({timeouts:,})."
    for bot, count, reason in circumstances.unlaunched(results):
        yield f"{bot} forfeited {counted(count, 'game')} without being launched. {reason}."
    yield from _entries(results)
    clocks = results.conditions_by_stage()
    for stage, clock in clocks.items() if len(set(clocks.values())) > 1 else [("", terms)]:
        if clock is not None:
            yield (
                f"The clock was {clock.move:g} s a move, with {clock.bank:g} s in the bank, "
                f"{clock.startup:g} s to start and {clock.grace:g} s of grace"
                + (f", in the stage {stage}." if stage else ".")
            )
    if lost := lost_games(results.database):
        games = counted(lost, "stored game")
        yield f"A run found {games} missing. Any that the schedule still has are played again."
    if replayed := circumstances.played_again(results):
        yield f"Played again after a fault of the host, not of a bot: {counted(replayed, 'game')}."
    unplayed, reason = circumstances.left_unplayed(results)
    if unplayed and public:
        yield f"Left unplayed so far, after a fault of the host: {counted(unplayed, 'game')}."
    elif unplayed:
        yield f"Left unplayed: {counted(unplayed, 'game')}, since {reason}. Run the league again."
    ladder = results.summary().placing > 0
    yield from (_ruling(ruling, ladder=ladder) for ruling in circumstances.rulings(results))


def _entries(results: Results) -> Iterator[str]:
    summary, barred = results.summary(), results.disqualified()
    ranked = results.sources().keys() - summary.not_admitted.keys() - set(summary.unranked)
    if not (entered := {bot for bot in ranked if bot.casefold() not in barred}):
        return
    versions = circumstances.versions(results)
    playing = {bot for bot, counts in versions if counts}
    if idle := sorted(entered - playing):
        yield f"Entered, but in no game that counts so far: {', '.join(idle)}."
    if changed := sorted(playing & {bot for bot, counts in versions if not counts}):
        yield f"Also played in another version, whose games do not count: {', '.join(changed)}."


def _enforced(results: Results, terms: Conditions) -> Iterator[str]:
    """If every bot is a shipped one, it is of no interest how they were held in."""
    submitted = any(source.startswith(".") for source in results.sources().values())
    groups = circumstances.enforcements(results)
    for how, count in groups:
        subject = f"In {counted(count, 'game')}, bots" if len(groups) > 1 else "Bots"
        if how.launch == Launch.IN_PROCESS:
            yield f"{subject} played inside the referee if they could, with a clock but no limits."
        elif submitted:
            place = "in the sandbox" if how.sandbox else "without a sandbox"
            yield f"{subject} played {place}, each with {_limits(how, terms)}."
        if how.launch == Launch.REUSE:
            yield f"{subject} kept their processes between games, but never for one deal twice."


def _limits(how: Enforcement, terms: Conditions) -> str:
    each = " a process" if how.memory == "rlimit" else ""
    cores = counted(terms.cores, "core") if how.cores else "any cores"
    memory = "any memory" if how.memory == "none" else f"{size(terms.memory)} of memory{each}"
    processes = "any number of" if how.processes == "none" else terms.processes
    return f"{cores}, {memory} and {processes} processes"


def _ruling(ruling: StoredRuling, *, ladder: bool) -> str:
    bot = ruling.bot
    games = (
        f"{counted(ruling.games, 'game')} with a fault by {bot}" if bot else f"game {ruling.game}"
    )
    what = {
        "disqualify": f"disqualified {bot}",
        "reinstate": f"reinstated {bot}",
        "annul": f"annulled {games}{'' if ladder else ', to be played again'}",
        "restore": f"undid the annulment of {games}",
    }[ruling.kind]
    return f"On {ruling.day} the organiser {what}: {ruling.reason.rstrip('.')}."
