"""A moderator's steps: through the test client, and in a browser."""

import csv
import io

from contributions import services
from tests.support.site import admin_login
from tests.support.texts import DRAFT

KIND = "profile"
ADMIN = "/admin/publish_gate"


def attempt(name, text, *, author="someone", draft=DRAFT):
    """The check of a new item."""
    item = services.register_item(name, kind=KIND, author=author)
    if draft:
        services.record_draft(item, draft)
    return services.check_publish(item, text)


def policy_form(client, **changes):
    """What the tuning page would post."""
    form = client.get(f"{ADMIN}/policyversion/").context["form"]
    values = {field.name: field.value() for field in form}
    return {k: v for k, v in values.items() if v is not None} | {"note": "A test."} | changes


def table(response):
    return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))


def open_admin(page, demo, section):
    username, password = admin_login(demo)
    page.goto(f"{demo.url}/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name=section, exact=True).click()
    page.wait_for_load_state()
