"""Real processes that a test can stop, kill, freeze and restart."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Generous, because tests share their cores. Nothing waits this long unless it is about to fail.
PATIENCE_SECONDS = 60


def program(*names, also_in=()):
    """The first of these programs that exists. With none, the test skips, or in CI fails."""
    path = os.pathsep.join(map(str, [Path(sys.executable).parent, *os.get_exec_path(), *also_in]))
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    outcome = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    raise outcome.Exception(f"{names[0]} is not installed")


def clean_environment(**extra):
    """This process's environment, without what would steer a child's Django, pytest or imports."""
    steering = ("PUBLISH_GATE_", "DJANGO_", "CELERY_", "PYTEST_", "PYTHONPATH", "VIRTUAL_ENV")
    return {
        name: value for name, value in os.environ.items() if not name.startswith(steering)
    } | extra


def run(*command, **options):
    """What a command prints. If it fails, so does the test."""
    options.setdefault("env", clean_environment())
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.02)
    return result


class Process:
    """A server with its children. It is up once its output has the text `ready`."""

    def __init__(self, command, *, ready, log, url="", stop_signal=signal.SIGKILL, **options):
        self.command, self.options = list(map(str, command)), options
        self.ready, self.log, self.url, self.stop_signal = ready, log, url, stop_signal

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        """What it has printed since it last started."""
        return self.log.read_text(errors="replace")

    @property
    def running(self):
        return self.popen.poll() is None

    def start(self):
        with self.log.open("w") as log:
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.options,
            )
        try:
            wait_until(lambda: self.ready in self.output or not self.running)
            assert self.running, self.output
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        self.thaw()
        self._signal(self.stop_signal)
        self.popen.wait(PATIENCE_SECONDS)

    def kill(self):
        self._signal(signal.SIGKILL)
        self.popen.wait(PATIENCE_SECONDS)

    def restart(self):
        self.stop()
        self.start()

    @contextmanager
    def frozen(self):
        self.freeze()
        try:
            yield
        finally:
            self.thaw()

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    def freeze(self):
        self._signal(signal.SIGSTOP)

    def thaw(self):
        self._signal(signal.SIGCONT)

    def kill_children(self):
        for child in self._children():
            os.kill(child, signal.SIGKILL)

    def _children(self):
        listing = Path(f"/proc/{self.popen.pid}/task/{self.popen.pid}/children")
        return [int(pid) for pid in listing.read_text().split()] if listing.exists() else []

    def _signal(self, number):
        if not self.running:
            return
        # Each of PostgreSQL's children leads a process group of its own.
        for leader in [self.popen.pid, *self._children()]:
            with suppress(ProcessLookupError):
                os.killpg(leader, number)
