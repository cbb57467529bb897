"""Finds the commit that a branch, a tag or an id names in a repository, and fetches it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from arena.bots.git import Git, GitError
from arena.inputs.errors import InputError, quoted, suggest
from arena.inputs.times import written

CLONE = "clone"
"""The name of the bare repository that holds the commit."""

_FETCH = ("fetch", "--quiet", "--keep", "--no-tags", "--update-shallow")
_HISTORY = ("+refs/heads/*:refs/fetched/heads/*", "+refs/tags/*:refs/fetched/tags/*")
_USUAL_ID_DIGITS = 7
"""From this length on, a hexadecimal name may well be meant as a commit's id."""


def fetch_commit(git: Git) -> str:
    """Fetch the commit, and return its whole id. Raises `GitError` or `InputError`."""
    listing = git.run(CLONE, "ls-remote", "--", git.source.url)
    refs = {name: id_ for id_, name in re.findall(r"^([0-9a-f]+)\t(.+)$", listing, re.MULTILINE)}
    if not refs:
        cause = f"the repository {quoted(git.source.shown)} is empty"
        raise InputError(cause, "Commit the bot, and push it there.")
    digits = len(next(iter(refs.values())))
    git.create(CLONE, "sha256" if digits == 64 else "sha1")
    wanted = _resolve(git, refs, digits)
    if git.source.before:
        return _last_before(git, wanted, git.source.before)
    if not _has(git, wanted):
        with suppress(GitError):
            git.run(CLONE, *_FETCH, "--depth=1", "--", git.source.url, wanted)
    if not _has(git, wanted):  # not every server sends a commit by its id, or without its history
        _fetch_history(git)
    if not _has(git, wanted):
        raise _unknown(git, refs)
    return git.run(CLONE, "rev-parse", f"{wanted}^{{commit}}").strip()


def _last_before(git: Git, tip: str, time: datetime) -> str:
    """Only the branch's own line counts: a side branch may have been merged after the time."""
    git.run(CLONE, *_FETCH, "--", git.source.url, tip)
    options = "--first-parent", "--max-count=1", f"--min-age={int(time.timestamp())}"
    if not (commit := git.run(CLONE, "rev-list", *options, tip).strip()):
        cause = f"the repository has no commit before {written(time)}"
        raise InputError(cause, "Give a later time.")
    return commit


def _resolve(git: Git, refs: Mapping[str, str], digits: int) -> str:
    """The id of the commit or tag that is named. Unlike git, this refuses an ambiguous name."""
    ref = "HEAD" if git.source.ref is None else git.source.ref
    is_id = re.fullmatch("[0-9a-fA-F]{4,}", ref) is not None
    if is_id and len(ref) == digits:
        return ref.lower()  # even if the author has given a branch that name
    if ref in refs:
        return refs[ref]
    names = (f"refs/{kind}{ref}" for kind in ("", "tags/", "heads/", "remotes/"))
    meanings = {name: refs[name] for name in names if name in refs}
    if is_id and (not meanings or len(ref) >= _USUAL_ID_DIGITS):
        _fetch_history(git)
        commits = git.run(CLONE, "rev-list", "--all").split()
        meanings |= {commit: commit for commit in commits if commit.startswith(ref.lower())}
    if not meanings:
        raise _unknown(git, refs)
    # After a tag that has a message, the listing gives its commit under the name with ^{}.
    if len({refs.get(f"{name}^{{}}", id_) for name, id_ in meanings.items()}) > 1:
        raise InputError(
            f"{quoted(git.source.shown)} could mean more than one commit",
            f"After '#', write one of: {', '.join(list(meanings)[:5])}.",
        )
    return next(iter(meanings.values()))


def _fetch_history(git: Git) -> None:
    git.run(CLONE, *_FETCH, "--", git.source.url, *_HISTORY)


def _has(git: Git, wanted: str) -> bool:
    with suppress(GitError):
        git.run(CLONE, "cat-file", "-e", f"{wanted}^{{commit}}")
        return True
    return False


def _unknown(git: Git, refs: Mapping[str, str]) -> InputError:
    ref, shown = git.source.ref, quoted(git.source.shown)
    found = (re.fullmatch(r"refs/(?:heads|tags)/([^^]{1,80})", name) for name in refs)
    names = dict.fromkeys(match[1] for match in found if match)
    choices = suggest(ref or "", names, "branches and tags") if names else ""
    if ref is None:
        return InputError(f"{shown} has no default branch", f"Name one after '#'. {choices}")
    return InputError(
        f"cannot fetch {shown}, as the repository has no branch, tag or commit {quoted(ref)}",
        f"Check that it has been pushed. {choices}",
    )
