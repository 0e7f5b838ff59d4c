import pytest
from django.http import HttpResponse

from contributions import services
from contributions.guard import guard_publish
from tests.support.texts import DRAFT, EDITED


@pytest.fixture
def post(rf, item):
    def publish(text):
        return HttpResponse(text["text"], status=201)

    return lambda **data: guard_publish(rf.post("/", data), item, publish)


def test_a_text_that_passes_is_handed_over_as_it_was_posted(post):
    response = post(text=f" {EDITED}\r\n")
    assert (response.status_code, response.text) == (201, f" {EDITED}\r\n")


def test_the_page_keeps_the_text_and_the_rest_of_the_form(post):
    page = post(text=f"{DRAFT}</textarea>", tags=["sea", '"storm"']).text
    assert f"{DRAFT}&lt;/textarea&gt;</textarea>" in page
    assert 'name="tags" value="sea"' in page
    assert 'name="tags" value="&quot;storm&quot;"' in page


@pytest.mark.parametrize(
    ("extra", "status", "cause"),
    [("\0", 400, "NUL character"), ("a" * 200_000, 413, "limit is 200,000")],
    ids=["nul", "long"],
)
def test_bad_input_is_explained_and_given_back(post, extra, status, cause):
    response = post(text=DRAFT + extra)
    assert response.status_code == status
    assert cause in response.text
    assert DRAFT + extra in response.text


def test_a_pending_check_asks_the_author_to_wait(sent, post):
    assert "taking a moment longer" in post(text=EDITED).text


def test_a_draft_that_arrives_just_after_the_check_stops_the_publish(post, monkeypatch):
    check_publish = services.check_publish

    def overtaken(item, text, **options):
        check = check_publish(item, text, **options)
        services.record_draft(item, text)
        return check

    monkeypatch.setattr(services, "check_publish", overtaken)
    assert "Nothing was published" in post(text=EDITED).text
