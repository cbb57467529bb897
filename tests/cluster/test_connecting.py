"""TLS, and what an organiser is told when the scheduler cannot be reached."""

import socket

import pytest

from tests.cluster.clusters import open_cluster, run_on
from tests.harness import arena, exported, first_decision, write_bot

TLS = "DASK_DISTRIBUTED__COMM__TLS__"


def refusal(folder, address, env=None):
    (folder / "tiny.yaml").write_text("bots: [greedy, random]")
    done = arena("run", "tiny.yaml", "--cluster", address, cwd=folder, status=2, env=env)
    assert not (folder / "results/tiny").exists()
    assert done.stderr.startswith("Error: ")
    return " ".join(done.stderr.split())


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
    env = {"PYTHONPATH": str(tmp_path)}
    assert 'pip install ".[cluster]"' in refusal(tmp_path, "127.0.0.1:1", env)


@pytest.mark.slow
def test_a_wrong_address_is_bad_input(tmp_path):
    assert "is not a scheduler's address" in refusal(tmp_path, "http://127.0.0.1:8787/status")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        assert f"nothing listens at tcp://{address}" in refusal(tmp_path, address)


@pytest.mark.slow
@pytest.mark.sandbox
def test_over_tls_strangers_are_refused_and_bots_cannot_read_the_workers_key(tmp_path):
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
            assert words in refusal(tmp_path, cluster.address, env)
        assert "needs tls://" in refusal(tmp_path, cluster.address.replace("tls:", "tcp:"))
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
