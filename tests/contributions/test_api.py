import uuid

import pytest
from django.db import OperationalError

import gate
from contributions import services
from tests.support.texts import DRAFT, EDITED, PARAGRAPH


def error_of(response):
    assert response.json().keys() == {"error"}
    error = response.json()["error"]
    return response.status_code, error["code"], error["message"]


def test_a_host_registers_drafts_checks_and_publishes(host):
    item = host.call("/items", {"kind": "post", "target_id": "7", "author": "them"}).json()
    path = f"/items/{item['id']}"
    draft = host.call(f"{path}/drafts", {"text": DRAFT, "prompt": "A keeper"})
    assert (draft.status_code, draft.json()["number"]) == (201, 1)

    blocked = host.call(f"{path}/checks", {"text": DRAFT}).json()
    assert (blocked["outcome"], blocked["verdict"]["reasons"][0]["code"]) == (
        "block",
        "needs_words",
    )
    assert error_of(host.call(f"{path}/publish", {"text": DRAFT}))[:2] == (409, "not_passed")
    assert error_of(host.call(f"{path}/publish", {"text": EDITED}))[:2] == (409, "not_checked")

    passed = host.call(f"{path}/checks", {"text": EDITED}).json()
    published = host.call(f"{path}/publish", {"text": EDITED}).json()
    assert (published["id"], passed["published_at"]) == (passed["id"], None)
    assert published["published_at"]
    assert host.call(f"{path}/publish", {"text": EDITED}).json() == published
    assert host.call(f"/checks/{passed['id']}").json() == published


def test_the_verdict_is_the_librarys(host, item):
    text = f"👩‍🚀 {DRAFT} <b>{PARAGRAPH}</b>"
    answer = host.call(f"/items/{item.pk}/checks", {"text": text}).json()
    expected = gate.check({"text": text}, [{"text": DRAFT}], "A lighthouse keeper")
    assert gate.Verdict.from_dict(answer["verdict"]) == expected


@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        ({"text": "a\0"}, 422, "invalid_input", "NUL"),
        ({"text": "a\ud83d"}, 422, "invalid_input", "lone surrogate"),
        ({"text": {"text": "a\ud83d"}}, 422, "invalid_input", "lone surrogate"),
        ({"text": {"\ud83d": "a"}}, 422, "invalid_input", "lone surrogate"),
        ({"text": {"bio": "a"}}, 422, "invalid_input", "unknown field 'bio'"),
        ({"text": 7}, 422, "invalid_input", "text"),
        ({"text": {"text": 7}}, 422, "invalid_input", "mapping of field names to strings"),
        ({}, 422, "invalid_input", "body.text: Field required"),
        ([], 422, "invalid_input", "body"),
        ({"text": "a", "confirmed": ["\0"]}, 422, "invalid_input", "NUL"),
        ({"text": "a" * 200_001}, 413, "too_long", "200,000"),
        ({"text": "a" * 3_000_000}, 413, "too_long", "200,000"),
    ],
)
def test_bad_input_gets_the_error_shape(host, item, body, status, code, cause):
    error = error_of(host.call(f"/items/{item.pk}/checks", body))
    assert error[:2] == (status, code)
    assert cause in error[2]


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe\x00"])
def test_a_body_that_is_not_json_gets_the_error_shape(host, item, body):
    response = host.post(f"/gate/api/items/{item.pk}/checks", body, "application/json")
    assert error_of(response)[:2] == (400, "bad_request")


def test_an_unknown_item_path_or_method_gets_the_error_shape(host):
    unknown = uuid.uuid4()
    assert error_of(host.call(f"/items/{unknown}")) == (
        404,
        "not_found",
        f"There is no item {unknown}.",
    )
    assert error_of(host.call("/items/7"))[:2] == (422, "invalid_input")
    assert error_of(host.call("/nothing/here"))[:2] == (404, "not_found")
    assert error_of(host.delete("/gate/api/items"))[:2] == (405, "method_not_allowed")


@pytest.mark.parametrize(
    ("fault", "expected"), [(OperationalError, (503, "unavailable")), (KeyError, (500, "fault"))]
)
def test_a_fault_gets_the_error_shape(host, item, monkeypatch, caplog, fault, expected):
    def fail(*arguments, **options):
        raise fault("gone")

    monkeypatch.setattr(services, "check_publish", fail)
    assert error_of(host.call(f"/items/{item.pk}/checks", {"text": DRAFT}))[:2] == expected
    assert "gone" in caplog.text


def test_a_text_at_the_limit_is_checked_however_it_is_escaped(host, item):
    assert host.call(f"/items/{item.pk}/checks", {"text": "🙂" * 200_000}).status_code == 200


def test_a_browser_needs_its_csrf_token(item, author, signed_in):
    browser = signed_in(author, enforce_csrf_checks=True)
    assert error_of(browser.call(f"/items/{item.pk}/checks", {"text": DRAFT}))[0] == 403


def test_a_browser_can_neither_register_nor_publish(item, author, signed_in):
    services.check_publish(item, EDITED)
    browser = signed_in(author)
    assert browser.call(f"/items/{item.pk}/publish", {"text": EDITED}).status_code == 401
    assert browser.call("/items", {"kind": "a", "target_id": "b", "author": "c"}).status_code == 401


def test_the_openapi_document_gives_every_operation_the_error_shape(host):
    paths = host.call("/openapi.json").json()["paths"]
    operations = [operation for path in paths.values() for operation in path.values()]
    assert operations
    for operation in operations:
        schema = operation["responses"]["413"]["content"]["application/json"]["schema"]
        assert schema == {"$ref": "#/components/schemas/Error"}


@pytest.mark.parametrize("after", ["0574-10-11T10:51:51-20:49", "0001-01-01T00:00:00%2B20:00"])
def test_a_time_that_the_database_cannot_hold_is_no_server_error(host, after):
    assert host.call(f"/decisions?after={after}").status_code in (200, 422)
