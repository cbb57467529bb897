"""Fetches a bot from a git repository, as a tar of one commit."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from arena.bots.freeze import MAX_BYTES
from arena.bots.output import excerpt
from arena.inputs.errors import InputError, quoted

FETCH_SECONDS = 300

_URL = re.compile(
    r"(?P<url>(?:(?:https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:)[^#]+)(?:#(?P<ref>.+))?"
)


def is_repository(reference: str) -> bool:
    return _URL.fullmatch(reference) is not None


def repository_name(reference: str) -> str:
    return re.split("[/:]", reference.partition("#")[0].rstrip("/"))[-1].removesuffix(".git")


def fetch(reference: str, folder: Path) -> Path:
    """`reference` is a URL, with `#` and a branch, tag or commit if not the default branch.

    Nothing is checked out, so no hook, filter or submodule of the repository's runs.
    """
    match = _URL.fullmatch(reference)
    assert match is not None
    if shutil.which("git") is None:
        raise InputError("git is not installed", "Install it, or submit a folder or a zip.")
    archive = folder / "bot.tar"
    for arguments in (
        ["init", "--quiet", "--bare"],
        ["fetch", "--quiet", "--depth=1", "--keep", "--", match["url"], match["ref"] or "HEAD"],
        ["archive", f"--output={archive}", "FETCH_HEAD"],
    ):
        _git(reference, folder / "git", arguments)
    return archive


def _git(reference: str, repository: Path, arguments: list[str]) -> None:
    blocks = (MAX_BYTES + (64 << 20)) // 512
    capped = ["/bin/sh", "-c", f'ulimit -f {blocks}; exec "$@"', "sh"]
    variables = {"GIT_TERMINAL_PROMPT": "0", "GIT_ALLOW_PROTOCOL": "http:https:ssh:git:file"}
    try:
        done = subprocess.run(
            [*capped, "git", f"--git-dir={repository}", *arguments],
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=FETCH_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        cause = f"{quoted(reference)} did not arrive within {FETCH_SECONDS} s"
        raise InputError(cause, "Try again, or submit a zip.") from None
    if done.returncode != 0:
        raise InputError(
            f"cannot fetch {quoted(reference)}",
            f"Check the address, that you may read it, and that it is under {MAX_BYTES >> 30} GiB."
            + excerpt(done.stderr.decode(errors="replace")),
        )
