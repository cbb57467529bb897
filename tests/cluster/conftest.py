import sys
from importlib.util import find_spec

import pytest

from tests.cluster.clusters import open_cluster
from tests.harness import eventually


@pytest.fixture(scope="package", autouse=True)
def _needs_dask():
    if find_spec("distributed") is None:
        pytest.skip('needs Dask: pip install ".[cluster]"')
    if sys.platform != "linux":
        pytest.skip("finds the bots in /proc")


@pytest.fixture(scope="package")
def client():
    """A client of the scheduler that the tests share."""
    from distributed import Client

    with open_cluster() as shared, Client(shared.address, set_as_default=False) as connected:
        yield connected


@pytest.fixture
def cluster(client):
    """It has no workers at first."""
    eventually(lambda: not client.nthreads())
    with open_cluster(address=client.scheduler.address) as opened:
        yield opened
