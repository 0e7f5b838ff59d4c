from typing import Any

from django.core.management.base import BaseCommand, CommandError

from gate.cli.terminal import BAD_INPUT, printable
from gate.errors import InputError


class GateCommand(BaseCommand):
    """Bad input is one line on standard error, with the status that `publish-gate` gives it."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(printable(str(error)), returncode=BAD_INPUT) from None
