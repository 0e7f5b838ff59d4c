import json

import pytest
from django.core.management import CommandError, call_command

from contributions import services
from contributions.models import Check, Draft, Item
from contributions.services import scoring
from contributions.testing import own_paragraph
from tests.support.texts import DRAFT, EDITED

pytestmark = pytest.mark.django_db

ROWS = [
    {"id": 1, "author": 7, "draft": DRAFT, "prompt": "A keeper", "text": EDITED},
    {"id": 2, "author": "b", "draft": DRAFT, "text": DRAFT},
    {"id": 3, "author": "c", "draft": None, "text": EDITED},
    {"id": 4, "author": "d", "draft": "", "text": own_paragraph(1)},
    {"id": 5, "author": "e", "draft": "First try."},
    {"id": 5, "draft": "Second try."},
]
OUTCOMES = {"1": "pass", "2": "block", "3": "block", "4": "pass", "5": "unchecked"}


@pytest.fixture
def run_import(tmp_path, capsys):
    def run(content):
        if not isinstance(content, str):
            content = "\n".join(map(json.dumps, content))
        (file := tmp_path / "catalog").write_text(content, encoding="utf-8")
        capsys.readouterr()
        call_command("gate_import", file, "--kind=post", "--json")
        lines = map(json.loads, capsys.readouterr().out.splitlines())
        return {line["id"]: line["outcome"] for line in lines}

    return run


def test_it_reports_what_the_gate_would_say_and_blocks_nothing(run_import):
    assert run_import(ROWS) == OUTCOMES
    assert {check.outcome for check in Check.objects.all()} == {"pass"}
    assert services.item_for("5", kind="post").draft_count == 2


def test_the_next_edit_of_an_imported_item_is_gated_and_its_own_words_still_count(run_import):
    run_import(ROWS)
    assert services.check_publish(services.item_for("1", kind="post"), f"{EDITED}!").passed
    assert not services.check_publish(services.item_for("2", kind="post"), f"{DRAFT}!").passed


def test_an_interrupted_import_goes_on_without_scoring_anything_twice(run_import, monkeypatch):
    scored, decide = [], scoring.decide

    def interrupted_once(check):
        scored.append(check.item.target_id)
        if len(scored) == 2:
            raise KeyboardInterrupt
        return decide(check)

    monkeypatch.setattr(scoring, "decide", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run_import(ROWS)
    assert Item.objects.count() == 1
    assert run_import(ROWS) == OUTCOMES
    assert (scored, Draft.objects.count(), Check.objects.count()) == (list("12234"), 4, 4)


def test_a_spreadsheet_gives_each_field_a_column(run_import):
    table = (
        f'\ufeffExport\r\nID;Author;Draft.Body;Text.Title;Text.Body\r\n1;a;{DRAFT};Hi;"{EDITED}"'
    )
    assert run_import(table) == {"1": "pass"}
    assert Item.objects.get().field_names == ["title", "body"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"draft": "a"}, "one 'author'"),
        ({"author": "a", "darft": "a"}, "no 'draft'"),
        ({"author": "a", "draft": ["a"]}, "must be text"),
        ({"author": "a", "draft": "a", "text": "\0"}, "NUL"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_are_imported(run_import, capsys, row, cause):
    with pytest.raises(CommandError, match="Mend the rows"):
        run_import([{"id": 9, **row}, ROWS[0]])
    first_error = capsys.readouterr().err.splitlines()[0]
    assert "line 1" in first_error
    assert cause in first_error
    assert Item.objects.get().target_id == "1"


@pytest.mark.parametrize("rewritten", ["42.0", "1.23457E+15"])
def test_an_id_that_a_spreadsheet_rewrote_is_refused(run_import, rewritten):
    with pytest.raises(CommandError, match=r"line 2.*Export that column as text"):
        run_import(f"id,author,draft\n{rewritten},a,Hello")
