from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, ProgrammingError

from gate.cli.terminal import BAD_INPUT, printable
from gate.errors import InputError


class GateCommand(BaseCommand):
    """Bad input is one line on standard error, with the status that `publish-gate` gives it."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(printable(str(error)), returncode=BAD_INPUT) from None
        except (OperationalError, ProgrammingError) as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(
                f"The database cannot be used ({cause}). If it is new, run `migrate` first."
            ) from error
