from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.management.base import CommandParser
from django.db import transaction

from contributions import services
from contributions.management.base import GateCommand
from gate.errors import InputError


class Command(GateCommand):
    help = "Erase one author's items, with their drafts, checks, reviews and index rows."

    def add_arguments(self, parser: CommandParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--author", help="An outside id, as the host's server sent it.")
        who.add_argument("--user", help="The username of a Django user.")
        parser.add_argument("--dry-run", action="store_true", help="Only count.")

    def handle(self, *args: Any, author: str, user: str | None, **options: Any) -> None:
        with transaction.atomic():
            erased = services.erase_author(author if user is None else _user(user))
            transaction.set_rollback(options["dry_run"])
        done = "would be erased" if options["dry_run"] else "erased"
        self.stdout.write(f"{erased.items:>9,}  items {done}\n{erased.checks:>9,}  checks {done}")


def _user(name: str) -> AbstractBaseUser:
    users = get_user_model()
    try:
        return users._default_manager.get(**{users.USERNAME_FIELD: name})
    except (ObjectDoesNotExist, ValidationError):
        raise InputError(f"There is no user {name!r}.") from None
