"""The web application's process. Its argument is the descriptor of the socket to serve."""

import socket
import sys

import uvicorn

from arena.server.children import become_child
from arena.server.web.app import make_app

if __name__ == "__main__":
    served = become_child(niceness=1)
    config = uvicorn.Config(
        make_app(served),
        ws="none",
        lifespan="off",
        log_level="error",
        access_log=False,  # Some addresses hold secrets.
        server_header=False,
        backlog=2048,
        timeout_keep_alive=15,
        proxy_headers=served.spec.server.url is not None,  # Anyone else could forge them.
    )
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
