"""The subcommands with which an organiser runs a season for a class."""

from typing import Annotated

from typer import Option, Typer

from arena.cli.commands.choices import Folder, Jobs, VerdictLayout

app = Typer()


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
    layout: Annotated[VerdictLayout, Option("--format", case_sensitive=False)] = VerdictLayout.TEXT,
) -> None:
    """Look for evidence of copied bots and of collusion."""
    from arena.cli.audit import audit

    as_json = layout is VerdictLayout.JSON
    audit(folder, handout or [], pair, games, jobs, moves=moves, as_json=as_json)
