"""TLS, and what an organiser is told when the scheduler cannot be reached."""

import socket
import sys

import pytest

from arena.cli import main
from tests.cluster.clusters import open_cluster, run_on
from tests.harness import arena, exported, first_decision, write_bot

pytestmark = pytest.mark.slow

TLS = "DASK_DISTRIBUTED__COMM__TLS__"


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    """Gives the error of a run in this process, with Dask's settings as `env` would make them."""
    import dask.config

    (tmp_path / "tiny.yaml").write_text("bots: [greedy, random]")
    monkeypatch.chdir(tmp_path)

    def run(address, env=None):
        monkeypatch.setattr(sys, "argv", ["arena", "run", "tiny.yaml", "--cluster", address])
        settings = {
            name.removeprefix("DASK_").lower().replace("__", "."): value
            for name, value in (env or {}).items()
        }
        with dask.config.set(settings), pytest.raises(SystemExit) as ended:
            main()
        said = capsys.readouterr().err
        assert (ended.value.code, said[:7]) == (2, "Error: "), said
        assert not (tmp_path / "results/tiny").exists()
        return " ".join(said.split())

    return run


def certificates(folder):
    """Dask's settings for a new authority, and one key that it signed."""
    trustme = pytest.importorskip("trustme")
    folder.mkdir(parents=True)
    authority = trustme.CA()
    signed = authority.issue_cert("arena")
    authority.cert_pem.write_to_path(folder / "ca.pem")
    signed.cert_chain_pems[0].write_to_path(folder / "cert.pem")
    signed.private_key_pem.write_to_path(folder / "key.pem")
    return {f"{TLS}CA_FILE": str(folder / "ca.pem")} | {
        f"{TLS}{role}__{part.upper()}": str(folder / f"{part}.pem")
        for role in ("CLIENT", "SCHEDULER", "WORKER")
        for part in ("cert", "key")
    }


def test_without_dask_the_error_says_how_to_get_it(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['distributed'] = None")
    (tmp_path / "tiny.yaml").write_text("bots: [greedy, random]")
    words, env = ("run", "tiny.yaml", "--cluster", "127.0.0.1:1"), {"PYTHONPATH": str(tmp_path)}
    said = " ".join(arena(*words, cwd=tmp_path, status=2, env=env).stderr.split())
    assert said.startswith("Error: ")
    assert 'pip install ".[cluster]"' in said
    assert not (tmp_path / "results/tiny").exists()


def test_a_wrong_address_is_bad_input(refusal):
    assert "is not a scheduler's address" in refusal("http://127.0.0.1:8787/status")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert f"nothing listens at tcp://{address}" in refusal(address)


@pytest.mark.sandbox
def test_over_tls_strangers_are_refused_and_bots_cannot_read_the_workers_key(tmp_path, refusal):
    shared = tmp_path / "toolchain"  # the sandbox shows this folder, and so would show the key
    ours, theirs = certificates(shared / "tls"), certificates(tmp_path / "strangers")
    look = f"cat {shared}/tls/ca.pem {shared}/tls/key.pem; env"
    write_bot(tmp_path / "cup/spy", first_decision(f"os.system({look!r})"))
    (tmp_path / "cup/cup.yaml").write_text(
        f"bots: [greedy, spy]\ngames: 1\nround_limit: 1\ntoolchains: [{shared}]"
    )

    def but(*names):
        return ours | {TLS + name: theirs[TLS + name] for name in names}

    with open_cluster("tls", ours) as cluster:
        cluster.add("worker")
        for env, words in (
            ({}, f"needs TLS files, and {TLS}CA_FILE is not set"),
            (ours | {f"{TLS}CLIENT__KEY": "lost.pem"}, "the TLS file lost.pem cannot be read"),
            (but("CLIENT__KEY"), "that the key is the certificate's own"),
            (but("CA_FILE"), "is not trusted"),
            (but("CLIENT__KEY", "CLIENT__CERT"), "that its authority signed your certificate"),
        ):
            assert words in refusal(cluster.address, env)
        assert "needs tls://" in refusal(cluster.address.replace("tls:", "tcp:"))
        with run_on(cluster, tmp_path / "cup", env=ours) as run:
            run.ends()
    assert "Warning" not in run.said
    assert [row["faults"] for row in exported(run.results)] == ["0", "0"]
    seen = arena("logs", run.results, 1).stdout
    assert ("BEGIN CERTIFICATE" in seen, "PRIVATE KEY" in seen, "DASK" in seen) == (
        True,
        False,
        False,
    )
