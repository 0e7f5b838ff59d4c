from typing import Any

from django.core.management.base import CommandParser

from contributions.management.base import GateCommand
from contributions.models import ApiKey
from contributions.services.access import create_key, revoke_key


class Command(GateCommand):
    help = "Create, list and revoke the API keys of the host's server."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        create = actions.add_parser("create", help="Print a new key, this once.")
        create.add_argument("name", help="What the key is for.")
        actions.add_parser("list", help="Show each key's prefix, dates and name.")
        revoke = actions.add_parser("revoke", help="Refuse a key from now on.")
        revoke.add_argument("prefix", help="As `list` shows it.")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "create":
            self.stdout.write(create_key(options["name"]))
            self.stderr.write("Store this key now: it cannot be shown again.", str)
        elif action == "revoke":
            revoke_key(options["prefix"])
            self.stdout.write(f"{options['prefix']} is revoked.")
        else:
            for key in ApiKey.objects.order_by("pk"):
                state = f"revoked {key.revoked_at:%Y-%m-%d}" if key.revoked_at else "in use"
                self.stdout.write(f"{key}  {key.created_at:%Y-%m-%d}  {state:18}  {key.name!r}")
