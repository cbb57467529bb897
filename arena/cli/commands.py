"""The arguments and help of every subcommand."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

app = typer.Typer(
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

_Folder = Annotated[Path, Argument(metavar="DIR", help="A folder that 'arena run' wrote.")]


class Prior(StrEnum):
    NORMAL = "normal"
    NONE = "none"


class Layout(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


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


@app.command()
def run(
    league: Annotated[
        str, Argument(metavar="LEAGUE", help="A league file, or a shipped league such as 'demo'.")
    ],
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where results go. Default: results/<LEAGUE's stem>."),
    ] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, help="Games at a time. Default: one for each core.")
    ] = None,
    dry_run: Annotated[
        bool, Option("--dry-run", help="Count the games, and write nothing.")
    ] = False,
) -> None:
    """Play a league, or carry on with it, and show its standings."""
    from arena.cli import leagues

    leagues.run(league, out, jobs, dry_run=dry_run)


@app.command()
def standings(
    source: Annotated[
        Path, Argument(metavar="DIR|CSV", help="A results folder, or a table of game,bot,rank.")
    ],
    map_id: Annotated[
        str | None, Option("--map", metavar="M", help="Only games on this map.")
    ] = None,
    players: Annotated[
        int | None, Option(metavar="N", help="Only games of this many players.")
    ] = None,
    prior: Annotated[
        Prior, Option(case_sensitive=False, help="'none' gives plain maximum likelihood.")
    ] = Prior.NORMAL,
    pin: Annotated[
        str | None,
        Option(metavar="BOT=ELO", help="Fix one bot's rating. 'none' drops the league's own pin."),
    ] = None,
    bot: Annotated[
        str | None,
        Option(metavar="NAME", help="One bot's page, with how it plays and its worst games."),
    ] = None,
    table: Annotated[
        str | None,
        Option(
            metavar="T",
            help="Only this table: bots, by_players, by_map, head_to_head, openings, faults, time "
            "or not_admitted; with --bot also plants, fuel, cities or worst_games.",
        ),
    ] = None,
    layout: Annotated[Layout, Option("--format", case_sensitive=False)] = Layout.TABLE,
) -> None:
    """Rate the bots."""
    # Read when NumPy loads. On a busy machine, threads that wait for each other triple the time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from arena.cli import ratings

    ratings.show(
        source,
        map_id,
        players,
        prior=prior is Prior.NORMAL,
        pin=pin,
        bot=bot,
        table=table,
        layout=layout,
        timed=True,
    )


@app.command()
def export(folder: _Folder) -> None:
    """Print CSV with a row for each seat of each game."""
    from arena.cli import stored

    stored.export(folder)


@app.command()
def play(
    bots: Annotated[
        list[str],
        Argument(metavar="BOT", help="2 to 6 shipped bots, folders with a bot.yaml, or zips."),
    ],
    map_id: Annotated[
        str, Option("--map", metavar="M", help="A map that 'arena maps' lists, or a map file.")
    ] = "germany",
    variants: Annotated[
        list[str] | None,
        Option(
            "--variant",
            "--variants",
            metavar="V",
            help="transformer or first-game; may be repeated.",
        ),
    ] = None,
    regions: Annotated[
        str | None, Option(metavar="R,R,R", help="Draw the regions in play from among these.")
    ] = None,
    round_limit: Annotated[
        str | None, Option(metavar="N", help="The last round. Default: 50.")
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed gives the same game.")
    ] = None,
) -> None:
    """Play one game, narrated."""
    from arena.cli import single_game

    table = {
        "maps": ("--map", map_id),
        "variants": ("--variants", ",".join(variants or ())),
        "regions": ("--regions", regions),
        "round_limit": ("--round-limit", round_limit),
    }
    single_game.play(bots, seed, table)


@app.command()
def maps(
    map_id: Annotated[
        str | None, Argument(metavar="MAP", help="A map's name, or a map file. Default: list them.")
    ] = None,
    players: Annotated[str, Option(metavar="N", help="The table sizes to check it for.")] = "2-6",
    seed: Annotated[str, Option(metavar="S", help="Which generated map to show.")] = "1",
    as_yaml: Annotated[
        bool, Option("--yaml", help="Print it as a map file, to start from.")
    ] = False,
) -> None:
    """List the maps, or check and show one."""
    from arena.cli import maps

    maps.show(map_id, players, seed, as_yaml=as_yaml)


@app.command()
def replay(
    folder: _Folder,
    game: Annotated[
        str, Argument(metavar="GAME", help="A game's id or the start of it, or its number from 1.")
    ],
) -> None:
    """Narrate a stored game."""
    from arena.cli import stored

    stored.replay(folder, game)


@app.command()
def verify(folder: _Folder) -> None:
    """Run every stored game through the rules again."""
    from arena.cli import stored

    stored.verify(folder)
