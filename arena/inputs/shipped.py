"""The bots, leagues and protocol file that come with the arena."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped_bots() -> dict[str, Path]:
    """Each shipped bot's folder, by name."""
    manifests = sorted(_folder("sample_bots").glob("*/bot.yaml"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


def starter_kits() -> dict[str, Path]:
    """The shipped bots that are there to be copied, by language."""
    return {name: bot for name, bot in shipped_bots().items() if (bot / "README.md").is_file()}


def opponents() -> dict[str, Path]:
    """The shipped bots that are not starter kits, by name. They need no toolchain."""
    kits = starter_kits()
    return {name: bot for name, bot in shipped_bots().items() if name not in kits}


def shipped_leagues() -> dict[str, Path]:
    """Each shipped league's file, by name."""
    return {file.stem: file for file in sorted(_folder("leagues").glob("*.yaml"))}


def protocol_file() -> Path:
    return _folder("protos") / "powergrid/v1/bot.proto"


def _folder(name: str) -> Path:
    """A shipped folder, which is inside the package in a wheel and beside it in a checkout."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
