"""The proxy of a confined build, tried on servers that the tests start on the loopback."""

import socket
import ssl
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest
import trio
import trustme

from arena.host.confine import mirrors
from arena.host.output import Output
from arena.host.registries import proxy as proxy_module
from arena.host.registries.addresses import Verdict, judge_address
from arena.host.registries.allowed import AllowedHosts
from arena.host.registries.proxy import RegistryProxy
from arena.inputs.hosts import Endpoint, read_endpoints
from tests.host.web_servers import web_server

pytestmark = pytest.mark.usefixtures("bare_home")


class LoopbackResolver(trio.abc.HostnameResolver):
    """Gives every name the loopback's address, so that no test can reach another host."""

    def __init__(self):
        self.asked = []

    async def getaddrinfo(self, host, port, *_, **__):
        self.asked.append(host.decode())
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port))]

    async def getnameinfo(self, *_):
        raise NotImplementedError


def through_proxy(client, *, public=(), named=(), resolver=None):
    """Calls `client` with the proxy's address. Gives its result, and what the build was told."""

    def endpoints(hosts):
        return frozenset(endpoint for host in hosts for endpoint in read_endpoints(host))

    async def main():
        trio.socket.set_custom_hostname_resolver(resolver or LoopbackResolver())
        proxy = RegistryProxy(AllowedHosts(endpoints(public), endpoints(named)), output := Output())
        [listener] = await trio.open_tcp_listeners(0, host="127.0.0.1")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(proxy.serve, listener)
            result = await trio.to_thread.run_sync(client, listener.socket.getsockname())
            nursery.cancel_scope.cancel()
        return result, output.log()

    return trio.run(main)


def ask(method, target, body=None, headers=None):
    """A client that sends one request, and gives the status and the text of the answer."""

    def client(proxy):
        connection = HTTPConnection(*proxy, timeout=30)
        connection.request(method, target, body, headers or {})
        with connection.getresponse() as response:
            opened = method == "CONNECT" and response.status == 200
            return response.status, "" if opened else response.read().decode()

    return client


def tunnel(host, tls_name=None):
    """A client that fetches through a tunnel. It gives None if the tunnel is closed on it."""

    def client(proxy):
        with ExitStack() as stack:
            stream = stack.enter_context(socket.create_connection(proxy, timeout=30))
            stream.sendall(f"CONNECT {host} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            if not stream.recv(4096).startswith(b"HTTP/1.1 200"):
                return "refused"
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # A build need not check anything.
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
            try:
                if tls_name is not None:
                    stream = context.wrap_socket(stream, server_hostname=tls_name)
                    stack.enter_context(stream)
                stream.sendall(b"GET /file HTTP/1.0\r\n\r\n")
                answer = b"".join(iter(lambda: stream.recv(1 << 16), b""))
            except (ssl.SSLError, ConnectionError):
                return None
            return answer.partition(b"\r\n\r\n")[2].decode() or None

    return client


@pytest.fixture
def server():
    with web_server() as started:
        yield started


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A package cache with a certificate for two names, from an authority that the host trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("PIP_CERT", str(tmp_path / "authority.pem"))
    with web_server(authority.issue_cert("registry.test", "other.test")) as started:
        yield started


def test_a_request_reaches_a_listed_host_under_the_name_in_its_url(server):
    headers = {"Host": "other.test", "Proxy-Authorization": "x", "Accept": "a/b"}
    client = ask("POST", f"http://{server.host}/a?b=c", b"body", headers)
    assert through_proxy(client, named=[server.host]) == ((200, "a package"), "")
    [(line, got, body)] = server.requests
    assert (line, body, got.get_all("host")) == ("POST /a?b=c", b"body", [server.host])
    assert (got["accept"], got["proxy-authorization"]) == ("a/b", None)


def test_a_tunnel_carries_a_large_file_whole(server):
    server.files["/file"] = bytes(range(32, 127)) * 50_000
    got, _ = through_proxy(tunnel(server.host), named=[server.host])
    assert got.encode() == server.files["/file"]


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "secret.other.test"])
@pytest.mark.parametrize(("method", "target"), [("GET", "http://{}/"), ("CONNECT", "{}")])
def test_an_unlisted_host_or_port_is_neither_looked_up_nor_reached(server, method, target, name):
    host, resolver = f"{name}:{server.port}", LoopbackResolver()
    client = ask(method, target.format(host))
    (status, text), said = through_proxy(client, named=[name], resolver=resolver)
    assert (status, text, server.connections, resolver.asked) == (403, said, 0, [])
    assert said.startswith(f"The build may not reach {host}, which is not a listed")
    assert f"'build: {{registries: [{host}]}}'" in said


def test_a_second_request_on_a_connection_is_not_passed_on(server):
    def client(proxy):
        with socket.create_connection(proxy, timeout=30) as stream:
            request = "GET http://{0}/{1} HTTP/1.1\r\nHost: {0}\r\n\r\n".format
            stream.sendall((request(server.host, "first") + request("other.test", "next")).encode())
            return stream.makefile("rb").read()

    answer, _ = through_proxy(client, named=[server.host])
    assert (answer.count(b"HTTP/1.1"), [r[0] for r in server.requests]) == (1, ["GET /first"])


@pytest.mark.parametrize(
    "line",
    ["GET / HTTP/1.1", "GET ftp://a.test/ HTTP/1.1", "CONNECT 127.1:9 HTTP/1.1", "\x16\x03\x01"],
)
def test_a_request_that_is_not_for_a_proxy_is_explained(line):
    def client(proxy):
        with socket.create_connection(proxy, timeout=30) as stream:
            stream.sendall(f"{line}\r\nHost: a.test\r\n\r\n".encode())
            return stream.recv(12)

    answer, said = through_proxy(client)
    assert (answer, "neither a CONNECT nor" in said) == (b"HTTP/1.1 400", True)


def test_a_listed_host_that_is_down_is_reported():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{closed.getsockname()[1]}"
        (status, _), said = through_proxy(ask("CONNECT", host), named=[host])
    assert (status, said) == (502, f"The arena could not reach {host}: the connection failed.\n")


def test_each_refusal_is_told_once_and_only_so_many_are(monkeypatch):
    monkeypatch.setattr(proxy_module, "MOST_SENTENCES", 2)

    def client(proxy):
        return [ask("CONNECT", f"{name}.test:443")(proxy)[0] for name in "aabc"]

    statuses, said = through_proxy(client)
    assert statuses == [403] * 4
    assert [line.split()[5] for line in said.splitlines()] == ["a.test:443,", "b.test:443,"]


def test_a_connection_over_the_limit_waits_for_another_to_end(server, monkeypatch):
    monkeypatch.setattr(proxy_module, "MOST_CONNECTIONS", 1)

    def client(proxy):
        with socket.create_connection(proxy) as idle, socket.create_connection(proxy, 0.2) as late:
            late.sendall(f"GET http://{server.host}/ HTTP/1.0\r\n\r\n".encode())
            with pytest.raises(TimeoutError):
                late.recv(12)
            idle.close()
            late.settimeout(30)
            return late.recv(12)

    assert through_proxy(client, named=[server.host])[0] == b"HTTP/1.1 200"


@pytest.mark.parametrize(
    ("kind", "reason"), [("public", "no public address"), ("named", "name it as localhost")]
)
def test_an_allowed_name_that_leads_to_the_loopback_is_refused(cache, kind, reason):
    host = f"uncertified.test:{cache.port}"
    got, said = through_proxy(tunnel(host, "uncertified.test"), **{kind: [host]})
    assert (got, cache.requests, reason in said) == ("refused", [], True)


def test_a_cache_stands_in_for_a_registry_only_if_the_host_trusts_it(cache, monkeypatch):
    host = f"registry.test:{cache.port}"
    assert through_proxy(tunnel(host, "registry.test"), public=[host]) == ("a package", "")
    monkeypatch.delenv("PIP_CERT")
    assert through_proxy(tunnel(host, "registry.test"), public=[host])[0] == "refused"


@pytest.mark.parametrize("tls_name", ["other.test", None])
def test_a_tunnel_to_a_registry_does_not_reach_other_sites_at_its_address(cache, tls_name):
    host = f"registry.test:{cache.port}"
    got, said = through_proxy(tunnel(host, tls_name), public=[host])
    assert (got, cache.requests, "did not ask for that name" in said) == (None, [], True)


def test_the_hosts_own_proxy_is_used_for_allowed_hosts_alone(server, monkeypatch):
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://me:p%40ss@{server.host}")

    def client(proxy):
        refused = ask("GET", "http://other.test/")(proxy)[0]
        return refused, ask("GET", "http://a.test/x")(proxy), tunnel("a.test:80")(proxy)

    assert through_proxy(client, named=["a.test"])[0] == (403, (200, "a package"), "a package")
    login = "Basic bWU6cEBzcw=="
    assert [(line, headers["proxy-authorization"]) for line, headers, _ in server.requests] == [
        ("GET http://a.test/x", login),
        ("CONNECT a.test:80", login),
        ("GET /file", None),
    ]


@pytest.mark.parametrize(
    ("scheme", "reason"), [("http", "own proxy answered 407"), ("socks5", "be an http:// URL")]
)
def test_a_failure_of_the_hosts_own_proxy_hides_its_login(server, monkeypatch, scheme, reason):
    server.tunnel_status = 407
    monkeypatch.setenv("https_proxy", f"{scheme}://me:SECRET@{server.host}")
    (status, _), said = through_proxy(ask("CONNECT", "a.test:443"), named=["a.test"])
    assert (status, reason in said, "SECRET" in said) == (502, True, False)


@pytest.mark.parametrize(
    ("addresses", "for_a_registry", "if_named"),
    [
        ("11.22.33.44 2a00::1 64:ff9b::11.22.33.44", "ALLOWED", "ALLOWED"),
        ("10.0.0.1 172.16.0.1 192.168.0.1 100.64.0.1", "NEEDS_CERTIFICATE", "ALLOWED"),
        ("fd00::1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1", "NEEDS_CERTIFICATE", "ALLOWED"),
        ("127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1", "NEEDS_CERTIFICATE", "NEEDS_CERTIFICATE"),
        ("169.254.0.1 fe80::1 ::ffff:169.254.0.1 0.0.0.0 :: 224.0.1.1", "REFUSED", "REFUSED"),
    ],
)
def test_the_addresses_at_which_a_name_may_be_reached(addresses, for_a_registry, if_named):
    """The addresses are only classified. Nothing connects to them."""
    endpoint = Endpoint("a.test", 443)
    for address in addresses.split():
        verdicts = [judge_address(address, endpoint, named=named) for named in (False, True)]
        assert verdicts == [Verdict[for_a_registry], Verdict[if_named]], address


def test_the_hosts_mirrors_are_allowed_but_not_its_proxies(bare_home, tmp_path, monkeypatch):
    files = {
        ".config/pip/pip.conf": "[global]\nindex-url = https://me:x@pip.test/simple\n"
        "extra-index-url =\n  http://extra.test:8080/\nproxy = http://proxy.test\n"
        "# find-links = https://comment.test\n",
        ".npmrc": "@mine:registry=https://npm.test/\nhttps-proxy=http://proxy.test\n",
        ".cargo/config.toml": '[source.mine]\nregistry = "sparse+https://cargo.test/index/"\n',
        ".m2/settings.xml": "<mirrors><mirror><url>https://maven.test/m2</url></mirror><mirror>"
        "<url>http://blocked.test/</url><blocked>true</blocked></mirror></mirrors>",
    }
    for name, text in files.items():
        (bare_home / name).parent.mkdir(parents=True, exist_ok=True)
        (bare_home / name).write_text(text)
    (tmp_path / "pip.conf").write_text("[global]\nindex-url = https://system.test\n")
    monkeypatch.setattr(mirrors, "_SYSTEM_FILES", [str(tmp_path / "pip.conf")])
    monkeypatch.setenv("GOPROXY", "https://go.test,http://localhost:3000|direct")
    monkeypatch.setenv("HTTPS_PROXY", "http://proxy.test")
    assert {*map(str, AllowedHosts.on_this_host(["listed.test"]).named)} == {
        *(f"{name}.test:443" for name in ("pip", "npm", "cargo", "maven", "system", "go")),
        *("extra.test:8080", "localhost:3000", "listed.test:443", "listed.test:80"),
    }
