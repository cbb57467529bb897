"""The subcommands that read results."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import Folder, GameName, Layout, Prior

app = Typer()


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
def export(folder: Folder) -> None:
    """Print CSV with a row for each seat of each game."""
    from arena.cli import stored

    stored.export(folder)


@app.command()
def replay(folder: Folder, game: GameName) -> None:
    """Narrate a stored game."""
    from arena.cli import stored

    stored.replay(folder, game)


@app.command()
def verify(folder: Folder) -> None:
    """Run every stored game through the rules again."""
    from arena.cli import stored

    stored.verify(folder)


@app.command()
def logs(
    folder: Folder,
    game: GameName,
    bot: Annotated[str | None, Option(metavar="NAME", help="Only this bot's.")] = None,
) -> None:
    """Show what the bots printed in a stored game."""
    from arena.cli import debugging

    debugging.logs(folder, game, bot)
