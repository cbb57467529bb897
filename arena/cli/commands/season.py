"""The subcommands with which an organiser runs a season for a class."""

from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import Late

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
        Option(metavar="TIME", help="Take each clone's last commit before this time."),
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
