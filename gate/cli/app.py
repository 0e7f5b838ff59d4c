"""The commands, gathered under one name."""

import sys

import typer

from gate.cli import check, harness, stability, writing
from gate.errors import InputError

BAD_INPUT = 2

app = typer.Typer(
    help="Measure how much of a model-drafted text is its author's own.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(check.check)
app.command()(harness.harness)
app.command()(harness.calibrate)
app.add_typer(writing.app, name="writing")
app.add_typer(stability.app, name="stability")


def main() -> None:
    """Run the command line. Bad input is one line on standard error, and exit status 2."""
    try:
        app(prog_name="publish-gate")
    except (InputError, OSError) as error:
        typer.echo(f"Error: {check.printable(str(error))}", err=True)
        sys.exit(BAD_INPUT)
