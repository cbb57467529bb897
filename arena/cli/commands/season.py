"""The subcommands with which an organiser runs a season for a class."""

from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import EntriesLayout, Late

app = Typer()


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
