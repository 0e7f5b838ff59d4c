from typing import Any

from django.core.management.base import CommandParser

from contributions.management.base import GateCommand
from contributions.services import limits, retention, scoring


class Command(GateCommand):
    help = "Score overdue checks, and delete old ones that nothing depends on. Run it daily."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days",
            type=int,
            default=retention.DEFAULT_DAYS,
            help="Keep every check this long (default: %(default)s).",
        )
        parser.add_argument("--dry-run", action="store_true", help="Only count.")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        deleted = retention.count_prunable(days) if dry_run else retention.prune(days)
        if dry_run:
            scored, tense = scoring.overdue().count(), "would be "
        else:
            scored, tense = scoring.score_overdue(), ""
            limits.prune()
        self.stdout.write(f"{scored:>9,}  overdue checks {tense}scored")
        self.stdout.write(f"{deleted:>9,}  old checks {tense}deleted")
