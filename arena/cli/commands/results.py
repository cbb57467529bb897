"""The subcommands that read results."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import (
    ExportLayout,
    Folder,
    GameName,
    HtmlOption,
    Layout,
    Prior,
    TextOrJson,
)
from arena.inputs.errors import InputError

app = Typer()

_MapFilter = Annotated[str | None, Option("--map", metavar="M", help="Only games on this map.")]
_PlayersFilter = Annotated[int | None, Option(metavar="N", help="Only games of this many players.")]
_StageFilter = Annotated[
    str | None, Option("--stage", metavar="NAME", help="Only the games of this stage.")
]


@app.command()
def standings(
    source: Annotated[
        Path, Argument(metavar="DIR|CSV", help="A results folder, or a table of game,bot,rank.")
    ],
    map_id: _MapFilter = None,
    players: _PlayersFilter = None,
    stage: _StageFilter = None,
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
            help="Only this table: bots, stages, by_players, by_map, head_to_head, openings, "
            "faults, time or not_admitted; with --bot also plants, fuel, cities or worst_games.",
        ),
    ] = None,
    layout: Annotated[Layout, Option("--format", case_sensitive=False)] = Layout.TABLE,
    at: Annotated[
        str | None, Option(metavar="NAME", help="The standings that 'arena snapshot' kept.")
    ] = None,
) -> None:
    """Rate the bots."""
    from arena.cli.standings import show, show_snapshot

    if at is not None:
        if prior is Prior.NONE or {map_id, players, stage, pin, bot} != {None}:
            cause = "a snapshot keeps its tables as they were, and cannot be rated again"
            raise InputError(cause, "With --at, give only --table and --format.")
        show_snapshot(source, at, table, layout)
        return
    show(
        source,
        map_id,
        players,
        prior=prior is Prior.NORMAL,
        pin=pin,
        bot=bot,
        table=table,
        stage=stage,
        layout=layout,
    )


@app.command()
def export(
    folder: Folder,
    layout: Annotated[ExportLayout, Option("--format", case_sensitive=False)] = ExportLayout.CSV,
    bots: Annotated[
        list[str] | None,
        Option("--bot", metavar="NAME", help="Only this bot's games. Repeat it for bots that met."),
    ] = None,
    map_id: _MapFilter = None,
    players: _PlayersFilter = None,
    stage: _StageFilter = None,
    skip_open_deals: Annotated[
        bool,
        Option("--skip-open-deals", help="Leave out the deals that still have games to play."),
    ] = False,
) -> None:
    """Print CSV with a row for each seat of each game, or whole games as lines of JSON."""
    from arena.cli import export

    chosen = export.Filters(tuple(bots or ()), map_id, players, stage, skip_open_deals)
    export.export(folder, chosen, whole_games=layout is ExportLayout.JSONL)


@app.command()
def replay(
    folder: Folder,
    game: GameName,
    move: Annotated[
        int | None,
        Option(metavar="N", help="Show the position after this move. 0 is the opening position."),
    ] = None,
    html: HtmlOption = None,
    layout: Annotated[
        TextOrJson,
        Option("--format", case_sensitive=False, help="'json' prints the position, or the game."),
    ] = TextOrJson.TEXT,
) -> None:
    """Narrate a stored game, show one of its positions, or write it as a web page."""
    from arena.cli import replay

    replay.replay(folder, game, move, html, as_json=layout is TextOrJson.JSON)


@app.command()
def site(
    folder: Folder,
    out: Annotated[Path, Option(metavar="SITE", help="The folder for the public pages.")],
    replays: Annotated[
        int, Option(metavar="N", min=0, help="Include at most this many replays.")
    ] = 1000,
    replay_mb: Annotated[
        float, Option(metavar="MB", min=0, help="Include at most this many megabytes of them.")
    ] = 150,
    private: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Also write a zip for each bot: results, logs and faults."),
    ] = None,
) -> None:
    """Write web pages: standings, a page for each bot, and replays."""
    from arena.cli import site

    site.site(folder, out, replays, replay_mb, private)


@app.command()
def verify(folder: Folder) -> None:
    """Run every stored game through the rules again."""
    from arena.cli import verify

    verify.verify(folder)


@app.command()
def logs(
    folder: Folder,
    game: GameName,
    bot: Annotated[str | None, Option(metavar="NAME", help="Only this bot's.")] = None,
) -> None:
    """Show what the bots printed in a stored game."""
    from arena.cli import debug

    debug.logs(folder, game, bot)
