import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import gate
from contributions import services
from contributions.models import Check
from contributions.services import reviews
from tests.support.moderation import ADMIN, KIND, attempt, policy_form, table
from tests.support.texts import DRAFT, EDITED

PAGES = ["daytotals/", "review/", "check/", "policyversion/", "policyversion/versions/"]
DOWNLOADS = ["daytotals/csv", "check/csv", "policyversion/versions/1/export"]
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize("page", PAGES)
def test_each_page_opens_before_anything_is_checked(moderator, page):
    assert moderator.get(f"{ADMIN}/{page}").status_code == 200


def test_viewing_takes_its_own_permission(staff, client, blocked):
    viewer, other = staff("view_check"), staff("decide_review", "change_policy")
    for page in [*PAGES, *DOWNLOADS, f"check/{blocked.pk}/"]:
        statuses = [who.get(f"{ADMIN}/{page}").status_code for who in (viewer, other, client)]
        assert statuses == [200, 403, 302], page


def test_reviewing_and_changing_policy_are_separate(staff, blocked):
    reviewer, tuner = staff("view_check", "decide_review"), staff("view_check", "change_policy")
    reviews.appeal(blocked)
    for action in ("save", "calibrate", "versions/import", "versions/1/restore"):
        assert reviewer.post(f"{ADMIN}/policyversion/{action}").status_code == 403
    decide = (f"{ADMIN}/review/{blocked.pk}/decide", {"decision": "approved"})
    assert tuner.post(*decide).status_code == 403
    assert reviewer.post(*decide).status_code == 302
    assert tuner.post(f"{ADMIN}/policyversion/save", policy_form(tuner)).status_code == 302


def test_not_even_a_superuser_edits_or_deletes_a_check(admin_client, blocked):
    assert admin_client.post(f"{ADMIN}/check/{blocked.pk}/").status_code == 405
    for page in (f"check/{blocked.pk}/delete/", f"check/{blocked.pk}/change/", "check/add/"):
        assert admin_client.post(f"{ADMIN}/{page}").status_code == 404


def test_an_account_is_still_deleted_with_its_checks(admin_client, author, blocked):
    reviews.appeal(blocked)
    admin_client.post(f"/admin/auth/user/{author.pk}/delete/", {"post": "yes"})
    assert not Check.objects.exists()


def test_what_people_type_stays_text_on_every_page(moderator):
    item = services.register_item(MARKUP, kind=MARKUP, author=MARKUP, fields=[MARKUP])
    services.record_draft(item, f"{MARKUP} {DRAFT}", prompt=MARKUP)
    services.save_policy(MARKUP, gate.Policy(min_words=99, watch_phrases=(MARKUP,)), note=MARKUP)
    check = services.check_publish(item, f"&lt;img src=x&gt; {MARKUP} {EDITED}")
    reviews.appeal(check, MARKUP)
    for page in [*PAGES, f"check/{check.pk}/"]:
        html = moderator.get(f"{ADMIN}/{page}", {"kind": MARKUP}).text
        assert "&lt;img" in html
        assert "<img" not in html


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", "\r="])
def test_what_people_type_stays_text_in_the_csv(moderator, start):
    attempt(f"{start}A1", f'{start}SUM(1;2),"漢"\n{DRAFT}', author=f"{start}B2")
    (row,) = table(moderator.get(f"{ADMIN}/check/csv"))
    assert (row["item"], row["author"]) == (f"'{start}A1", f"'{start}B2")
    assert row["text"] == f'\'{start}SUM(1;2),"漢"\n{DRAFT}'


def test_the_check_page_explains_the_check(moderator, item):
    runs = [f"The tower has {count} steps. {DRAFT}" for count in (90, 120, 64)]
    services.record_draft(item, runs[0], samples=runs)
    check = services.check_publish(item, f"{runs[0]} She hates gulls.")
    services.record_draft(item, "A later draft.")
    page = moderator.get(f"{ADMIN}/check/{check.pk}/").text
    for shown in (
        'data-origin="author"',
        "Draft v2",
        "Is 90 right?",
        "<td>HUMAN",
        "policy version 1",
    ):
        assert shown in page
    assert "A later draft" not in page


def test_checks_are_filtered_and_paged(moderator, blocked, monkeypatch):
    monkeypatch.setattr("contributions.admin.checks.PAGE", 1)
    passed = attempt("2", EDITED, author="outsider")

    def found(**query):
        context = moderator.get(f"{ADMIN}/check/", query).context
        return [row.check for row in context["rows"]], context["older"]

    assert found(author="author") == found(outcome="block") == ([blocked], None)
    assert found(author="outsider") == ([passed], None)
    assert found(before=found()[1]) == ([blocked], None)
    assert found(before="soon") == ([], None)


@pytest.mark.parametrize(
    "query", ["kind=%00", "kind=other", "old=x&new=1", "old=1&new=" + "9" * 30]
)
def test_an_unknown_kind_or_version_is_not_found(moderator, blocked, query):
    assert moderator.get(f"{ADMIN}/policyversion/versions/?{query}").status_code == 404


def test_the_number_of_queries_does_not_grow_with_the_history(moderator, blocked):
    def queries():
        counts = []
        for page in [*PAGES, f"check/{blocked.pk}/"]:
            with CaptureQueriesContext(connection) as captured:
                moderator.get(f"{ADMIN}/{page}")
            counts.append(len(captured))
        return counts

    few = queries()
    for number in range(6):
        services.save_policy(KIND, gate.Policy(min_words=20 + number))
        reviews.appeal(check := attempt(f"more {number}", DRAFT))
        if number % 2:
            reviews.decide(check, approve=False)
    assert queries() == few
