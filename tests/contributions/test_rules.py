"""The eight rules that always hold."""

import pytest

import gate
from contributions import services
from contributions.errors import AppendOnlyError, NotClearedError
from contributions.models import Check, Draft
from contributions.standalone.catalog import drafting
from contributions.standalone.catalog.models import Character
from gate.verdict import SCORER_VERSION
from tests.support.texts import DRAFT, EDITED, PARAGRAPH


@pytest.fixture
def character(author, client):
    client.force_login(author)
    character = drafting.new_character(author)
    drafting.draft_next(character)
    return character


def with_paragraph(character):
    return {**character.private_text, "greeting": character.private_text["greeting"] + PARAGRAPH}


def refusal(item, text):
    with pytest.raises(NotClearedError) as raised, services.publishing(item, text):
        pytest.fail("It was published.")
    return raised.value.code


@pytest.mark.parametrize(
    "text",
    [
        DRAFT[: DRAFT.index("Every")],
        ". ".join(reversed(DRAFT.split(". "))),
        f"{DRAFT} {DRAFT}",
        f"<p><b>{DRAFT.upper()}</b></p>",
        DRAFT.replace("e", "е").replace(" ", " \u200b"),
    ],
    ids=["deleted", "moved", "repeated", "reformatted", "disguised"],
)
def test_1_handling_the_models_text_earns_nothing(item, text):
    check = services.check_publish(item, text)
    assert (check.outcome, check.credited_words) == ("block", 0)


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: draft.save(),
        lambda draft: draft.delete(),
        lambda draft: draft.item.drafts.update(text={}),
        lambda draft: Draft.objects.all().delete(),
    ],
)
def test_2_drafts_are_append_only(item, change):
    with pytest.raises(AppendOnlyError):
        change(item.drafts.get())
    assert item.drafts.get().text == {"text": DRAFT}


def test_2_a_browser_cannot_supply_a_draft(item, author, signed_in):
    author.is_superuser = True
    author.save()
    browser = signed_in(author)
    assert browser.call(f"/items/{item.pk}/drafts", {"text": "x"}).status_code == 401
    assert (
        browser.call(f"/items/{item.pk}/checks", {"text": DRAFT, "drafts": []}).status_code == 422
    )
    assert item.drafts.count() == 1


def test_3_a_pass_covers_only_the_exact_text(item):
    assert services.check_publish(item, EDITED).passed
    assert refusal(item, EDITED + " ") == "not_checked"
    assert refusal(item, DRAFT) == "not_checked"
    assert services.clearance(item, EDITED).text == {"text": EDITED}


def test_3_a_pass_ends_with_a_new_draft(item):
    assert services.check_publish(item, EDITED).passed
    services.record_draft(services.item_for("1", kind="profile"), EDITED)
    assert refusal(item, EDITED) == "stale_check"
    assert services.check_publish(item, EDITED).outcome == "block"


def test_3_a_pass_ends_with_a_new_policy_version(item):
    assert services.check_publish(item, EDITED).passed
    services.save_policy(item.kind, gate.Policy(min_words=500))
    assert refusal(item, EDITED) == "stale_check"
    assert services.check_publish(item, EDITED).outcome == "block"


def test_3_a_pass_is_for_one_item(item, author):
    other = services.register_item("2", kind=item.kind, author=author)
    services.record_draft(other, DRAFT)
    assert services.check_publish(item, EDITED).passed
    assert refusal(other, EDITED) == "not_checked"


def test_3_editing_a_public_item_is_gated_and_a_private_save_is_not(character, client):
    draft, edited = character.private_text, with_paragraph(character)
    client.post(f"/characters/{character.pk}/publish", edited)
    client.post(f"/characters/{character.pk}/publish", draft)
    assert client.post(f"/characters/{character.pk}/save", draft).status_code == 302
    character.refresh_from_db()
    assert (character.greeting, character.private_text) == (edited["greeting"], draft)
    assert Check.objects.count() == 2


def test_4_the_server_enforces_without_the_script(character, client):
    response = client.post(f"/characters/{character.pk}/publish", character.private_text)
    assert "Make it yours" in response.text
    assert Character.objects.get().published_at is None


@pytest.mark.usefixtures("broken_scorer")
def test_5_a_fault_publishes_nothing_and_loses_nothing(character, client):
    response = client.post(f"/characters/{character.pk}/publish", with_paragraph(character))
    assert "your text is safe" in response.text
    assert PARAGRAPH in response.text
    assert Check.objects.get().text == with_paragraph(character)
    assert Character.objects.get().published_at is None


def test_6_text_is_stored_as_it_was_sent(item):
    text = f"  ＦＵＬＬ e\u0301 \u200b👩‍🚀\r\n<B>{PARAGRAPH}</B>\t\n"
    services.record_draft(item, text[:20])
    services.check_publish(item, text)
    assert item.drafts.last().text == {"text": text[:20]}
    assert services.clearance(item, text).text == {"text": text}


def test_7_an_author_sees_only_their_own(item, author, signed_in, django_user_model):
    check = services.check_publish(item, DRAFT)
    own, other = signed_in(author), signed_in(django_user_model.objects.create_user("other"))
    for request in [
        [f"/items/{item.pk}"],
        [f"/items/{item.pk}/drafts"],
        [f"/items/{item.pk}/checks", {"text": DRAFT}],
        [f"/checks/{check.pk}"],
        [f"/checks/{check.pk}/message"],
    ]:
        assert (own.call(*request).status_code, other.call(*request).status_code) == (200, 404)


def test_8_a_check_can_be_explained_later(item):
    first = services.save_policy(item.kind, gate.Policy(min_words=99))
    services.check_publish(item, EDITED)
    services.save_policy(item.kind, gate.Policy(min_words=1))
    services.record_draft(item, PARAGRAPH)

    check = Check.objects.get()
    assert (check.policy_version, check.verdict.scorer_version) == (first, SCORER_VERSION)
    assert "ran" in check.verdict.signals.values()
    assert len(set(check.verdict.signals.values())) > 1
    assert services.scoring.verdict_for(check, first.policy) == check.verdict
