"""Options that several commands share, and the reading of what they name."""

import runpy
from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, TypeAlias

import click

from gate.errors import InputError
from gate.policy import Policy

Function: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Function], Function]

policy_option = click.option(
    "--policy",
    type=Path,
    callback=lambda _context, _option, path: Policy.load(path) if path else Policy(),
    help="A policy file, in place of the default policy.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
seed_option = click.option(
    "--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same result."
)


def together(*options: Decorator) -> Decorator:
    """Several options as one decorator."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def require_writable(*outputs: Path | None, inputs: Iterable[Path | None]) -> None:
    """Fail before a long run and not after it, and never write over what the run reads."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path} cannot be written: name a file in a folder that exists.")
        if path.resolve() in taken:
            raise InputError(f"That would overwrite {path}, which this run needs. Name another.")
        taken.add(path.resolve())


def load_function(option: str, name: str) -> Function:
    """A user's own function, which an option names as FILE.py:NAME."""
    path, _, attribute = name.rpartition(":")
    if not Path(path).is_file():
        raise InputError(f"{option} must be FILE.py:NAME, and {path or name} is not a file.")
    try:
        function: object = runpy.run_path(path).get(attribute)
    except Exception as error:
        raise InputError(f"{path} raised {error!r}.") from error
    if not callable(function):
        raise InputError(f"{path} has no function named {attribute!r}.")
    return function
