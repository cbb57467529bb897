"""Git repositories of bots, and a server on loopback for them and their LFS files."""

import hashlib
import json
import os
import subprocess
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MANIFEST = {"bot.yaml": b"run: python bot.py\n"}


def git(folder, *words, stdin=b""):
    """Runs git with none of the user's or the system's settings."""
    author = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    env = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run(
        ["git", *author, *map(str, words)], cwd=folder, env=env, input=stdin, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().strip()


def commit(folder, files, *init_options):
    """Commits exactly these bytes, to a new repository if need be. Returns the commit's id."""
    if not folder.exists():
        git(folder.parent, "init", "--initial-branch=main", *init_options, folder.name)
        (folder / ".git/info").mkdir(exist_ok=True)
        raw = "* -text -ident -filter -working-tree-encoding"
        (folder / ".git/info/attributes").write_text(raw)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    git(folder, "add", "--force", "--ignore-removal", ".")
    git(folder, "commit", "--allow-empty", "--message=Change the bot")
    return git(folder, "rev-parse", "HEAD")


def oid(content):
    return hashlib.sha256(content).hexdigest()


def pointer(content, size=None):
    version = "version https://git-lfs.github.com/spec/v1"
    return f"{version}\noid sha256:{oid(content)}\nsize {size or len(content)}\n".encode()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path, _, query = self.path.partition("?")
        if server.silent:
            self.rfile.read()  # until the client has gone
            server.hung_up.set()
        elif path.endswith("/info/lfs/objects/batch"):
            objects = [self._offer(wanted) for wanted in json.loads(body)["objects"]]
            kind = "Content-Type: application/vnd.git-lfs+json"
            self._send(f"{kind}\r\n\r\n{json.dumps({'objects': objects})}".encode())
        elif path.startswith("/lfs/"):
            self._send(b"\r\n" + server.large_files[path.removeprefix("/lfs/")])
        else:
            env = {
                "PATH": os.environ["PATH"],
                "GIT_PROJECT_ROOT": str(server.root),
                "GIT_HTTP_EXPORT_ALL": "1",
                "GIT_PROTOCOL": f"version={server.version}",
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "REQUEST_METHOD": self.command,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
                "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            }
            done = subprocess.run(["git", "http-backend"], env=env, input=body, capture_output=True)
            self._send(done.stdout, 404 if done.stdout.startswith(b"Status: 404") else 200)

    do_POST = do_GET  # noqa: N815

    def _offer(self, wanted):
        if wanted["oid"] not in self.server.large_files:
            return wanted | {"error": {"code": 404, "message": "No such object"}}
        download = {"href": f"{self.server.url}/lfs/{wanted['oid']}"}
        return wanted | {"actions": {"download": download}}

    def _send(self, headers_and_body, status=200):
        with suppress(ConnectionError):
            self.wfile.write(b"HTTP/1.0 %d Reply\r\n%s" % (status, headers_and_body))

    def log_message(self, *_):
        pass


@contextmanager
def serving(root):
    """Serves the repositories in `root` by git's own backend, and `large_files` by their ids."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.root, server.url = root, f"http://127.0.0.1:{server.server_port}"
        server.large_files, server.asked, server.version = {}, [], 2
        server.silent, server.hung_up = False, threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
