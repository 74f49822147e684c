"""Serves a bundle on this machine alone, compressed as the real hosts compress it."""

import functools
import gzip
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
COMPRESSED = (".html", ".js", ".txt", ".wasm")


@functools.lru_cache(maxsize=16)
def compress(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6)


class Handler(BaseHTTPRequestHandler):
    server: "Server"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        path = urlsplit(self.path).path
        name = path.removeprefix(self.server.sub_path) or "index.html"
        content = self.server.read(name) if path.startswith(self.server.sub_path) else None
        if content is None:
            self.send_error(404)
        else:
            self.send_file(name, content)

    def send_file(self, name: str, content: bytes) -> None:
        self.wfile.write(self.send_head(name, content))

    def send_head(self, name: str, content: bytes) -> bytes:
        """Send the headers, and return the body that they promise."""
        self.send_response(200)
        if name.endswith(COMPRESSED) and "gzip" in self.headers.get("Accept-Encoding", ""):
            content = compress(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", TYPES.get(Path(name).suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        return content

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""


class Server(ThreadingHTTPServer):
    """Port 0 picks a free one. `replaced` holds files to serve in place of the folder's."""

    def __init__(
        self, folder: Path, port: int = 0, sub_path: str = "/", handler: type[Handler] = Handler
    ) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.folder = folder
        self.sub_path = sub_path
        self.replaced: dict[str, bytes] = {}
        self.url = f"http://127.0.0.1:{self.server_port}{sub_path}"

    def read(self, name: str) -> bytes | None:
        if name in self.replaced:
            return self.replaced[name]
        files = {path.name: path for path in self.folder.glob("*") if path.is_file()}
        return files[name].read_bytes() if name in files else None

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that drops a connection is not worth a traceback."""
