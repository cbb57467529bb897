"""The subcommands with which an organiser runs a season for a class."""

from typer import Typer

app = Typer()
