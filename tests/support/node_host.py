"""An author's steps through the Node example, whose body is in a rich-text editor."""

import html
import re

from playwright.sync_api import expect

from tests.support.catalog import field
from tests.support.processes import ROOT

EXAMPLE = ROOT / "examples" / "node"
# Short enough for a test to outlive a token, and to use up the meter's allowance.
TOKEN_SECONDS = 3
METER_PER_MINUTE = 12


def write(page, text):
    field(page, "Body").press("Control+End")
    type_on(page, text)


def type_on(page, text):
    """Trix updates its hidden control a frame later, which only a test is quick enough to see."""
    page.keyboard.insert_text(f" {text}")
    written = re.compile(re.escape(html.escape(text, quote=False)))
    expect(page.locator("[name=body]")).to_have_value(written)


def item_of(page):
    return page.locator("publish-gate").get_attribute("data-item")


def posted_text(page):
    return {name: page.locator(f"[name={name}]").input_value() for name in ("title", "body")}
