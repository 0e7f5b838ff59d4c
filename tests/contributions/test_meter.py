"""The live meter, and the rate limits on it and on checks."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import gate
from contributions import services
from contributions.models import Check, Mode
from tests.contributions.test_api import error_of
from tests.support.servers import new_database
from tests.support.site import Site
from tests.support.texts import DRAFT, EDITED


@pytest.fixture
def three_a_minute(settings):
    settings.PUBLISH_GATE_METER_PER_MINUTE = settings.PUBLISH_GATE_CHECKS_PER_MINUTE = 3


def statuses(host, item, door, texts):
    return [host.call(f"/items/{item.pk}/{door}", {"text": text}).status_code for text in texts]


@pytest.mark.parametrize("text", [DRAFT, EDITED, ""], ids=["block", "pass", "empty"])
def test_the_meter_says_what_a_check_would_and_clears_nothing(host, item, text):
    reading = host.call(f"/items/{item.pk}/meter", {"text": text}).json()
    assert not Check.objects.exists()
    check = host.call(f"/items/{item.pk}/checks", {"text": text}).json()
    assert reading == {name: check[name] for name in ("outcome", "verdict", "mode")}


@pytest.mark.usefixtures("three_a_minute")
@pytest.mark.parametrize("door", ["meter", "checks"])
def test_hammering_is_refused_for_a_while_on_all_of_that_authors_items(
    host, item, author, door, monkeypatch
):
    own = services.register_item("2", kind=item.kind, author=author)
    strangers = services.register_item("3", kind=item.kind, author="stranger")
    assert statuses(host, item, door, "abcd") == [200, 200, 200, 429]
    refused = host.call(f"/items/{own.pk}/{door}", {"text": "e"})
    assert (error_of(refused)[1], refused["Retry-After"]) == ("rate_limited", "20")
    assert not own.checks.exists()
    assert statuses(host, strangers, door, "a") == [200]
    later = time.time() + 20
    monkeypatch.setattr(time, "time", lambda: later)
    assert statuses(host, item, door, "ef") == [200, 429]


@pytest.mark.usefixtures("three_a_minute")
def test_neither_the_meter_nor_retries_use_up_an_authors_checks(host, item):
    statuses(host, item, "meter", "abcd")
    assert statuses(host, item, "checks", "aaaabca") == [200] * 7


@pytest.mark.usefixtures("three_a_minute")
@pytest.mark.parametrize("mode", [Mode.SHADOW, Mode.OFF])
def test_no_publish_is_limited_while_the_policy_is_not_enforced(host, item, mode):
    services.save_policy(item.kind, gate.Policy(), mode=mode)
    assert statuses(host, item, "checks", "abcd") == [200] * 4
    assert host.call(f"/items/{item.pk}/meter", {"text": DRAFT}).json()["outcome"] == "pass"


@pytest.mark.servers
def test_the_limit_holds_across_processes(tmp_path, postgres):
    site = Site(tmp_path, database_url=new_database(postgres), meter_per_minute=2)
    site.manage("migrate")
    with (
        site.web() as first,
        site.web() as second,
        site.host_client(first) as one,
        site.host_client(second) as other,
        ThreadPoolExecutor(12) as pool,
    ):
        item = one.post("/items", json={"kind": "post", "target_id": "1", "author": "them"}).json()
        answers = pool.map(
            lambda api: api.post(f"/items/{item['id']}/meter", json={"text": DRAFT}).status_code,
            [one, other] * 6,
        )
        assert sorted(answers) == [200] * 2 + [429] * 10
