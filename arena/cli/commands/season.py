"""The subcommands with which an organiser runs a season for a class."""

from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import Dialect, EntriesLayout, Folder, Jobs, Late, TextOrJson

app = Typer()


@app.command("import")
def import_(
    league: Annotated[str, Argument(metavar="LEAGUE", help="The league file.")],
    sources: Annotated[
        list[str],
        Argument(
            metavar="SOURCE...",
            help="A Moodle or Canvas download, or a folder of git clones or other submissions.",
        ),
    ],
    before: Annotated[
        str | None,
        Option(
            metavar="TIME",
            help="Take each clone's last commit before this time, and count a download as "
            "handed in by then.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Only show whose each submission is, and what has changed.")
    ] = False,
    late: Late = False,
    recheck: Annotated[
        bool, Option("--recheck", help="Check refused bots again, though they have not changed.")
    ] = False,
) -> None:
    """Check a whole class's bots, and enter those that have changed."""
    from arena.cli import class_import

    class_import.import_(league, sources, before, dry_run=dry_run, late=late, recheck=recheck)


@app.command()
def entries(
    league: Annotated[str, Argument(metavar="LEAGUE", help="A league file.")],
    layout: Annotated[EntriesLayout, Option("--format", case_sensitive=False)] = (
        EntriesLayout.TABLE
    ),
) -> None:
    """List every entry and version, with its time, source and status."""
    from arena.cli.entries import entries

    entries(league, layout)


@app.command()
def activate(
    league: Annotated[str, Argument(metavar="LEAGUE", help="A league file.")],
    version: Annotated[
        str, Argument(metavar="VERSION", help="An id from 'arena entries', or the start of it.")
    ],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="Default: the name that submitted it.")
    ] = None,
    late: Late = False,
) -> None:
    """Make an earlier version of an entry the one that plays."""
    from arena.cli import submit

    submit.activate(league, version, name, late=late)


@app.command()
def snapshot(
    folder: Folder,
    name: Annotated[str, Argument(metavar="NAME", help="Such as week1. The site shows it.")],
    replace: Annotated[
        bool, Option("--replace", help="Overwrite the snapshot of this name.")
    ] = False,
) -> None:
    """Keep today's standings for good, under a name."""
    from arena.cli import snapshot

    snapshot.snapshot(folder, name, replace=replace)


@app.command()
def gradebook(
    folder: Folder,
    dialect: Annotated[
        Dialect,
        Option(
            "--format",
            case_sensitive=False,
            help="'semicolons' is for a spreadsheet that writes 1,5 for 1.5, and 'plain' for "
            "scripts and uploads.",
        ),
    ] = Dialect.SPREADSHEET,
) -> None:
    """Print CSV with a row for each person on the roster, or else for each entry."""
    from arena.cli import gradebook

    gradebook.show(folder, {Dialect.SPREADSHEET: ",", Dialect.SEMICOLONS: ";"}.get(dialect))


@app.command()
def audit(
    folder: Folder,
    handout: Annotated[
        list[str] | None,
        Option(metavar="FOLDER", help="Code that you gave to everyone, which is no evidence."),
    ] = None,
    moves: Annotated[bool, Option(help="Whether to run the bots, to compare their moves.")] = True,
    pair: Annotated[
        tuple[str, str] | None,
        Option(metavar="A B", help="Also play extra, unrated games with and without each other."),
    ] = None,
    games: Annotated[int, Option(metavar="N", min=3, help="How many, for --pair.")] = 300,
    jobs: Jobs = None,
    layout: Annotated[TextOrJson, Option("--format", case_sensitive=False)] = TextOrJson.TEXT,
) -> None:
    """Look for evidence of copied bots and of collusion."""
    from arena.cli.audit import audit

    as_json = layout is TextOrJson.JSON
    audit(folder, handout or [], pair, games, jobs, moves=moves, as_json=as_json)
