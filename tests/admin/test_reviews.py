import pytest
from django.http import HttpResponse

from contributions import services
from contributions.errors import ConflictError, NotClearedError
from contributions.guard import guard_publish
from contributions.message import render_check
from contributions.models import Check
from contributions.models.moderation import ReviewReason
from contributions.services import access, reviews
from contributions.signals import review_decided
from contributions.testing import host_headers
from gate.errors import InputError
from tests.support.moderation import ADMIN, attempt
from tests.support.texts import DRAFT, EDITED


def post_appeal(client, check, **body):
    return client.post(f"/gate/api/checks/{check.pk}/appeal", body, "application/json")


def test_an_approval_covers_only_that_text(item, blocked):
    reviews.appeal(blocked)
    with pytest.raises(NotClearedError):
        services.clearance(item, blocked.text)
    reviews.decide(blocked, approve=True)
    assert services.clearance(item, blocked.text) == blocked
    assert not services.check_publish(item, blocked.text["text"] + "!").passed


def test_an_item_has_one_open_appeal(item, blocked):
    assert reviews.appeal(blocked) == reviews.appeal(blocked)
    other = services.check_publish(item, DRAFT)
    assert "earlier version" in render_check(other)
    with pytest.raises(ConflictError, match="already has an appeal"):
        reviews.appeal(other)
    reviews.decide(blocked, approve=False)
    assert reviews.appeal(other).decision == "open"


def test_a_declined_text_shows_the_note_and_cannot_be_appealed_again(item, blocked):
    reviews.appeal(blocked)
    reviews.decide(blocked, approve=False, note="<i>More</i>, please.")
    again = services.check_publish(item, blocked.text, confirmed=["anything"])
    assert "&lt;i&gt;More" in render_check(again)
    assert "I wrote this myself" not in render_check(again)
    with pytest.raises(ConflictError, match="already declined"):
        reviews.appeal(again)


@pytest.mark.parametrize("text", ["", EDITED], ids=["empty", "passed"])
def test_only_a_lack_of_own_words_can_be_appealed(item, text):
    with pytest.raises(ConflictError, match="too few own words"):
        reviews.appeal(services.check_publish(item, text))


@pytest.mark.parametrize("statement", ["\0", "a" * 2001], ids=["nul", "long"])
def test_a_statement_that_cannot_be_stored_is_refused(blocked, statement):
    with pytest.raises(InputError, match="The statement"):
        reviews.appeal(blocked, statement)


def test_the_first_decision_is_final(moderator, blocked):
    reviews.appeal(blocked)
    for decision in ("declined", "approved"):
        page = moderator.post(
            f"{ADMIN}/review/{blocked.pk}/decide", {"decision": decision}, follow=True
        )
    assert "no longer waiting" in page.text
    assert Check.objects.get(pk=blocked.pk).outcome == "block"


def test_the_queue_gives_each_entry_its_reason_and_leads_on_to_the_next(moderator, blocked):
    reviews.appeal(blocked)
    close, flagged = attempt("close", DRAFT), attempt("flagged", EDITED)
    Check.objects.filter(pk=close.pk).update(outcome="review", scored_outcome="review")
    reviews.send_to_review(flagged, ReviewReason.REVIEWER, "It answered yes.")
    rows = moderator.get(f"{ADMIN}/review/").context["waiting"]
    assert [row.review.reason for row in rows] == ["appeal", "abstention", "reviewer"]

    response = moderator.post(f"{ADMIN}/review/{close.pk}/decide", {"decision": "approved"})
    assert response.url == f"{ADMIN}/check/{flagged.pk}/"
    assert services.clearance(close.item, DRAFT).review.decided_by.is_staff


def test_the_host_hears_of_a_decision_once_it_is_committed(
    blocked, django_capture_on_commit_callbacks
):
    heard = []

    def listen(review, **_):
        heard.append((review.attempt.text, review.decision))

    review_decided.connect(listen)
    reviews.appeal(blocked)
    with django_capture_on_commit_callbacks(execute=True):
        reviews.decide(blocked, approve=True)
        assert not heard
    review_decided.disconnect(listen)
    assert heard == [(blocked.text, "approved")]


def test_an_appeal_and_its_decision_go_through_the_api(client, author, blocked):
    client.force_login(author)
    assert client.get(f"/gate/api/checks/{blocked.pk}/review").status_code == 404
    assert post_appeal(client, blocked, statement="Mine.").json()["decision"] == "open"
    reviews.decide(blocked, approve=True, note="Fine.")
    review = client.get(f"/gate/api/checks/{blocked.pk}/review").json()
    assert (review["decision"], review["note"], review["text"]) == (
        "approved",
        "Fine.",
        blocked.text,
    )

    assert client.get("/gate/api/decisions").status_code == 401
    host = {"Authorization": f"Bearer {access.create_key('host')}"}
    assert client.get("/gate/api/decisions", headers=host).json() == [review]
    assert (
        client.get("/gate/api/decisions", {"after": review["decided_at"]}, headers=host).json()
        == []
    )


def test_nobody_appeals_for_another_author(moderator, blocked):
    assert post_appeal(moderator, blocked).status_code == 404


def test_an_appeal_needs_no_javascript(rf, item):
    form = {"text": DRAFT, "publish_gate_appeal": "", "publish_gate_statement": "Mine."}
    page = guard_publish(rf.post("/", form), item, lambda text: HttpResponse()).text
    assert "A moderator will take a look" in page
    assert "publish_gate_appeal" not in page
    assert item.reviews.get().statement == "Mine."


def test_the_meter_honours_an_approval(blocked):
    assert not services.measure(blocked.item, blocked.text).passed
    reviews.appeal(blocked)
    reviews.decide(blocked, approve=True)
    assert services.measure(blocked.item, blocked.text).passed


@pytest.mark.parametrize(
    ("after", "status"),
    [("0.5", 422), ("1700000000", 422), ("2030-01-31", 422), ("2030-01-31T12:00:00.5Z", 200)],
)
def test_decisions_are_paged_only_by_a_time_that_is_written_out(client, author, after, status):
    response = client.get("/gate/api/decisions", {"after": after}, headers=host_headers())
    assert response.status_code == status
