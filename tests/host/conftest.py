import os

import pytest

from arena.host.confine import mirrors


@pytest.fixture
def bare_home(tmp_path, monkeypatch):
    """The empty home folder of a host that has no mirrors, proxies or certificates of its own."""
    for name in mirrors.mirror_variables():
        monkeypatch.delenv(name)
    monkeypatch.setattr(mirrors, "_SYSTEM_FILES", ())
    (home := tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", os.fspath(home))
    return home
