"""Runs git on a stranger's repository, within limits of time and of disk space."""

import os
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic

from arena.bots.find import Repository
from arena.bots.listing import MAX_BYTES
from arena.host.janitor import kill_group
from arena.host.output import RECENT_BYTES, excerpt
from arena.inputs.errors import InputError, quoted

FETCH_SECONDS = 300

_SPARE_BYTES = 64 << 20
"""The disk space allowed for git's own records, beside the bot's files."""
_MAX_PRINTED_BYTES = 32 << 20
_POLL_SECONDS = 0.1

_SETTINGS = (
    "core.hooksPath=/dev/null",
    "fetch.recurseSubmodules=no",
    "gc.auto=0",
    "maintenance.auto=false",
)
# The user may have these set for another repository, as inside a git hook.
_UNSET = frozenset({
    "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_ATTR_SOURCE", "GIT_COMMON_DIR", "GIT_CONFIG",
    "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_OBJECT_DIRECTORY", "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
})  # fmt: skip


class GitError(Exception):
    """A command failed. The text is what it printed, as quoted lines to put after a message."""


class Git:
    """Runs the commands of one fetch, which share one time limit and keep their files in `folder`.

    The user's own settings still apply, since those hold the credentials.
    """

    def __init__(self, source: Repository, folder: Path, check: Callable[[], None]) -> None:
        """`check` is called while a command runs, and ends it by raising an error."""
        self.source, self.folder, self.check = source, folder, check
        self._deadline = monotonic() + FETCH_SECONDS

    def create(self, name: str, object_format: str = "sha1") -> None:
        """Make an empty bare repository, for later commands to work in."""
        self.run(name, "init", "--bare", "--template=", f"--object-format={object_format}")

    def run(self, repository: str, *arguments: str, stdin: bytes = b"") -> str:
        """Run git, and return its stdout. Raises `GitError`, or `InputError` at a limit."""
        given, printed, errors = (self.folder / name for name in ("stdin", "stdout", "stderr"))
        given.write_bytes(stdin)
        settings = [word for setting in _SETTINGS for word in ("-c", setting)]
        with given.open("rb") as first, printed.open("wb") as second, errors.open("wb") as third:
            most = _bytes_in(self.folder) + MAX_BYTES + _SPARE_BYTES
            process = subprocess.Popen(
                ["git", *settings, *arguments],
                stdin=first,
                stdout=second,
                stderr=third,
                cwd=self.folder,
                env=_variables(self.folder / repository),
                # ssh keeps the terminal, to ask for a passphrase, and ends when git does.
                start_new_session=not self.source.over_ssh,
            )
        try:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(_POLL_SECONDS)
                self._check_limits(most, printed.stat().st_size + errors.stat().st_size)
        finally:
            if process.returncode is None:
                kill_group(process.pid)
                process.terminate()
                process.wait()
        if process.returncode != 0:
            raise GitError(excerpt(errors.read_bytes()[-RECENT_BYTES:].decode(errors="replace")))
        return os.fsdecode(printed.read_bytes())

    def too_large(self) -> InputError:
        return InputError(
            f"{quoted(self.source.shown)} is over the limit of {MAX_BYTES >> 30} GiB, or lists "
            "too many files",
            "Give the bot a repository of its own, without build products. If it is the history "
            "that is large, name a branch, a tag or a commit's whole id after '#'.",
        )

    def _check_limits(self, most: int, printed: int) -> None:
        self.check()
        if printed > _MAX_PRINTED_BYTES or _bytes_in(self.folder) > most:
            raise self.too_large()
        if monotonic() > self._deadline:
            cause = f"{quoted(self.source.shown)} did not arrive within {FETCH_SECONDS} s"
            raise InputError(cause, "Try again, or submit a zip.")


def _variables(repository: Path) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _UNSET} | {
        "GIT_DIR": str(repository),
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_ALLOW_PROTOCOL": "http:https:ssh:git:file",
        # A local repository that is a partial clone would run its own commands to fetch the rest.
        "GIT_NO_LAZY_FETCH": "1",
        # A few bytes of a pack can stand for a file of any size, which git expands in memory.
        "GIT_ALLOC_LIMIT": str(MAX_BYTES + _SPARE_BYTES),
    }


def _bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # git renames its files as it finishes them
                total += os.lstat(f"{parent}/{name}").st_size
    return total
