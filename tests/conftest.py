import gc
import os
import tempfile
from functools import cache, partial
from pathlib import Path

import pytest
from hypothesis import settings

from arena.host.confine.cgroups import CgroupTree
from arena.host.confine.sandbox import find_sandbox_problem
from arena.host.janitor import delete
from tests.harness import ENVIRONMENT, ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_addoption(parser):
    parser.addoption(
        "--traces",
        action="append",
        metavar="FILE",
        help="replay the games in FILE (JSON Lines, plain or gzipped), not those in ../shared",
    )


def pytest_configure(config):
    """Builds go to a cache of this run's own, which its parallel workers share."""
    for built in (*ROOT.glob("engine/**/*.so"), *ROOT.glob("arena/*/*.so")):
        source = built.with_name(f"{built.name.partition('.')[0]}.py")
        if source.exists() and source.stat().st_mtime > built.stat().st_mtime:
            raise pytest.UsageError(f"{source} is newer than its compiled form: run 'make test'")
    if "PYTEST_XDIST_WORKER" not in os.environ:
        os.environ["ARENA_CACHE"] = ENVIRONMENT["ARENA_CACHE"] = tempfile.mkdtemp(prefix="builds-")
        config.add_cleanup(partial(delete, Path(os.environ["ARENA_CACHE"])))


def pytest_collection_modifyitems(items):
    """Building the kits and installing take longest, so they begin first."""
    items.sort(key=lambda item: item.path.name not in ("test_kits.py", "test_installed.py"))
    # Collections of garbage would otherwise look through all that is imported, again and again.
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("sandbox") and (problem := find_sandbox_problem()):
        pytest.skip(f"needs the sandbox, and {problem.cause}")
    if item.get_closest_marker("cgroups") and not has_cgroups():
        pytest.skip("needs cgroups of its own, with CPU pressure: see 'arena doctor'")


@cache
def has_cgroups():
    tree = CgroupTree.plan("test")
    return all(tree) and (tree.unified.parent / "cpu.pressure").exists()


@pytest.fixture(scope="session")
def shared():
    """The reference material beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the reference material in ../shared")
    return SHARED


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("ARENA_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"a skip is a failure here: {report.longrepr[-1]}"
    return report
