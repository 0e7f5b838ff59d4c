"""A mock of an OpenAI-compatible endpoint, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

QUESTION = "Does this profile forbid the character from speaking?"
SILENT = "She must never speak."
_wordings = count()


def steady_reviewer(prompt):
    """Paraphrases when asked to, and otherwise says yes to a text that has `SILENT`."""
    if prompt.startswith("Say the text below in other words"):
        return f"Is speech ruled out (wording {next(_wordings)})?"
    return "Yes." if SILENT in prompt else "No."


class Server(ThreadingHTTPServer):
    # With the default of 5, a burst of requests waits a second for the kernel to try again.
    request_queue_size = 64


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


@contextmanager
def model_server():
    """A model on loopback. `reply` takes a prompt, and gives a text or (status, body, headers)."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.requests, server.reply = [], lambda prompt: "hello"
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.handle_error = lambda *_: None  # A client that gave up has closed its socket.
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
