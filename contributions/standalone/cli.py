"""The `publish-gate` command: the library's commands, and those that need Django."""

import atexit
import gc
import os
from pathlib import Path

import click

from contributions.standalone.environment import SETTINGS


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free port.")
@click.option(
    "--data-dir",
    type=Path,
    default="data",
    envvar="PUBLISH_GATE_DATA_DIR",
    help="Where to keep the database and key.",
)
def demo(port: int, data_dir: Path) -> None:
    """Serve a demo catalog and the admin, on this machine only."""
    from contributions.standalone.demo import serve

    os.environ.update(
        DJANGO_SETTINGS_MODULE=SETTINGS, PUBLISH_GATE_DATA_DIR=str(data_dir), PUBLISH_GATE_DEMO="1"
    )
    serve(port, data_dir)


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def manage(arguments: tuple[str, ...]) -> None:
    """Run a Django command, such as migrate, on the standalone site."""
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    execute_from_command_line(["publish-gate manage", *arguments])


def main() -> None:
    # Before NumPy loads. Its threads spin while they wait, which slows the start on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Python would search the language data for garbage on its way out.
    atexit.register(gc.freeze)

    from gate.cli import app as library

    library.app.add_command(demo)
    library.app.add_command(manage)
    library.main()
