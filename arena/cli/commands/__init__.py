"""The arguments and help of every subcommand, in the order in which `--help` lists them."""

from typing import Annotated

import typer
from typer import Option

from arena.cli.commands import authoring, organising, playing, results, season, serving, vectors

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"powergrid-arena {version('powergrid-arena')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Run tournaments between Power Grid bots. To begin: arena run demo"""


for _commands in (organising, serving, season, results, playing, authoring, vectors):
    app.add_typer(_commands.app)
