"""The subcommands with which an organiser hosts a league on the web."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from arena.cli.commands.choices import AnyLeague, Cluster, Jobs, Out

app = Typer()


@app.command()
def serve(
    league: AnyLeague,
    out: Out = None,
    host: Annotated[str, Option(metavar="H", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, Option(metavar="P", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    jobs: Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Host a league on the web: sign-up, uploads, a ladder and finals."""
    from arena.cli import server

    server.serve(league, out, (host, port), jobs, cluster)


@app.command()
def token(
    league: AnyLeague,
    team: Annotated[str, Argument(metavar="TEAM", help="It is created if need be.")],
    admin: Annotated[bool, Option("--admin", help="Give it an organiser's rights.")] = False,
    link: Annotated[
        bool, Option("--link", help="Print a link that lets one person join, not a token.")
    ] = False,
    out: Out = None,
) -> None:
    """Print a new API token for a team of a served league."""
    from arena.cli import server

    server.token(league, team, out, admin=admin, link=link)


@app.command()
def backup(
    league: AnyLeague,
    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new folder for the copy.")],
    out: Out = None,
) -> None:
    """Copy a served league, even while it runs."""
    from arena.cli import server

    server.backup(league, folder, out)
