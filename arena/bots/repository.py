"""Fetches a bot from a git repository: exactly the files of one commit.

Nothing is checked out, so no hook, filter or submodule of the repository's runs.
"""

import re
import shutil
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from arena.bots.commits import CLONE, fetch_commit
from arena.bots.find import MANIFEST, Repository
from arena.bots.git import Git, GitError
from arena.bots.lfs import replace_pointers
from arena.bots.listing import MAX_BYTES, MAX_FILES
from arena.bots.snapshot import freeze
from arena.host.janitor import delete
from arena.inputs.errors import InputError, quoted

# The clone's own attributes override those of the commit, and any that the user has set.
_UNCHANGED = "* -export-ignore -export-subst -text -eol -ident -filter -working-tree-encoding\n"
_LISTED = re.compile(r"[0-7]+ (?P<kind>\w+) \w+ +(?P<size>\S+)\t(?P<path>[^\0]*)\0")


def fetch(
    source: Repository,
    target: Path,
    check: Callable[[], None],
    assumed: Callable[[str], None] | None = None,
) -> str:
    """Put the bot's files in the new folder `target`, and return the id of their commit.

    It works in a folder beside `target`, and calls `check` as it goes.
    """
    if shutil.which("git") is None:
        raise InputError("git is not installed", "Install it, or submit a folder or a zip.")
    git = Git(source, target.with_suffix(".fetching").absolute(), check)
    git.folder.mkdir()
    try:
        commit = fetch_commit(git)
        _copy_files(git, commit, target, assumed)
        replace_pointers(git, target)
    except GitError as error:
        fix = f"Check the address, and that you may read it.{error}"
        raise InputError(f"cannot fetch {quoted(source.shown)}", fix) from None
    finally:
        delete(git.folder)
    return commit


def _copy_files(git: Git, commit: str, target: Path, assumed: Callable[[str], None] | None) -> None:
    listed = _LISTED.findall(git.run(CLONE, "ls-tree", "-r", "-t", "-l", "-z", commit))
    if not listed:
        cause = f"the commit of {quoted(git.source.shown)} has no files"
        raise InputError(cause, f"Commit the bot, with its {MANIFEST}.")
    sizes = (int(size) for _, size, _ in listed if size.isdecimal())
    if len(listed) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise git.too_large()
    (git.folder / CLONE / "info").mkdir(exist_ok=True)
    (git.folder / CLONE / "info/attributes").write_text(_UNCHANGED)
    archive = git.folder / "bot.tar"
    git.run(CLONE, "archive", "--format=tar", f"--output={archive}", commit)
    inner = freeze(archive, target, git.check, assumed)
    archive.unlink()
    for kind, _, path in listed:
        if kind == "commit" and PurePosixPath(path).is_relative_to(inner):
            raise InputError(
                f"{quoted(path)} in {quoted(git.source.shown)} is a submodule, and submodules are "
                "not fetched",
                "Commit its files to the repository itself, or submit a folder or a zip made from "
                "'git clone --recurse-submodules'.",
            )
