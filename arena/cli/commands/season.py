"""The subcommands with which an organiser runs a season for a class."""

from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import Dialect, Folder

app = Typer()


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
