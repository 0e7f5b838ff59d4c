import re
import time

import pytest
from playwright.sync_api import expect

from contributions.testing import own_paragraph
from tests.support.catalog import back_to_text, field, press_publish
from tests.support.node_host import EXAMPLE, TOKEN_SECONDS, item_of, posted_text, type_on, write
from tests.support.processes import ROOT

pytestmark = pytest.mark.browser

APPROVE = """
from contributions.models import Check
from contributions.services import reviews
reviews.decide(Check.objects.get(item="{item}", outcome="review"), approve=True)
"""


@pytest.mark.parametrize("guide", ["http.md", "editor.md"])
def test_the_guides_code_is_the_examples(guide):
    text = (ROOT / "docs" / guide).read_text()
    blocks = re.findall(r"```(?:js|html|django)\n\S+ (\S+).*\n((?s:.*?))```", text)
    assert len(blocks) == len(re.findall(r"```(?:js|html|django)\n", text)) > 0
    for name, code in blocks:
        source = (ROOT / name).read_text()
        for line in code.splitlines():
            assert line.strip() in source, name


def test_the_lock_file_names_no_registry():
    assert "://" not in (EXAMPLE / "package-lock.json").read_text()


def test_an_author_is_stopped_then_publishes_after_the_token_has_expired(editor, blog):
    assert blog.site.api_key not in editor.content()
    draft = posted_text(editor)
    press_publish(editor)
    dialog = editor.get_by_role("dialog", name="Make it yours before you publish")
    expect(dialog).to_have_css("border-radius", "20px")
    back_to_text(editor)
    expect(field(editor, "Body")).to_be_focused()
    assert posted_text(editor) == draft

    own = own_paragraph(1)
    with editor.expect_response(lambda response: response.status == 401) as refused:
        time.sleep(TOKEN_SECONDS)
        write(editor, own)
        press_publish(editor)
    assert refused.value.url.startswith(blog.gate.url)
    expect(editor.get_by_role("article")).to_contain_text(own)


def test_rich_text_is_shown_as_text_with_its_highlights_right_after_emoji(editor):
    write(editor, "👩‍🚀🌊 My sister")
    editor.get_by_role("button", name="Bold").click()
    type_on(editor, "sold our")
    editor.get_by_role("button", name="Bold").click()
    type_on(editor, "boat & never told anyone")
    assert "<strong> sold our</strong> boat &amp; never" in posted_text(editor)["body"]
    press_publish(editor)

    excerpt = editor.get_by_role("dialog").locator(".pg-paper p").last
    own = excerpt.locator("mark[data-origin=author]")
    expect(own).to_have_text("My sister sold our boat & never told anyone")
    assert excerpt.inner_text().startswith("Getting there 🚂\n\nNestled between forest & river")
    assert not re.search(r"[<>]|&\w+;|\n{3}", excerpt.inner_text())


def test_a_claim_is_confirmed_in_the_modal(editor, blog):
    draft = posted_text(editor)
    samples = [{**draft, "body": draft["body"].replace("31", other)} for other in ("9", "12", "40")]
    body = {"text": draft, "samples": samples}
    blog.api.post(f"/items/{item_of(editor)}/drafts", json=body).raise_for_status()
    write(editor, own_paragraph(2))
    press_publish(editor)
    question = editor.get_by_role("checkbox", name="Is 31 years right?")
    expect(question).to_have_accessible_name(re.compile(r"served it for 31 years ?\. Wander the"))
    question.check()
    editor.get_by_role("button", name="Confirm and publish").click()
    expect(editor.get_by_role("article")).to_contain_text("31 years")


def test_an_appeal_that_is_approved_lets_the_text_through(editor, blog):
    press_publish(editor)
    editor.get_by_text("I wrote this myself").click()
    editor.get_by_label("anything they should know").fill("The model copied my notes.")
    editor.get_by_role("button", name="Ask a moderator").click()
    expect(editor.get_by_role("dialog", name="A moderator will take a look")).to_be_visible()
    blog.site.manage("shell", "--command", APPROVE.format(item=item_of(editor)))
    editor.get_by_role("button", name="Try again").click()
    expect(editor.get_by_role("article")).to_contain_text("A weekend in the valley")


def test_the_server_refuses_a_text_that_was_changed_after_its_pass(editor, blog):
    write(editor, own_paragraph(3))
    body = {"text": posted_text(editor)}
    assert blog.api.post(f"/items/{item_of(editor)}/checks", json=body).json()["outcome"] == "pass"
    field(editor, "Title").fill("Changed </textarea> & 🌊")
    editor.evaluate("document.forms[0].submit()")
    expect(editor.get_by_role("alert")).to_contain_text("Nothing was published")
    expect(field(editor, "Title")).to_have_value("Changed </textarea> & 🌊")
    assert editor.request.get(editor.url.removesuffix("/publish")).status == 404


def test_a_page_that_could_not_reach_the_gate_keeps_the_text_and_recovers(editor):
    editor.route("**/modal", lambda route: route.abort(), times=1)
    editor.reload()
    write(editor, own := own_paragraph(4))
    press_publish(editor)
    expect(editor.get_by_role("alert")).to_contain_text("your text is safe")
    press_publish(editor)
    expect(editor.get_by_role("article")).to_contain_text(own)


def test_only_the_author_gets_a_token(editor, new_page):
    address = editor.url.replace("/edit", "/token")
    assert editor.request.get(address).json()["token"]
    assert new_page().request.get(address).status == 404
