import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.core.management.base import CommandError, CommandParser
from django.db import transaction

from contributions import catalog_file, services
from contributions.errors import ConflictError
from contributions.gated import GatedModel
from contributions.management.base import GateCommand
from contributions.models import Check
from contributions.services.importing import import_item
from gate.cli.terminal import BAD_INPUT, printable, tracked
from gate.errors import InputError
from gate.files import Row

TOTALS = {
    "pass": "would pass",
    "block": "would be blocked",
    "review": "would go to review",
    "unchecked": "not checked, having no public text",
    "error": "not imported",
}


class Command(GateCommand):
    help = (
        "Import a catalog's drafts and report what the gate would say of its public texts. "
        "Nothing is blocked. Run it again to go on after an interruption."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="JSON Lines or CSV, oldest item first.")
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("--kind", help="Import items with outside ids, of this kind.")
        target.add_argument("--model", help="Import for rows of a gated model, such as blog.Post.")
        parser.add_argument("--json", action="store_true", help="Print a line for each item.")

    def handle(self, *args: Any, file: Path, kind: str, **options: Any) -> None:
        model = _gated_model(options["model"]) if options["model"] else None
        items = catalog_file.rows_by_id(file)
        totals = Counter[str]()
        for item_id, rows in tracked(items.items(), len(items), "Importing"):
            try:
                check = _import_row(model, item_id, rows) if model else _import(kind, item_id, rows)
                result = _result(check)
            except (InputError, ConflictError) as error:
                result = {"outcome": "error", "error": f"{rows[0].place}: {error}"}
                self.stderr.write(printable(result["error"]))
            totals[result["outcome"]] += 1
            if options["json"]:
                self.stdout.write(json.dumps({"id": item_id, **result}))
        summary = self.stderr if options["json"] else self.stdout
        for outcome, label in TOTALS.items():
            summary.write(f"{totals[outcome]:>9,}  {label}", str)
        if totals["error"]:
            raise CommandError(
                "Mend the rows named above, then run this again.", returncode=BAD_INPUT
            )


def _gated_model(label: str) -> type[GatedModel]:
    gated = {m._meta.label_lower: m for m in apps.get_models() if issubclass(m, GatedModel)}
    if label.lower() not in gated:
        raise InputError(f"{label} is not a gated model. Those are: {', '.join(gated) or 'none'}.")
    return gated[label.lower()]


@transaction.atomic
def _import(kind: str, item_id: str, rows: Sequence[Row]) -> Check | None:
    drafts, text = catalog_file.drafts_of(rows), catalog_file.text_of(rows)
    texts = [text, *(draft for draft, _ in drafts)]
    names = [name for each in texts if isinstance(each, dict) for name in each]
    item = services.register_item(
        item_id,
        kind=kind,
        author=catalog_file.author_of(rows),
        fields=list(dict.fromkeys(names)) or ["text"],
    )
    return import_item(item, drafts, text)


@transaction.atomic
def _import_row(model: type[GatedModel], key: str, rows: Sequence[Row]) -> Check | None:
    try:
        row = model._base_manager.get(pk=key)
    except (ObjectDoesNotExist, ValidationError, ValueError):
        raise InputError(f"There is no {model._meta.verbose_name} with the id {key!r}.") from None
    return import_item(row.gate_item, catalog_file.drafts_of(rows), row.gate_public_text)


def _result(check: Check | None) -> dict[str, Any]:
    if not check or not (verdict := check.verdict):
        return {"outcome": "unchecked"}
    return {
        "outcome": verdict.outcome,
        "contribution": round(verdict.contribution, 4),
        "needed_words": verdict.needed_words,
        "reasons": [reason.code for reason in verdict.reasons],
    }
