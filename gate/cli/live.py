"""The options that put a command's questions to a live model."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gate.cli.options import together
from gate.cli.terminal import progress_bar, say
from gate.errors import InputError

if TYPE_CHECKING:
    from gate.stability.endpoint import Endpoint
    from gate.stability.model import Runner

MODEL_FAILED = 4
KEY_VARIABLE = "PUBLISH_GATE_MODEL_KEY"

live_options = together(
    click.option(
        "--url",
        help=f"An OpenAI-compatible endpoint. Its key, if any, is read from {KEY_VARIABLE}.",
    ),
    click.option("--model", help="The model's name at that endpoint."),
    click.option("--temperature", type=float, help="The model's temperature."),
    click.option("--max-tokens", type=int, help="The longest answer to ask the model for."),
    click.option("--timeout", default=60.0, help="Seconds to wait for each of its answers."),
    click.option("--concurrency", default=4, help="The most requests to it at once."),
    click.option("--journal", type=Path, help="Keep its answers in this file, and resume from it."),
)


@contextmanager
def asking(
    url: str | None,
    model: str | None,
    temperature: float | None,
    max_tokens: int | None,
    timeout: float,
    concurrency: int,
    journal: Path | None,
) -> Iterator[tuple["Endpoint", "Runner"]]:
    """The model of `live_options`, and a runner with a progress bar.

    A model that fails ends the command with its own status.
    """
    if not url or not model:
        raise InputError("This needs a model. Give its --url and --model: there is no default.")
    from gate.stability.endpoint import Endpoint
    from gate.stability.model import ModelError, Runner

    key = os.environ.get(KEY_VARIABLE, "").strip()
    endpoint = Endpoint(
        url, model, api_key=key, temperature=temperature, max_tokens=max_tokens, timeout=timeout
    )
    try:
        with progress_bar("Asking the model") as update:
            runner = Runner(
                concurrency=concurrency,
                journal=journal,
                progress=lambda done, total: update(completed=done, total=total),
            )
            yield endpoint, runner
    except ModelError as error:
        kept = f" The answers so far are in {journal}: run this again to resume." if journal else ""
        say(f"Error: {error}{kept}", err=True)
        sys.exit(MODEL_FAILED)
