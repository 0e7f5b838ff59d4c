"""The meter's timing runs on the page's fake clock, so no test here depends on the machine's."""

import pytest
from playwright.sync_api import expect

from contributions.testing import own_paragraph
from tests.support.catalog import field
from tests.support.node_host import METER_PER_MINUTE, item_of, posted_text, write

pytestmark = pytest.mark.browser

# A reading starts by building the form's data, at once, where its request would be seen late.
COUNT_READINGS = """() => {
  window.readings = 0;
  document.forms[0].addEventListener("formdata", () => window.readings++);
}"""


def stop_the_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    page.evaluate(COUNT_READINGS)


def test_the_meter_follows_a_rich_text_editor_and_announces_only_a_new_state(editor):
    announcement = editor.locator(".pg-meter [aria-live=polite]")
    write(editor, "🌊 My sister sold our boat last winter.")
    expect(editor.get_by_text("Your own words: 7 of")).to_be_visible()
    expect(announcement).to_be_empty()

    field(editor, "Body").evaluate(
        "(body, text) => body.editor.insertString(text)", own_paragraph(5)
    )
    expect(announcement).to_have_text("Ready to publish")
    expect(editor.locator(".pg-meter progress")).to_have_js_property("value", 1)


def test_the_meter_reads_a_textarea_once_when_typing_pauses(editor):
    stop_the_clock(editor)
    field(editor, "Title").press("End")
    for word in "with my two noisy cousins and their dog".split():
        editor.keyboard.type(f" {word}")
        editor.clock.run_for(900)
    assert editor.evaluate("readings") == 0
    editor.clock.run_for(200)
    expect(editor.get_by_text("Your own words: 8 of")).to_be_visible()
    editor.clock.run_for(60_000)
    assert editor.evaluate("readings") == 1


def test_a_limited_meter_waits_as_long_as_it_is_told_then_reads_the_latest_text(editor, blog):
    stop_the_clock(editor)
    path, body = f"/items/{item_of(editor)}/meter", {"text": posted_text(editor)}
    answers = [blog.api.post(path, json=body) for _ in range(2 * METER_PER_MINUTE)]
    wait_ms = 1000 * int(answers[-1].headers["Retry-After"])
    field(editor, "Title").fill("First try")
    editor.clock.run_for(1000)
    expect(editor.get_by_text("Counting is paused")).to_be_visible()

    field(editor, "Title").fill("Second try")
    editor.clock.run_for(wait_ms - 100)
    assert editor.evaluate("readings") == 1
    with editor.expect_request("**/meter") as request:
        editor.clock.run_for(200)
    assert request.value.post_data_json["text"]["title"] == "Second try"


def test_the_meter_is_hidden_while_the_policy_is_not_enforced(editor):
    def in_shadow_mode(route):
        response = route.fetch()
        route.fulfill(response=response, json={**response.json(), "mode": "shadow"})

    editor.route("**/meter", in_shadow_mode)
    field(editor, "Title").fill("Another title")
    expect(editor.locator(".pg-meter")).to_be_hidden()
