"""Loading a user's own function, which an option names as FILE.py:NAME."""

import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gate.errors import InputError


def load_function(option: str, name: str) -> Callable[..., Any]:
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
