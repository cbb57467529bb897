"""The hosts that a confined build may reach."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from arena.host.confine.mirrors import mirror_urls
from arena.inputs.hosts import HTTPS_PORT, Endpoint, read_endpoints

PUBLIC_REGISTRIES = frozenset(
    Endpoint(host, HTTPS_PORT)
    for host in (
        "pypi.org", "files.pythonhosted.org",
        "registry.npmjs.org", "registry.yarnpkg.com",
        "index.crates.io", "static.crates.io",
        "proxy.golang.org", "sum.golang.org",
        "repo.maven.apache.org", "repo1.maven.org",
    )
)  # fmt: skip


class AllowedHosts(NamedTuple):
    public: frozenset[Endpoint]
    named: frozenset[Endpoint]
    """The hosts that the organiser listed or configured as mirrors. These may be private."""

    @staticmethod
    def on_this_host(listed: Iterable[str]) -> "AllowedHosts":
        """The public registries, this host's mirrors, and the hosts that are `listed`."""
        named = {endpoint for text in listed for endpoint in read_endpoints(text)}
        for url in mirror_urls():
            with suppress(ValueError):  # The tool whose setting this is will report it.
                named.update(read_endpoints(url))
        return AllowedHosts(PUBLIC_REGISTRIES, frozenset(named))

    def allows(self, endpoint: Endpoint) -> bool:
        return endpoint in self.public or endpoint in self.named

    def needs_tls(self, endpoint: Endpoint) -> bool:
        """Whether a tunnel to this endpoint must begin with a TLS handshake for its name."""
        return endpoint in self.public or (endpoint.port == HTTPS_PORT and not endpoint.address)
