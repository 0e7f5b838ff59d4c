"""Keys, tokens, origins and retries: what each caller can and cannot do."""

import time

import pytest
from django.core.management import CommandError, call_command

import gate
from contributions import services
from contributions.models import ApiKey, Check, Mode
from tests.contributions.conftest import ApiClient
from tests.contributions.test_api import error_of
from tests.support.texts import DRAFT, EDITED, PARAGRAPH

pytestmark = pytest.mark.django_db


def bearing(secret):
    return ApiClient(headers={"Authorization": f"Bearer {secret}"}, enforce_csrf_checks=True)


@pytest.fixture
def token(host, item):
    return host.call(f"/items/{item.pk}/tokens", {}).json()["token"]


def test_a_key_is_shown_once_and_works_until_it_is_revoked(item, capsys):
    call_command("gate_keys", "create", "production")
    key = capsys.readouterr().out.strip()
    prefix, secret = key[:12], key[13:]
    call_command("gate_keys", "list")
    listing = capsys.readouterr().out
    assert prefix in listing
    assert secret not in listing + str(ApiKey.objects.values().get())
    assert bearing(key).call(f"/items/{item.pk}").status_code == 200
    call_command("gate_keys", "revoke", prefix)
    assert bearing(key).call(f"/items/{item.pk}").status_code == 401


def test_revoking_an_unknown_key_is_an_error():
    with pytest.raises(CommandError, match="No key has that prefix"):
        call_command("gate_keys", "revoke", "pgk_00000000")


@pytest.mark.parametrize("secret", ["", "pgk_", "pgk_é\0:x:y", "{prefix}", "{digest}", "{token}x"])
def test_a_wrong_key_or_token_is_refused(item, token, secret):
    secret = secret.format(token=token, **ApiKey.objects.values().get())
    assert error_of(bearing(secret).call(f"/items/{item.pk}"))[:2] == (401, "unauthorized")


def test_a_token_checks_its_own_item_and_sees_no_other(item, author, token):
    other = services.register_item("2", kind=item.kind, author=author)
    browser = bearing(token)
    for each, status in (item, 200), (other, 404):
        check = services.check_publish(each, DRAFT)
        for request in [
            [f"/items/{each.pk}"],
            [f"/items/{each.pk}/drafts"],
            [f"/items/{each.pk}/checks", {"text": DRAFT}],
            [f"/items/{each.pk}/meter", {"text": DRAFT}],
            [f"/checks/{check.pk}"],
            [f"/checks/{check.pk}/message"],
        ]:
            assert browser.call(*request).status_code == status
    forged = token.replace(str(item.pk), str(other.pk))
    assert bearing(forged).call(f"/items/{other.pk}").status_code == 401


def test_a_token_cannot_draft_register_publish_or_renew_itself(item, token):
    services.check_publish(item, EDITED)
    for path, body in {
        "/items": {"kind": "lax", "target_id": "1", "author": "them"},
        f"/items/{item.pk}/drafts": {"text": "x"},
        f"/items/{item.pk}/publish": {"text": EDITED},
        f"/items/{item.pk}/tokens": {},
    }.items():
        assert bearing(token).call(path, body).status_code == 401


def test_a_browser_cannot_pick_a_laxer_kind_or_policy(item, token):
    services.save_policy("lax", gate.Policy(), mode=Mode.OFF)
    browser, path = bearing(token), f"/items/{item.pk}/checks"
    assert browser.call(path, {"text": DRAFT, "kind": "lax"}).status_code == 422
    assert browser.call(path, {"text": DRAFT, "policy": {"min_words": 0}}).status_code == 422
    assert browser.call(f"{path}?kind=lax", {"text": DRAFT}).json()["outcome"] == "block"


def test_an_expired_token_says_so(item, token, monkeypatch):
    later = time.time() + 901
    monkeypatch.setattr(time, "time", lambda: later)
    assert error_of(bearing(token).call(f"/items/{item.pk}"))[:2] == (401, "token_expired")


@pytest.mark.parametrize(
    ("origin", "path", "allowed"),
    [
        ("https://host.example", "/gate/api/items", True),
        ("https://other.example", "/gate/api/items", False),
        ("https://host.example", "/admin/login/", False),
    ],
)
def test_only_listed_origins_may_call_and_only_the_api(client, settings, origin, path, allowed):
    settings.CORS_ALLOWED_ORIGINS = ["https://host.example"]
    asked = client.options(
        path, headers={"Origin": origin, "Access-Control-Request-Method": "POST"}
    )
    assert (asked.get("Access-Control-Allow-Origin") == origin) == allowed
    assert ("authorization" in asked.get("Access-Control-Allow-Headers", "")) == allowed
    assert "Access-Control-Allow-Credentials" not in asked


def test_a_retried_draft_changes_nothing_even_after_a_newer_one(host, item):
    path, body = f"/items/{item.pk}", {"text": "Take two.", "samples": ["Take 2.", "Take 2."]}
    first = host.call(f"{path}/drafts", body).json()
    host.call(f"{path}/drafts", {"text": "Take three."})
    host.call(f"{path}/checks", {"text": EDITED})
    assert host.call(f"{path}/drafts", body).json() == first
    assert (item.drafts.count(), item.samples.count()) == (3, 2)
    assert host.call(f"{path}/publish", {"text": EDITED}).status_code == 200


def test_a_pass_does_not_survive_an_edit_a_regeneration_or_a_move_to_another_item(host, item):
    other = services.register_item("2", kind=item.kind, author="them")
    host.call(f"/items/{item.pk}/checks", {"text": EDITED})

    def refusal(each, text):
        return error_of(host.call(f"/items/{each.pk}/publish", {"text": text}))[1]

    assert refusal(item, DRAFT) == refusal(other, EDITED) == "not_checked"
    host.call(f"/items/{item.pk}/drafts", {"text": PARAGRAPH})
    assert refusal(item, EDITED) == "stale_check"
    assert Check.objects.get().published_at is None
