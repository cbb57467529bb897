"""Writes a new bot from a starter kit."""

import json
import re
import shutil
import tempfile
from pathlib import Path

from arena.bots.archives import CLUTTER
from arena.bots.find import MANIFEST, source_name
from arena.bots.snapshot import freeze
from arena.inputs.errors import InputError, Location, quoted, suggest
from arena.inputs.shipped import starter_kits
from arena.inputs.text import slug

_ALIASES = {"py": "python", "ts": "typescript", "golang": "go", "rs": "rust", "c++": "cpp"}


def write_starter_bot(folder: Path, language: str) -> str:
    """Copy the kit of a language into a new or empty folder, and return the kit's name."""
    kits, language = starter_kits(), _ALIASES.get(slug(language), slug(language))
    if language not in kits:
        advice = suggest(language, kits, "kits")
        other = "Any other language can play with 'protocol: stdio': see docs/protocol.md."
        raise InputError(f"there is no starter kit for {quoted(language)}", f"{advice} {other}")
    try:
        if folder.exists() and not all(CLUTTER.fullmatch(path.name) for path in folder.iterdir()):
            raise InputError("this folder is not empty", "Name a new one.", Location(folder))
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as temporary:
            freeze(kits[language], copy := Path(temporary, "kit"))
            name = source_name(folder)[:100] or "bot"
            plain = re.fullmatch(r"[A-Za-z][\w.-]*", name)
            line = f"name: {name if plain else json.dumps(name, ensure_ascii=False)}"
            manifest = re.sub("(?m)^name: .*", lambda _: line, (copy / MANIFEST).read_text())
            (copy / MANIFEST).write_text(manifest, encoding="utf-8")
            for file in filter(Path.is_file, copy.rglob("*")):
                (folder / file.relative_to(copy)).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, folder / file.relative_to(copy))
    except OSError as error:
        cause = f"cannot write a bot here ({error.strerror})"
        raise InputError(cause, "Name another folder.", Location(folder)) from None
    return language
