"""The `publish-gate` command: the library's commands, and those that need Django."""

import os
from pathlib import Path
from typing import Annotated

import typer

from contributions.standalone.environment import SETTINGS
from gate.cli import app as library


@library.app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data_dir: Annotated[
        Path,
        typer.Option(envvar="PUBLISH_GATE_DATA_DIR", help="Where to keep the database and key."),
    ] = Path("data"),
) -> None:
    """Serve a demo catalog and the admin, on this machine only."""
    from contributions.standalone.demo import serve

    os.environ.update(
        DJANGO_SETTINGS_MODULE=SETTINGS, PUBLISH_GATE_DATA_DIR=str(data_dir), PUBLISH_GATE_DEMO="1"
    )
    serve(port, data_dir)


@library.app.command(
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def manage(context: typer.Context) -> None:
    """Run a Django command on the standalone site, such as migrate or createsuperuser."""
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    execute_from_command_line(["publish-gate manage", *context.args])


def main() -> None:
    library.main()
