"""Turns a BOT, as a user writes it, into a folder or a zip."""

from pathlib import Path

from arena.inputs.errors import InputError, Place, quoted, suggest
from arena.inputs.paths import existing_path
from arena.inputs.shipped import shipped_bots

MANIFEST = "bot.yaml"


def find_bot(reference: str, base: Path, place: Place | None = None) -> Path:
    """A shipped bot's folder, or else the folder or zip at this path from `base`."""
    shipped = shipped_bots()
    if reference in shipped:
        return shipped[reference]
    path = existing_path(reference, base)
    if path is None:
        if reference.casefold() in shipped:
            return shipped[reference.casefold()]
        cause = (
            f"there is no shipped bot {quoted(reference)}, and no folder or zip at "
            f"{base / reference}"
        )
        relative = " Paths are relative to this file." if place else ""
        raise InputError(cause, _advice(reference, base) + relative, place)
    if path.name == MANIFEST:
        return path.parent
    if not is_submission(path):
        raise InputError(
            f"{quoted(reference)} is not a folder or a zip",
            f"Give the folder that holds the bot's {MANIFEST}.",
            place,
        )
    return path


def is_submission(path: Path) -> bool:
    return path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip")


def is_shipped(source: Path) -> bool:
    return source in shipped_bots().values()


def _advice(reference: str, base: Path) -> str:
    if reference.startswith("-"):
        return "In a list, put a space after each dash."
    folder = existing_path(str(Path(reference).parent), base)
    manifests = [] if folder is None else sorted(folder.glob(f"*/{MANIFEST}"))
    nearby = [str(Path(reference).parent / manifest.parent.name) for manifest in manifests]
    return suggest(reference, [*nearby, *shipped_bots()], "bots here")
