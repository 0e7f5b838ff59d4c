import itertools
import socket
import threading
import time

import pytest

from gate.errors import InputError
from gate.stability import endpoint
from gate.stability.endpoint import Endpoint
from gate.stability.model import ModelError, Runner, collect_samples


def test_the_endpoint_sends_a_chat_completion_request(server):
    assert Endpoint(f"{server.url}/", "small", api_key="k3y").at(0.5)("Say hello") == "hello"
    (request,) = server.requests
    assert (request["path"], request["model"]) == ("/v1/chat/completions", "small")
    assert (request["temperature"], request["headers"]["Authorization"]) == (0.5, "Bearer k3y")


def test_a_busy_server_is_retried_with_a_bounded_wait(server, monkeypatch):
    waits, replies = [], iter([(503, "", {}), (429, "", {"Retry-After": "9999"}), "at last"])
    monkeypatch.setattr(endpoint.time, "sleep", waits.append)
    server.reply = lambda _: next(replies)
    assert Endpoint(server.url, "small")("Hi") == "at last"
    assert waits == [0.5, 30]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        ((500, "out of memory", {}), "answered 500. out of memory", 3),
        ((401, "bad key k3y", {}), r"answered 401. bad key \[key\]", 1),
        ((307, "", {"Location": "/elsewhere"}), "answered 307", 1),
        ((200, "<html>", {}), "chat completion", 1),
        ((200, '{"choices": [{"message": {"content": null}}]}', {}), "chat completion", 1),
        ((200, " " * 2_000_001, {}), "more than 2,000,000 bytes", 1),
    ],
    ids=["broken", "refused", "moved", "not JSON", "no text", "endless"],
)
def test_a_bad_reply_is_a_failure_that_never_shows_the_key(server, reply, message, requests):
    server.reply = lambda _: reply
    model = Endpoint(server.url, "small", api_key="k3y", backoff=0)
    with pytest.raises(ModelError, match=message) as failure:
        model("Hi")
    assert len(server.requests) == requests
    assert "k3y" not in f"{failure.value} {model!r}"


@pytest.mark.parametrize("pause", [0.01, 0.3], ids=["trickles", "stalls"])
def test_a_slow_reply_times_out(server, pause):
    server.reply = lambda _: (200, (time.sleep(pause) or " " for _ in range(500)), {})
    with pytest.raises(ModelError, match="did not answer within"):
        Endpoint(server.url, "small", timeout=0.1, retries=0)("Hi")


def test_an_unreachable_model_is_a_failure():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        model = Endpoint(f"http://127.0.0.1:{silent.getsockname()[1]}", "small", backoff=0)
        with pytest.raises(ModelError, match="could not be reached"):
            collect_samples(model, "Hi")


@pytest.mark.parametrize("url", ["", "localhost/v1", "ftp://localhost", "http://me:pw@localhost"])
def test_an_unusable_address_is_refused(url):
    with pytest.raises(InputError, match="must start with http"):
        Endpoint(url, "small")


def test_requests_run_together_but_no_more_than_allowed():
    together, threads, steps = threading.Barrier(3, timeout=10), set(), []

    def model(prompt):
        threads.add(threading.get_ident())
        together.wait()
        return prompt.upper()

    runner = Runner(concurrency=3, progress=lambda *step: steps.append(step))
    assert runner.ask_all(model, list("abcdefghi")) == list("ABCDEFGHI")
    assert (len(threads), steps[-1]) == (3, (9, 9))


def test_a_run_stops_at_a_failure_and_resumes_from_its_journal(tmp_path):
    calls = itertools.count()

    def model(prompt):
        if (call := next(calls)) == 2:
            raise OSError
        return f"answer {call}"

    runner = Runner(concurrency=1, journal=tmp_path / "journal")
    with pytest.raises(ModelError, match="OSError"):
        collect_samples(model, "Hi", 4, runner)
    with runner.journal.open("a") as journal:
        journal.write('\n["cut sho')
    for _ in range(2):
        assert collect_samples(model, "Hi", 4, runner) == [f"answer {n}" for n in (0, 1, 3, 4)]
    assert collect_samples(model, "Another prompt", 1, runner) == ["answer 5"]


def test_another_file_is_never_used_as_a_journal(tmp_path):
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(InputError, match="not a journal"):
        Runner(journal=notes).ask_all(str.upper, ["a"])
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("answer", [" ", None])
def test_an_empty_sample_is_a_failure(answer):
    with pytest.raises(ModelError):
        collect_samples(lambda _: answer, "Hi")
