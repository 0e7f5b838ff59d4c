from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import AnonymousUser, Group
from django.db import connection

import gate
from contributions import services
from contributions.errors import AppendOnlyError, ConflictError, NotClearedError
from contributions.models import Check, Draft, Item, Mode, Sample
from tests.support.texts import DRAFT, EDITED, PARAGRAPH

pytestmark = pytest.mark.django_db


def at_once(count, function):
    barrier = Barrier(count)

    def in_thread(number):
        barrier.wait()
        try:
            return function(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(in_thread, range(count)))


def test_an_item_attaches_to_any_model(author):
    group = Group.objects.create(name="editors")
    item = services.register_item(group, kind="group", author=author, fields=["name"])
    assert services.item_for(group) == item
    assert services.item_for(group).target == group


def test_registering_again_gives_the_same_item():
    items = {services.register_item("7", kind="post", author="them") for _ in range(2)}
    assert [item.author_key for item in items] == ["outside:them"]


@pytest.mark.parametrize("change", [{"author": "another"}, {"fields": ["title"]}])
def test_an_item_cannot_be_registered_again_on_other_terms(change):
    services.register_item("7", kind="post", author="them")
    with pytest.raises(ConflictError, match="already registered"):
        services.register_item("7", **{"kind": "post", "author": "them", **change})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"target": Group()}, "Save the group first"),
        ({"target": "a\0"}, "outside id has a NUL"),
        ({"kind": "k" * 65}, "1 to 64 characters"),
        ({"author": ""}, "The author"),
        ({"author": AnonymousUser()}, "saved user"),
        ({"fields": "body"}, "list of"),
        ({"fields": []}, "list of"),
        ({"fields": ["a", "a"]}, "different names"),
        ({"fields": ["\ud800"]}, "lone surrogate"),
    ],
)
def test_a_bad_registration_names_its_cause(change, cause):
    with pytest.raises(gate.InputError, match=cause):
        services.register_item(**{"target": "7", "kind": "post", "author": "them", **change})


def test_an_unknown_item_is_named():
    with pytest.raises(gate.InputError, match="no item for '404'"):
        services.item_for("404", kind="post")


@pytest.mark.parametrize(
    "call",
    [
        services.record_draft,
        services.check_publish,
        services.clearance,
        lambda item, text: services.record_draft(item, DRAFT, samples=[text]),
    ],
)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\0b", "NUL character at position 1"),
        ("a\ud83d", "lone surrogate at position 1"),
        ({"txet": "a"}, "unknown field 'txet'"),
        ({"text": None}, "must be a string"),
        ("a" * 200_001, "limit is 200,000"),
    ],
    ids=["nul", "surrogate", "field", "type", "length"],
)
def test_bad_text_names_its_cause_and_stores_nothing(item, call, text, cause):
    with pytest.raises(gate.InputError, match=cause):
        call(item, text)
    assert (Draft.objects.count(), Check.objects.count()) == (1, 0)
    assert Item.objects.get().draft_count == 1


def test_a_check_needs_every_field():
    item = services.register_item("7", kind="post", author="them", fields=["title", "body"])
    with pytest.raises(gate.InputError, match="lacks the field 'body'"):
        services.check_publish(item, {"title": PARAGRAPH})


def test_fields_are_scored_in_the_items_order():
    item = services.register_item("7", kind="post", author="them", fields=["summary", "b"])
    services.record_draft(item, {"summary": DRAFT})
    check = services.check_publish(item, {"b": PARAGRAPH, "summary": DRAFT})
    assert check.verdict.spans[0].field == "summary"


def test_an_empty_text_is_a_block(item):
    check = services.check_publish(item, "")
    assert (check.outcome, check.verdict.reasons[0].code) == ("block", "empty")


def test_an_item_with_no_draft_is_the_authors_own():
    item = services.register_item("7", kind="post", author="them")
    assert services.check_publish(item, "Hello there.").passed


@pytest.mark.parametrize("source", ["prompt", "samples"])
def test_prompts_and_samples_reach_the_scorer(item, source):
    given = {"prompt": PARAGRAPH, "samples": [PARAGRAPH] * 3}
    services.record_draft(item, DRAFT, **{source: given[source]})
    assert services.check_publish(item, EDITED).credited_words == 0


def test_samples_that_arrive_late_leave_a_pass_standing(item):
    check = services.check_publish(item, EDITED)
    services.record_samples(item.drafts.get(), [PARAGRAPH])
    assert services.check_publish(item, EDITED) == services.clearance(item, EDITED) == check


def test_a_confirmation_is_stored_and_its_pass_is_found_without_it(item):
    services.save_policy(item.kind, gate.Policy(watch_phrases=("speaks slowly",)))
    asked = services.check_publish(item, EDITED)
    ids = [question.id for question in asked.verdict.questions]
    confirmed = services.check_publish(item, EDITED, confirmed=ids)
    assert (asked.outcome, confirmed.outcome, confirmed.confirmed) == ("block", "pass", ids)
    assert services.check_publish(item, EDITED) == confirmed


def test_publishing_is_recorded_only_if_the_host_succeeds(item):
    services.check_publish(item, EDITED)
    with pytest.raises(ZeroDivisionError), services.publishing(item, EDITED):
        Group.objects.create(name=str(1 / 0))
    assert Check.objects.get().published_at is None
    with services.publishing(item, EDITED):
        pass
    assert Check.objects.get().published_at is not None


def test_a_blocked_text_is_not_cleared(item):
    services.check_publish(item, DRAFT)
    with pytest.raises(NotClearedError, match="says 'block'"):
        services.clearance(item, DRAFT)


@pytest.mark.parametrize(("mode", "scored"), [(Mode.SHADOW, "block"), (Mode.OFF, "")])
def test_shadow_and_off_block_nobody(item, mode, scored):
    services.save_policy(item.kind, gate.Policy(), mode=mode)
    check = services.check_publish(item, DRAFT)
    assert (check.outcome, check.scored_outcome) == ("pass", scored)
    assert services.clearance(item, DRAFT) == check


def test_policies_are_versioned_by_kind(author):
    saved = services.save_policy("post", gate.Policy(min_words=3), by=author, note="Short posts")
    assert services.current_policy("post") == saved
    assert (saved.number, saved.created_by, saved.policy.min_words) == (2, author, 3)
    assert services.current_policy("profile").policy == gate.Policy()
    with pytest.raises(AppendOnlyError):
        saved.save()


def test_a_policy_based_on_an_older_version_is_refused():
    seen = services.current_policy("post")
    services.save_policy("post", gate.Policy(min_words=3), based_on=seen)
    with pytest.raises(ConflictError, match="version 2"):
        services.save_policy("post", gate.Policy(min_words=4), based_on=seen)


def test_deleting_an_author_deletes_their_texts_and_keeps_their_policies(item, author):
    services.save_policy(item.kind, gate.Policy(), by=author)
    services.record_draft(item, DRAFT, samples=[DRAFT])
    services.check_publish(item, EDITED)
    author.delete()
    assert not any(model.objects.exists() for model in (Item, Draft, Sample, Check))
    assert services.current_policy(item.kind).number == 2


@pytest.mark.django_db(transaction=True)
def test_drafts_recorded_at_once_are_all_kept(item):
    at_once(8, lambda number: services.record_draft(Item.objects.get(), f"Draft {number}"))
    assert [draft.number for draft in item.drafts.all()] == list(range(1, 10))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("per_minute", [None, 1, 2])
def test_clicks_at_once_make_one_check_though_it_takes_the_last_turn(item, settings, per_minute):
    settings.PUBLISH_GATE_CHECKS_PER_MINUTE = per_minute
    settings.PUBLISH_GATE_WAIT_SECONDS = settings.PUBLISH_GATE_LEASE_SECONDS = 30
    checks = at_once(8, lambda number: services.check_publish(Item.objects.get(), EDITED))
    assert {(check.pk, check.outcome) for check in checks} == {(Check.objects.get().pk, "pass")}
    assert Check.objects.get().attempts == 1
