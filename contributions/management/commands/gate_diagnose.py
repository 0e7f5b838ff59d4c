from typing import Any

from django.core.management.base import BaseCommand, CommandError

from contributions.services.diagnosis import diagnose


class Command(BaseCommand):
    help = "Try the settings, the database, the scorer, the broker and the workers."
    # They are reported with the rest.
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        faulty = []
        for finding in diagnose():
            mark = self.style.SUCCESS("ok   ") if finding.works else self.style.ERROR("FAULT")
            self.stdout.write(f"{mark}  {finding.part:9}  {finding.detail}")
            if not finding.works:
                faulty.append(finding.part)
        if faulty:
            raise CommandError(f"To mend: {', '.join(faulty)}.")
