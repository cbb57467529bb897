"""Looks over the files of a submission, and of the archives inside it, before any is copied."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from arena.bots.archives import CLUTTER, VENV_FILE, SourceFile, source_files
from arena.bots.find import MANIFEST
from arena.inputs.errors import InputError, Location, quoted
from arena.inputs.paths import RESULTS_FILE

MAX_BYTES = 1 << 30
MAX_FILES = 50_000
MAX_DEPTH = 100
MAX_ARCHIVES = 10
"""How many archives inside a submission are opened, however they are nested."""

Files = dict[PurePosixPath, SourceFile]


class Lister:
    """Lists files, which can be opened until `stack` closes. All that it lists shares one limit."""

    def __init__(self, source: Path, stack: ExitStack, check: Callable[[], None]) -> None:
        self.source, self._stack, self._check = source, stack, check
        self._count = self._size = self._archives = 0

    def files(self, skip: frozenset[str] = frozenset()) -> Files:
        """The source's own files. `skip` names top-level folders."""
        return self._list(self.source, skip, PurePosixPath())

    def inside(self, name: PurePosixPath, archive: SourceFile) -> Files:
        """The files of an archive that has been listed, as if it were a folder of that name."""
        self._archives += 1
        if self._archives > MAX_ARCHIVES:
            cause = f"there are over {MAX_ARCHIVES} archives inside this"
            fix = "Pack one bot's folder alone. For a whole class, use 'arena import'."
            raise InputError(cause, fix, Location(self.source))
        if archive.open is None or (file := archive.open()) is None:
            return {}
        folder = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-"))
        with file, (copy := Path(folder, "archive")).open("wb") as written:
            shutil.copyfileobj(file, written)
        return self._list(copy, frozenset(), name)

    def _list(self, holder: Path, skip: frozenset[str], prefix: PurePosixPath) -> Files:
        listed, shown = {}, self.source / prefix
        with ExitStack() as opened:
            for source_file in opened.enter_context(source_files(holder, skip, shown)):
                name = source_file.name.replace("\\", "/")
                path = PurePosixPath(name)
                self._add(source_file, len(prefix.parts) + len(path.parts))
                if path.is_absolute() or ".." in path.parts or name[1:3] == ":/":
                    raise escape_error(shown, source_file.name)
                is_clutter = any(map(CLUTTER.fullmatch, path.parts))
                if (source_file.open or source_file.link) and not is_clutter:
                    listed[prefix / path] = source_file
            self._stack.enter_context(opened.pop_all())
        foreign = {path.parent for path in listed if path.name in (RESULTS_FILE, VENV_FILE)}
        foreign -= {path.parent for path in listed if path.name == MANIFEST}
        return {path: file for path, file in listed.items() if foreign.isdisjoint(path.parents)}

    def _add(self, source_file: SourceFile, depth: int) -> None:
        self._check()
        self._count += 1
        self._size += abs(source_file.size)
        if self._count > MAX_FILES or self._size > MAX_BYTES or depth > MAX_DEPTH:
            raise InputError(
                f"the bot is over the limit of {MAX_FILES:,} files, {MAX_BYTES >> 30} GiB or "
                f"{MAX_DEPTH} nested folders",
                "Give the bot a folder of its own, without build products.",
                Location(self.source),
            )


def escape_error(source: Path, name: str) -> InputError:
    return InputError(
        f"the bot holds {quoted(name)}, which lies or leads outside its folder",
        "Put a real copy of that file inside the folder.",
        Location(source),
    )
