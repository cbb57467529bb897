"""What `arena submit` takes from git is exactly the files of one commit, or it is refused."""

import hashlib
import os
import shutil
from itertools import count
from pathlib import Path

import pytest

from arena.bots.find import find_repository
from arena.bots.repository import fetch
from arena.bots.snapshot import snapshot
from arena.cli.submit import submit
from arena.inputs.errors import InputError
from arena.league.files.record import read_record
from tests.cli.repositories import MANIFEST, commit, git, oid, pointer, serving

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")
needs_lfs = pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")

WEIGHTS = bytes(range(256)) * 20
TRACKED = {".gitattributes": b"*.bin filter=lfs -text\n"}


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """The file of the organiser's own git settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "cup.yaml").write_text("bots: greedy\nplayers: 2\nisolation: none")
    return tmp_path / "gitconfig"


@pytest.fixture
def repo(tmp_path):
    return tmp_path / "repo"


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as opened:
        yield opened


@pytest.fixture
def fetched(tmp_path):
    """Gives the folder that a reference arrives as."""
    numbers = count()

    def arrive(reference):
        target = tmp_path / f"fetched{next(numbers)}"
        fetch(find_repository(reference), target, lambda: None)
        return target

    return arrive


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def refusal(reference):
    with pytest.raises(InputError) as raised:
        submit("cup.yaml", reference, None, None, replace=False, late=False)
    assert {path.name for path in Path().glob("cup.entries/*")} <= {"record.jsonl"}
    assert all(row.verdict == "refused" for row in read_record(Path("cup.yaml")))
    return str(raised.value)


def test_no_attribute_or_setting_changes_a_file_or_runs_a_command(
    repo, fetched, settings, tmp_path, monkeypatch
):
    files = MANIFEST | {
        ".gitattributes": b"data export-ignore\nstamp export-subst ident\n*.txt text eol=crlf\n"
        b"secret filter=spy\nwide working-tree-encoding=UTF-16\n",
        "data/.gitattributes": b"* export-ignore\n",
        "data/book": b"openings\n",
        "stamp": b"$Format:%H$ $Id$\n",
        "caf\u00e9\n.txt": b"one\ntwo\n",
        "secret": b"plain\n",
        "wide": b"narrow\n",
        "mixed": b"one\r\ntwo\n",
    }
    commit(repo, files)
    (repo / "link").symlink_to("data/book")
    commit(repo, {})
    spy = tmp_path / "hooks/reference-transaction"
    spy.parent.mkdir()
    spy.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    spy.chmod(0o755)
    for key in ("uploadpack.packObjectsHook", "core.fsmonitor", "filter.spy.smudge"):
        git(repo, "config", key, spy)
    (tmp_path / "attributes").write_text("mixed export-ignore\n")
    settings.write_text(
        f"[core]\nautocrlf=true\nattributesFile={tmp_path}/attributes\nhooksPath={spy.parent}\n"
        f'[init]\ntemplateDir={tmp_path}/hooks\n[filter "spy"]\nsmudge={spy}\n'
        "[safe]\nbareRepository=explicit\n"
    )
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"):
        monkeypatch.setenv(name, "elsewhere")
    monkeypatch.setenv("GIT_DEFAULT_HASH", "sha256")
    short = git(repo, "rev-parse", "--short", "HEAD")
    as_folder = snapshot(repo, tmp_path / "as folder").version
    for number, reference in enumerate((repo.as_uri(), f"repo#{short}")):
        arrived = fetched(reference)
        assert files_in(arrived) == files | {"link": b"openings\n"}
        assert snapshot(arrived, tmp_path / f"copy{number}").version == as_folder
    assert not (tmp_path / "ran").exists()


@pytest.mark.slow
@pytest.mark.parametrize(("hashes", "protocol"), [("sha1", 2), ("sha1", 0), ("sha256", 2)])
def test_a_branch_a_tag_or_an_id_names_a_commit(repo, fetched, server, hashes, protocol):
    server.version = protocol  # under 0, a server sends only what a branch or tag names
    old = commit(repo, MANIFEST | {"n": b"old"}, f"--object-format={hashes}")
    commit(repo, {"n": b"tagged"})
    git(repo, "tag", "--message=Done", "final")
    git(repo, "branch", "final")  # both mean one commit
    commit(repo, {"n": b"new"})
    git(repo, "branch", old)
    refs = {"": b"new", "#final": b"tagged", f"#{old}": b"old", f"#{old[:7].upper()}": b"old"}
    for ref, content in refs.items():
        assert (fetched(f"{server.url}/repo{ref}") / "n").read_bytes() == content


def test_a_local_repository_may_be_bare_or_have_a_hash_in_its_name(tmp_path, fetched):
    repo = tmp_path / "c# 100%41"
    commit(repo, MANIFEST | {"n": b"tagged"})
    git(repo, "tag", "try#1")
    commit(repo, {"n": b"new"})
    git(tmp_path, "clone", "--bare", repo, "bare.git")
    git(repo, "worktree", "add", "../linked")
    for reference, name, content in (
        (f"{repo.name}#try#1", repo.name, b"tagged"),
        (f"{repo.name}/.git", repo.name, b"new"),
        ("bare.git/", "bare", b"new"),
        ("linked#try#1", "linked", b"tagged"),
    ):
        assert find_repository(reference).name == name
        assert (fetched(reference) / "n").read_bytes() == content
    (tmp_path / "linked#2").mkdir()
    assert [find_repository(folder) for folder in (repo.name, "linked#2")] == [None, None]
    assert "'linked#2' is not a git repository" in refusal("linked#2#main")


def test_an_unknown_or_ambiguous_ref_is_refused_with_the_choices(repo, fetched, server):
    first = commit(repo, MANIFEST | {"n": b"tag"})
    git(repo, "tag", "final")
    commit(repo, {"n": b"branch"})
    git(repo, "branch", "final")
    git(repo, "branch", first[:7])
    assert "no branch, tag or commit 'mian'" in (said := refusal("repo#mian"))
    assert "Did you mean 'main'?" in said
    for ref in ("", "0" * 12, "0" * 40, "main:refs/heads/main", "--all"):
        assert f"no branch, tag or commit '{ref}'" in refusal(f"repo#{ref}")
    assert "one of: refs/tags/final, refs/heads/final." in refusal("repo#final")
    assert f"one of: refs/heads/{first[:7]}, {first}." in refusal(f"repo#{first[:7]}")
    assert (fetched("repo#refs/heads/final") / "n").read_bytes() == b"branch"
    assert "Check the address" in refusal(f"{server.url}/nothing")
    git(repo, "symbolic-ref", "HEAD", "refs/heads/master")
    assert "has no default branch. Name one after '#'" in refusal(repo.as_uri())


def test_a_short_id_of_two_commits_is_refused(repo):
    commit(repo, MANIFEST)
    head = f"tree {git(repo, 'write-tree')}\nauthor A <> 0 +0000\ncommitter A <> 0 +0000\n\n"
    seen = {}
    for number in count():
        text = f"{head}{number}".encode()
        short = hashlib.sha1(b"commit %d\0%s" % (len(text), text)).hexdigest()[:4]
        if seen.setdefault(short, text) != text:
            break
    ids = [git(repo, "hash-object", "-wtcommit", "--stdin", stdin=t) for t in (text, seen[short])]
    git(repo, "branch", "one", ids[0])
    git(repo, "branch", "two", ids[1])
    said = refusal(f"repo#{short}")
    assert ("more than one commit" in said, ids[0] in said, ids[1] in said) == (True, True, True)


def test_an_empty_repository_or_commit_is_refused(repo, tmp_path):
    git(tmp_path, "init", "--bare", "new.git")
    assert "the repository 'new.git' is empty" in refusal("new.git")
    commit(repo, {})
    assert "has no files" in refusal("repo#main")


def test_only_the_bots_own_folder_must_be_whole(repo, fetched):
    other = commit(repo, {"bot/bot.yaml": MANIFEST["bot.yaml"], "talk.bin": pointer(WEIGHTS)})
    git(repo, "update-index", "--add", "--cacheinfo", f"160000,{other},notes")
    commit(repo, {})
    assert files_in(fetched("repo#main")) == MANIFEST
    git(repo, "update-index", "--add", "--cacheinfo", f"160000,{other},bot/engine")
    commit(repo, {})
    assert "'bot/engine' in 'repo#main' is a submodule" in refusal("repo#main")


def test_a_link_that_leads_outside_is_refused(repo):
    commit(repo, MANIFEST)
    (repo / "key").symlink_to("../cup.yaml")
    commit(repo, {})
    assert refusal("repo#main").startswith("repo: the bot holds 'key'")


@needs_lfs
@pytest.mark.parametrize("hashes", ["sha1", "sha256"])
def test_lfs_files_arrive_from_the_repositorys_own_server_alone(
    repo, fetched, server, settings, tmp_path, hashes
):
    settings.write_text(f"[lfs]\nfetchexclude=*\nfetchinclude=none\nstorage={tmp_path}/mine\n")
    script = b"#!/bin/sh\r\n"
    server.large_files = {oid(WEIGHTS): WEIGHTS, oid(script): script}
    with serving(tmp_path) as elsewhere:
        lfsconfig = f"[lfs]\nurl={elsewhere.url}/repo/info/lfs\n".encode()
        plain = MANIFEST | TRACKED | {".lfsconfig": lfsconfig}
        large = {"a.bin": WEIGHTS, "deep/b.bin": WEIGHTS, "run.bin": script, "empty.bin": b""}
        pointers = {name: pointer(content) for name, content in large.items()}
        commit(repo, plain | pointers, f"--object-format={hashes}")
        assert files_in(fetched(f"{server.url}/repo")) == plain | large
    assert elsewhere.asked == []
    assert not (tmp_path / "mine").exists()


@needs_lfs
def test_lfs_files_arrive_from_a_local_repository(tmp_path, fetched, server):
    repo = tmp_path / "c# 100%41"
    commit(repo, MANIFEST | TRACKED | {".lfsconfig": f"[lfs]\nurl={server.url}\n".encode()})
    commit(repo, {"a.bin": f"{git(repo, 'lfs', 'clean', stdin=WEIGHTS)}\n".encode()})
    assert (fetched(f"{repo.name}#main") / "a.bin").read_bytes() == WEIGHTS
    (stored,) = (repo / ".git/lfs/objects").glob("*/*/*")
    stored.write_bytes(WEIGHTS[::-1])
    assert "did not supply 'a.bin'" in refusal(f"{repo.name}#main")
    assert server.asked == []


@needs_lfs
def test_an_lfs_file_that_is_not_on_the_server_is_named(repo, server):
    commit(repo, MANIFEST | TRACKED | {"a.bin": pointer(WEIGHTS), "b.bin": pointer(b"lost")})
    server.large_files = {oid(WEIGHTS): WEIGHTS}
    said = refusal(f"{server.url}/repo")
    assert "did not supply 'b.bin'. The author should run 'git lfs push --all" in said


def test_lfs_files_are_refused_without_git_lfs_or_with_an_extension(
    repo, server, tmp_path, monkeypatch
):
    commit(repo, MANIFEST | TRACKED | {"a.bin": pointer(WEIGHTS)})
    git(repo, "tag", "plain")
    extended = pointer(WEIGHTS).replace(b"oid", f"ext-0-zip sha256:{'0' * 64}\noid".encode())
    commit(repo, {"a.bin": extended})
    assert "a Git LFS extension, which is never run here, stored 'a.bin'" in refusal("repo#main")
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    said = refusal(f"{server.url}/repo#plain")
    assert "Git LFS keeps 'a.bin', and git-lfs is not installed" in said


@pytest.mark.parametrize("address", ["ssh://git@127.0.0.1/{}", "git@127.0.0.1:{}"])
def test_an_ssh_address_is_fetched_with_the_organisers_own_command(
    repo, fetched, settings, address
):
    commit(repo, MANIFEST)
    settings.write_text(
        '[ssh]\nvariant=simple\n[core]\nsshCommand="here() { sh -c \\"$2\\"; }; here"'
    )
    assert files_in(fetched(address.format(repo))) == MANIFEST


def test_a_pointer_in_a_folder_or_a_zip_is_refused(repo):
    commit(repo, MANIFEST | {"a.bin": pointer(WEIGHTS).replace(b"\n", b"\r\n")})
    shutil.make_archive("repo-main", "zip", ".", "repo")
    for source in ("repo", "repo-main.zip"):
        expected = f"{source}: the bot holds only a Git LFS pointer in place of 'a.bin'. Submit"
        assert refusal(source).startswith(expected)


def test_a_commit_that_is_too_large_is_refused_before_it_is_unpacked(repo, server):
    commit(repo, MANIFEST | {"a.bin": pointer(WEIGHTS, 1 << 29), "b.bin": pointer(b"", 1 << 29)})
    assert "is over the limit of 1 GiB" in refusal(f"{server.url}/repo")
    assert not any("lfs" in path for path in server.asked)
    blob = git(repo, "hash-object", "-w", "--stdin", stdin=bytes(1 << 20))
    listing = "".join(f"100644 blob {blob}\t{number}\n" for number in range(1025))
    tree = git(repo, "mktree", stdin=listing.encode())
    git(repo, "branch", "large", git(repo, "commit-tree", "-mLarge", tree))
    assert "is over the limit of 1 GiB" in refusal("repo#large")


@pytest.fixture
def _small_limit(monkeypatch):
    monkeypatch.setattr("arena.bots.git.MAX_BYTES", 1 << 20)
    monkeypatch.setattr("arena.bots.git._SPARE_BYTES", 1 << 20)


@pytest.mark.slow
@pytest.mark.usefixtures("_small_limit")
def test_a_download_is_stopped_at_the_limit(repo, server, fetched):
    old = commit(repo, MANIFEST | {str(number): os.urandom(1 << 19) for number in range(5)})
    git(repo, "rm", *range(5))
    commit(repo, {})
    assert files_in(fetched(f"{server.url}/repo")) == MANIFEST
    assert "is over the limit" in refusal(f"{server.url}/repo#{old}")


@needs_lfs
@pytest.mark.usefixtures("_small_limit")
def test_an_lfs_server_that_sends_more_than_it_announced_is_refused(repo, server):
    commit(repo, MANIFEST | {"a.bin": pointer(large := bytes(3 << 20), 10)})
    server.large_files = {oid(large): large}
    assert "is over the limit" in refusal(f"{server.url}/repo")


def test_a_silent_server_is_given_up_and_no_process_stays_connected(server, monkeypatch):
    monkeypatch.setattr("arena.bots.git.monotonic", lambda: 301 * len(server.asked))
    server.silent = True
    assert "did not arrive within 300 s" in refusal(f"{server.url}/repo")
    assert server.hung_up.wait(60)
