"""The system's Chromium."""

import pytest

from tests.support.processes import program


# Not for the session: while Playwright's event loop runs, Django's ORM refuses to.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    executable = program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def new_page(browser):
    """Opens a page for a new visitor. A script error or a breach of the CSP fails the test."""
    pages, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        page = browser.new_page(**{"reduced_motion": "reduce", **options})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note_breach)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
