"""The side doors that the reuse index closes, and the honest authors whom it lets by."""

from itertools import count

import pytest
from django.db.models import RestrictedError
from hypothesis import given, settings
from hypothesis import strategies as st

import gate
from contributions import passages, services
from contributions.models import Check, Fingerprint, Item, Mode, Source
from contributions.services import reuse
from contributions.services.scoring import verdict_for
from contributions.testing import DRAFT as OTHER_DRAFT
from contributions.testing import own_paragraph
from gate.text.words import read
from tests.contributions.test_services import at_once
from tests.support.texts import DRAFT, EDITED, PARAGRAPH

pytestmark = pytest.mark.django_db
numbers = count(100)


def new_item(draft=None, author="stranger", kind="profile"):
    item = services.register_item(str(next(numbers)), kind=kind, author=author)
    if draft:
        services.record_draft(item, draft)
    return item


def publish(item, text):
    check = services.check_publish(item, text)
    with services.publishing(item, text):
        return check


def reused(check):
    spans = [span for span in check.verdict.spans if span.origin == "reused"]
    return " ".join(check.text[span.field][span.start : span.end] for span in spans)


@given(st.data())
@settings(max_examples=60, derandomize=True, deadline=None)
def test_any_fifteen_words_share_a_fingerprint_wherever_they_are_pasted(data):
    words = st.text("abcdefg", min_size=1, max_size=5)
    pasted = data.draw(st.lists(words, min_size=15, max_size=15))
    first, second = (
        read(" ".join([*data.draw(st.lists(words)), *pasted, *data.draw(st.lists(words))]))
        for _ in range(2)
    )
    assert set(passages.fingerprints(first)) & set(passages.fingerprints(second))


@pytest.mark.parametrize("same_account", [True, False])
@pytest.mark.parametrize(
    "pasted",
    [
        DRAFT,
        " ".join(DRAFT.split()[20:36]),
        f"<p><b>{DRAFT.upper()}</b></p>",
        DRAFT.replace("e", "е").replace(" ", " \u200b"),
        ". ".join(reversed(DRAFT.split(". "))),
        DRAFT.replace("last", "only").replace("tea", "soup").replace("blue", "red"),
    ],
    ids=["whole", "part", "reformatted", "disguised", "moved", "touched"],
)
def test_a_draft_pasted_into_a_hand_written_item_is_blocked(item, author, same_account, pasted):
    by_hand = new_item(author=author if same_account else "stranger", kind="another kind")
    check = services.check_publish(by_hand, pasted)
    assert check.outcome == "block"
    assert "reused" in [reason.code for reason in check.verdict.reasons]


@pytest.mark.parametrize("same_account", [True, False])
@pytest.mark.parametrize("draft", [DRAFT, None])
def test_a_clone_of_a_published_item_is_blocked(item, author, same_account, draft):
    publish(item, EDITED)
    clone = new_item(draft, author if same_account else "stranger")
    check = services.check_publish(clone, EDITED)
    assert (check.outcome, check.credited_words) == ("block", 0)


@pytest.mark.parametrize("mode", [Mode.SHADOW, Mode.OFF])
def test_what_was_published_without_a_pass_cannot_be_cloned_either(mode):
    services.save_policy("lax", gate.Policy(min_words=500), mode=mode)
    publish(new_item(DRAFT, kind="lax"), EDITED)
    assert services.check_publish(new_item(), PARAGRAPH).outcome == "block"


def test_a_stock_paragraph_earns_credit_once_even_before_it_is_published(item, author):
    assert services.check_publish(item, EDITED).passed
    check = services.check_publish(new_item(OTHER_DRAFT, author), f"{OTHER_DRAFT} {PARAGRAPH}")
    assert (check.outcome, reused(check)) == ("block", PARAGRAPH)


@pytest.mark.django_db(transaction=True)
def test_a_stock_paragraph_earns_credit_once_in_items_checked_at_once(settings):
    settings.PUBLISH_GATE_WAIT_SECONDS = settings.PUBLISH_GATE_LEASE_SECONDS = 30
    items = [new_item(DRAFT) for _ in range(6)]
    checks = at_once(6, lambda number: services.check_publish(items[number], EDITED))
    assert sorted(check.outcome for check in checks) == ["block"] * 5 + ["pass"]


def test_a_paragraph_stays_good_for_its_item_whatever_others_do_with_it(item):
    first = publish(item, EDITED)
    for seed in range(reuse.MAX_SOURCES + 2):
        around = f"{own_paragraph(seed)} {PARAGRAPH} {own_paragraph(seed + 100)}"
        if seed % 2:
            publish(new_item(), around)
        else:
            new_item(draft=around)
    again = services.check_publish(item, f"{EDITED} {own_paragraph(101)}")
    assert again.credited_words >= first.credited_words
    assert own_paragraph(101) in reused(again)
    assert "driftwood" not in reused(again)


def test_a_blocked_attempt_or_a_meter_reading_takes_no_words(item):
    services.save_policy("strict", gate.Policy(min_words=500))
    assert not services.check_publish(new_item(DRAFT, kind="strict"), EDITED).passed
    assert services.measure(new_item(DRAFT), EDITED).passed
    assert services.check_publish(item, EDITED).passed


def test_items_with_one_draft_add_nothing_to_the_index_and_each_passes_on_its_own_words(item):
    indexed = Fingerprint.objects.count()
    items = [new_item(DRAFT, f"author {number}") for number in range(25)]
    assert Fingerprint.objects.count() == indexed
    checks = [publish(each, f"{DRAFT} {own_paragraph(seed)}") for seed, each in enumerate(items)]
    assert min(check.credited_words for check in checks) > 30


@pytest.mark.parametrize(
    "text",
    [
        "She would rather hand you a mug of tea than a compliment.",
        "As Gran says, every object that washes ashore is recorded in a blue ledger. Ha!",
        f"{PARAGRAPH} I once read: “{' '.join(DRAFT.split()[9:35])}”",
    ],
    ids=["a phrase alone", "a short quotation", "a long quotation among own words"],
)
def test_a_hand_written_item_may_quote(item, text):
    assert services.check_publish(new_item(), text).passed


def test_a_match_reveals_nothing_of_the_other_item(item, host):
    pasted = DRAFT[: DRAFT.index("Lately")]
    answer = host.call(f"/items/{new_item().pk}/checks", {"text": pasted})
    message = host.call(f"/checks/{answer.json()['id']}/message")
    assert answer.json()["outcome"] == "block"
    for shown in (answer.text, message.text, str(Check.objects.values().get())):
        assert not any(secret in shown for secret in ("told no one", str(item.pk), item.author_key))


def test_a_check_gives_the_same_verdict_however_the_index_changes(item, author):
    matched = services.check_publish(new_item(), f"{DRAFT} Hello there.")
    services.save_policy("strict", gate.Policy(min_words=500))
    unmatched = services.check_publish(new_item(DRAFT, kind="strict"), EDITED)
    publish(new_item(), PARAGRAPH)
    author.delete()
    assert matched.reused
    for check in Check.objects.filter(pk__in=[matched.pk, unmatched.pk]):
        assert verdict_for(check, check.policy_version.policy) == check.verdict


def test_erasing_an_author_erases_their_part_of_the_index(item, author):
    check = publish(item, EDITED)
    with pytest.raises(RestrictedError):
        check.delete()
    author.delete()
    assert not any(model.objects.exists() for model in (Item, Source, Fingerprint))
    assert services.check_publish(new_item(), EDITED).passed


def test_a_shared_draft_stays_indexed_until_its_last_item_is_erased(item, author):
    for name in ("second", "third"):
        new_item(DRAFT, name)
    author.delete()
    assert services.check_publish(new_item(), DRAFT).outcome == "block"
    services.erase_author("second")
    assert services.check_publish(new_item(), DRAFT).outcome == "block"
    services.erase_author("third")
    assert services.check_publish(new_item(), DRAFT).passed


def test_words_of_an_erased_item_pass_to_the_next_that_published_them():
    publish(new_item(author="first"), f"{PARAGRAPH} {own_paragraph(1)}")
    quoting = new_item(author="second")
    publish(quoting, f"{PARAGRAPH} {own_paragraph(2)}")
    services.erase_author("first")
    assert services.check_publish(new_item(), PARAGRAPH).outcome == "block"
    assert not services.check_publish(new_item(), own_paragraph(1)).reused
    assert not services.check_publish(quoting, PARAGRAPH).reused


@pytest.mark.parametrize("erased", ["a", "b", "ab", "ba", "ac", "cab"])
def test_after_erasures_the_index_is_as_if_those_authors_had_never_written(erased):
    def index():
        return set(Fingerprint.objects.values_list("value", "source__item__outside_author"))

    written = [("a", 1, 2), ("a", 2, 3), ("b", 2, 3), ("c", 3, 1), ("d", 1, 2), ("d", 3, 4)]
    for name, *seeds in written:
        new_item(" ".join(map(own_paragraph, seeds)), name)
    for name in erased:
        services.erase_author(name)
    left = index()
    Item.objects.all().delete()
    for name, *seeds in written:
        if name not in erased:
            new_item(" ".join(map(own_paragraph, seeds)), name)
    assert left == index()


def test_a_text_made_of_many_items_is_aligned_with_a_bounded_number(monkeypatch):
    drafts = [own_paragraph(seed) for seed in range(reuse.MAX_SOURCES * 2)]
    for draft in drafts:
        new_item(draft)
    aligned, shared = [], passages.shared
    monkeypatch.setattr(passages, "shared", lambda *given: aligned.append(1) or shared(*given))
    assert services.check_publish(new_item(), " ".join(drafts)).reused
    assert len(aligned) == reuse.MAX_SOURCES


def test_a_text_at_the_limit_is_indexed_and_found():
    text = " ".join(f"w{number:x}" for number in range(33_000))
    new_item(text)
    assert services.check_publish(new_item(), text).outcome == "block"
