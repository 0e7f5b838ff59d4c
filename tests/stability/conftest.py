import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures" / "stability"


@pytest.fixture
def fixtures():
    return FIXTURES


@pytest.fixture
def example():
    return json.loads((FIXTURES / "install_and_retry.json").read_text())


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({**request, "path": self.path, "headers": dict(self.headers)})
        reply = self.server.reply(request["messages"][0]["content"])
        if isinstance(reply, str):
            reply = 200, json.dumps({"choices": [{"message": {"content": reply}}]}), {}
        status, body, headers = reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in [body] if isinstance(body, str) else body:
            self.wfile.write(piece.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    """A model on loopback. `reply` takes a prompt, and gives a text or (status, body, headers)."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply = [], lambda prompt: "hello"
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.handle_error = lambda *_: None  # A client that gave up has closed its socket.
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
