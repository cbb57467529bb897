"""The bots and leagues that come with the arena."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped_bots() -> dict[str, Path]:
    """Each shipped bot's folder, by name."""
    manifests = sorted(_folder("sample_bots").glob("*/bot.yaml"))
    return {manifest.parent.name: manifest.parent for manifest in manifests}


def shipped_leagues() -> dict[str, Path]:
    """Each shipped league's file, by name."""
    return {file.stem: file for file in sorted(_folder("leagues").glob("*.yaml"))}


def _folder(name: str) -> Path:
    """A wheel holds these folders inside the package; a checkout holds them beside it."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name
