"""The subcommands with which an organiser runs a season for a class."""

from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import Folder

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
