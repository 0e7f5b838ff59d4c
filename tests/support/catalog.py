"""An author's steps through the demo catalog, in a browser."""

from playwright.sync_api import expect

from tests.support.texts import PARAGRAPH


def create_with_ai(page, url):
    page.goto(url)
    page.get_by_role("button", name="Create with AI").click()
    page.wait_for_url("**/edit")


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def append(page, text=PARAGRAPH, label="Backstory"):
    field(page, label).fill(f"{field(page, label).input_value()}\n\n{text}")


def press_publish(page):
    page.get_by_role("button", name="Publish").click()


def back_to_text(page):
    page.get_by_role("button", name="Back to my text").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def newest(page):
    return page.get_by_role("region", name="Newest").get_by_role("link").first
