import re

import pytest
from playwright.sync_api import expect

from tests.support.catalog import append, back_to_text, create_with_ai, press_publish
from tests.support.moderation import open_admin
from tests.support.texts import PARAGRAPH

pytestmark = pytest.mark.browser


def test_a_threshold_is_previewed_saved_felt_by_an_author_and_rolled_back(new_page, demo):
    moderator, author = new_page(), new_page()
    open_admin(moderator, demo, "Tuning")
    attempts = moderator.get_by_role("region", name="On real attempts")
    expect(attempts).to_contain_text("Newly blocked0 attempts by 0 authors")
    moderator.get_by_role("slider", name="Minimum of words").press("End")
    expect(attempts).to_contain_text(re.compile(r"Newly blocked[1-9]\d+ attempts by [1-9]\d+ auth"))
    words = moderator.get_by_role("spinbutton", name="Minimum of words")
    words.fill("-1")
    expect(moderator.get_by_text("must be from 0 to 10,000")).to_be_visible()
    words.fill("200")
    expect(moderator.get_by_role("region", name="What the author sees")).to_contain_text(
        "of 200 words"
    )
    moderator.get_by_label("Why this change?").fill("A much higher bar.")
    moderator.get_by_role("button", name="Save as a new version").click()
    expect(moderator.get_by_text("Version 2 is in force from")).to_be_visible()

    create_with_ai(author, demo.url)
    append(author, PARAGRAPH)
    press_publish(author)
    expect(author.get_by_role("dialog")).to_contain_text("of 200 words")
    back_to_text(author)

    moderator.get_by_role("link", name="Versions").click()
    moderator.get_by_role("button", name="Roll back to version 1").click()
    expect(moderator.get_by_text("Version 3 is in force from")).to_be_visible()
    press_publish(author)
    expect(author.get_by_role("status")).to_contain_text("Published")


def test_an_appeal_is_made_in_the_modal_approved_by_keyboard_and_published(new_page, demo):
    moderator, author = new_page(), new_page()
    create_with_ai(author, demo.url)
    append(author, "She hates gulls.")
    press_publish(author)
    author.get_by_text("I wrote this myself").click()
    author.get_by_label("anything they should know").fill("The model copied my <notes>.")
    author.get_by_role("button", name="Ask a moderator").click()
    expect(author.get_by_role("dialog", name="A moderator will take a look")).to_be_visible()

    open_admin(moderator, demo, "Review queue")
    for _ in moderator.get_by_role("list", name="Waiting").get_by_role("link").all():
        moderator.keyboard.press("j")
    with moderator.expect_navigation():
        moderator.keyboard.press("Enter")
    expect(moderator.get_by_role("blockquote")).to_have_text("The model copied my <notes>.")
    moderator.keyboard.type("aGood and done.\n")
    expect(moderator.get_by_text("You approved")).to_be_visible()

    author.reload()
    expect(author.get_by_role("status")).to_contain_text("approved your text. Good and done.")
    with author.expect_navigation():
        author.get_by_role("link", name="Open that text").click()
    press_publish(author)
    expect(author.get_by_role("status")).to_contain_text("Published")
