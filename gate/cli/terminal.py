"""What every command shows: text that stays text, and a progress bar on standard error."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import click

from gate.files import plain_line_ends

T = TypeVar("T")

BAD_INPUT = 2

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor or change its colours."""
    return plain_line_ends(without_controls(text))


def without_controls(text: str) -> str:
    """The half of `printable` that moves no character, so that spans still fit."""
    return _CONTROL.sub("\ufffd", text)


def say(*lines: str, err: bool = False) -> None:
    """Print lines that may hold a user's text."""
    click.echo(printable("\n".join(lines)), err=err)


@contextmanager
def progress_bar(label: str, *, keep: bool = False) -> Iterator[Callable[..., None]]:
    """Gives a function that takes `completed`, `total` or a new `description`.

    The bar shows only on a terminal, and only while it runs. With `keep`, its last state stays,
    in a log too.
    """
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    hidden = not (keep or console.is_terminal)
    with Progress(console=console, transient=not keep, disable=hidden) as bar:
        yield partial(bar.update, bar.add_task(label, total=None))


def tracked(steps: Iterable[T], total: int, label: str = "Checking") -> Iterator[T]:
    """The same steps, under a progress bar."""
    with progress_bar(label) as update:
        for done, step in enumerate(steps):
            update(completed=done, total=total)
            yield step
