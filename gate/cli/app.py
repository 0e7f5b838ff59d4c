"""The commands, gathered under one name."""

import io
import sys
from typing import Any

import click

from gate.cli import check, harness, stability, writing
from gate.cli.terminal import BAD_INPUT, say
from gate.errors import InputError

INTERRUPTED = 130


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except KeyboardInterrupt:
            # Click would exit 1, which here means a block.
            context.exit(INTERRUPTED)


app = _Commands(
    help="Measure how much of a model-drafted text is its author's own.",
    commands=[check.check, harness.harness, harness.calibrate, writing.app, stability.app],
    context_settings={"show_default": True, "max_content_width": 100},
)
click.version_option(package_name="publish-gate")(app)


def main() -> None:
    """Run the command line. Bad input is one line on standard error, and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, redirected output has a code page that lacks most scripts.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="publish-gate")
    except (InputError, OSError) as error:
        say(f"Error: {error}", err=True)
        sys.exit(BAD_INPUT)
