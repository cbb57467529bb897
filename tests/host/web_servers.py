"""Web servers on the loopback, which stand in for registries and for the host's other services."""

import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.requests.append((f"{self.command} {self.path}", self.headers, body))
        content = self.server.files.get(self.path, b"a package")
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def do_CONNECT(self):
        """Acts as a proxy whose tunnel leads back to this server."""
        self.server.requests.append((f"CONNECT {self.path}", self.headers, b""))
        self.send_response(self.server.tunnel_status)
        self.end_headers()
        self.close_connection = False

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.host = f"127.0.0.1:{self.port}"
        self.requests, self.files, self.connections, self.tunnel_status = [], {}, 0, 200

    def verify_request(self, *_):
        self.connections += 1
        return True

    def handle_error(self, *_):
        """A client that only checks the certificate, or is cut off, is not an error."""


@contextmanager
def web_server(certificate=None):
    """A server that answers every request, and keeps it. With a certificate, it speaks TLS."""
    with _Server() as server:
        if certificate is not None:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            certificate.configure_cert(context)
            server.socket = context.wrap_socket(
                server.socket, server_side=True, do_handshake_on_connect=False
            )
        thread = threading.Thread(target=server.serve_forever, args=[0.005])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


def fetch_line(url):
    """A build's line that prints what it gets from this URL, through its proxy."""
    script = "import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())"
    return f"python -S -c '{script}' {url}"
