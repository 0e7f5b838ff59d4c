"""The model reviewer on real parts: two Celery workers, Redis, PostgreSQL and Chromium."""

from threading import Event

import pytest
from playwright.sync_api import expect

from contributions.testing import own_paragraph
from tests.support.catalog import append, create_with_ai, press_publish
from tests.support.model import QUESTION, SILENT, model_server, steady_reviewer
from tests.support.processes import wait_until
from tests.support.site import running_stack
from tests.support.texts import DRAFT

pytestmark = [pytest.mark.servers, pytest.mark.browser]


def check(api, kind, seed, ending=""):
    body = {"kind": kind, "target_id": str(seed), "author": "them"}
    path = f"/items/{api.post('/items', json=body).json()['id']}"
    return api.post(f"{path}/checks", json={"text": f"{own_paragraph(seed)} {ending}"}).json()


def outcome(api, check):
    return wait_until(lambda: api.get(f"/checks/{check['id']}").json()["outcome"])


def switch_the_reviewer_on(page, stack):
    stack.site.env["DJANGO_SUPERUSER_PASSWORD"] = "only-for-this-test"
    stack.site.manage("createsuperuser", "--no-input", "--username=mod", "--email=m@example.com")
    page.goto(f"{stack.web.url}/admin/publish_gate/policyversion/")
    page.get_by_label("Username").fill("mod")
    page.get_by_label("Password").fill("only-for-this-test")
    page.get_by_role("button", name="Log in").click()
    page.wait_for_load_state()
    panel = page.get_by_role("region", name="Model reviewer")
    panel.get_by_label("A yes-or-no question").fill(QUESTION)
    panel.get_by_label("Switch the reviewer on").check()
    expect(panel).to_contain_text("only once this very prompt is measured as fit")
    panel.get_by_role("button", name="Measure").click()
    expect(panel.get_by_text("Fit", exact=True)).to_be_visible()
    expect(panel.get_by_role("img", name="Prompt stability")).to_have_count(2)
    page.get_by_label("Why this change?").fill("Characters should speak.")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Version 2 is in force from")).to_be_visible()


def test_a_reviewer_is_switched_on_and_while_it_hangs_delays_no_other_check(
    tmp_path, postgres, page
):
    answering = Event()
    # With this long a lease, the web server never scores in a worker's place.
    with (
        model_server() as model,
        running_stack(
            tmp_path, postgres, model_url=model.url, model_name="mock", lease_seconds=60
        ) as stack,
        stack.site.worker("--queues=slow", "--hostname=slow") as slow,
    ):
        api, model.reply = stack.api, steady_reviewer
        for seed in range(10):
            assert outcome(api, check(api, "character", seed, SILENT * (seed < 3))) == "pass"
        switch_the_reviewer_on(page, stack)

        model.requests.clear()
        model.reply = lambda prompt: answering.wait(60) and steady_reviewer(prompt)
        held = check(api, "character", 10)
        wait_until(lambda: model.requests)
        assert outcome(api, check(api, "post", 11)) == "pass"
        assert api.get(f"/checks/{held['id']}").status_code == 202
        answering.set()
        assert outcome(api, held) == "pass"

        model.reply = lambda prompt: steady_reviewer(prompt) if "as JSON" in prompt else DRAFT
        create_with_ai(page, stack.web.url)
        append(page, f"{own_paragraph(12)} {SILENT}")
        press_publish(page)
        dialog = page.get_by_role("dialog", name="A moderator will take a look")
        expect(dialog).to_contain_text("You have done your part")
        for task in ("measure_reviewer", "review_check"):
            assert f"Task publish_gate.{task}" in slow.output
            assert f"Task publish_gate.{task}" not in stack.worker.output
