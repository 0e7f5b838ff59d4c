import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from contributions import services
from gate import Policy
from tests.support.moderation import ADMIN, KIND, policy_form
from tests.support.texts import DRAFT

TUNING = f"{ADMIN}/policyversion"

pytestmark = pytest.mark.usefixtures("blocked")


def upload(client, content, based_on=1):
    file = SimpleUploadedFile("policy.json", content)
    return client.post(
        f"{TUNING}/versions/import", {"file": file, "based_on": based_on}, follow=True
    )


def test_saving_makes_a_version_with_who_and_why(moderator):
    form = policy_form(moderator, min_share="7", watch_phrases="one\r\n\r\n two ", note="Spam.")
    moderator.post(f"{TUNING}/save", form)
    version = services.current_policy(KIND)
    assert version.policy == Policy(min_share=0.07, watch_phrases=("one", "two"))
    assert (version.number, version.note, version.created_by.is_staff) == (2, "Spam.", True)


def test_saving_an_untouched_form_changes_no_setting(moderator):
    policy = Policy(min_share=0.0125, strict=True, enough_words=9, messages={"empty": "Write."})
    services.save_policy(KIND, policy, mode="shadow")
    moderator.post(f"{TUNING}/save", policy_form(moderator))
    version = services.current_policy(KIND)
    assert (version.number, version.policy, version.mode) == (3, policy, "shadow")


@pytest.mark.parametrize(("mode", "scored"), [("shadow", "block"), ("off", "")])
def test_shadow_and_off_block_nobody(moderator, item, mode, scored):
    moderator.post(f"{TUNING}/save", policy_form(moderator, mode=mode))
    check = services.check_publish(item, DRAFT)
    assert (check.outcome, check.scored_outcome) == ("pass", scored)
    assert moderator.get(f"{ADMIN}/check/{check.pk}/").status_code == 200


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("min_share", "101", "from 0% to 100%"),
        ("min_share", "nan", "Enter a number"),
        ("min_words", "-1", "from 0 to 10,000"),
        ("confidence_forms", "26", "from 0 to 25"),
        ("message_needs_words", "{name}", "uses {name}"),
        ("watch_phrases", "a\0b", "Null characters"),
        ("mode", "lenient", "valid choice"),
        ("note", " ", "Say why"),
    ],
)
def test_a_bad_setting_gets_an_error_that_says_why(moderator, field, value, why):
    response = moderator.post(f"{TUNING}/save", policy_form(moderator, **{field: value}))
    assert why in response.context["form"].errors[field][0]
    assert why in response.text
    assert services.current_policy(KIND).number == 1


def test_the_second_of_two_moderators_is_told_and_keeps_their_form(moderator):
    first, second = policy_form(moderator, min_words=20), policy_form(moderator, min_words=5)
    moderator.post(f"{TUNING}/save", first)
    response = moderator.post(f"{TUNING}/save", second)
    assert "→ 20" in response.context["form"].non_field_errors()[0]
    assert services.current_policy(KIND).policy.min_words == 20

    moderator.post(f"{TUNING}/save", response.context["form"].data)
    assert services.current_policy(KIND).policy.min_words == 5


def test_versions_are_compared_and_rolled_back(moderator):
    services.save_policy(KIND, Policy(watch_phrases=("mute",)), mode="off")
    compared = moderator.get(f"{TUNING}/versions/?old=1&new=2").context["compared"]
    assert compared["changes"] == [("Mode", "enforce", "off"), ("Watch phrases", "none", "“mute”")]

    moderator.post(f"{TUNING}/versions/1/restore", {"based_on": 1})
    assert services.current_policy(KIND).number == 2
    moderator.post(f"{TUNING}/versions/1/restore", {"based_on": 2})
    version = services.current_policy(KIND)
    assert (version.number, version.policy, version.mode) == (3, Policy(), "enforce")


def test_an_exported_policy_can_be_imported_after_notepad_saved_it(moderator):
    policy = services.save_policy(KIND, Policy(min_words=3, watch_phrases=("無口",))).policy
    services.save_policy(KIND, Policy())
    exported = moderator.get(f"{TUNING}/versions/2/export").content
    upload(moderator, b"\xef\xbb\xbf" + exported.replace(b"\n", b"\r\n"), based_on=3)
    assert services.current_policy(KIND).policy == policy


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "empty"),
        (b"{", "The file, line 1 is not valid JSON"),
        ("{}".encode("utf-16"), "not UTF-8"),
        (b'{"min_share": 3}', "min_share must be a number from 0 to 1"),
        (b'{"min_word": 3}', "is not a setting"),
        (b'{"pack": "missing.pack"}', "missing.pack"),
        (b'{"watch_phrases": ["\\u0000"]}', "NUL"),
        (b" " * 1_000_001, "at most 1,000,000 bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(moderator, content, why):
    assert why in upload(moderator, content).text
    assert services.current_policy(KIND).number == 1
