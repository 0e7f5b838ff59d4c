import pytest
from playwright.sync_api import expect

from gate.harness import Draft, build_corpus
from tests.support.catalog import append, back_to_text, create_with_ai, field, newest, press_publish
from tests.support.site import admin_login
from tests.support.texts import DRAFT, PARAGRAPH

pytestmark = pytest.mark.browser

# The tests share a site, where a paragraph earns credit in only one item.
UNUSED_PARAGRAPHS = iter(build_corpus([Draft(DRAFT)]).writing_in("en"))


def texts(page):
    return [box.input_value() for box in page.get_by_role("textbox").all()]


def test_the_newcomers_walk(page, demo):
    create_with_ai(page, demo.url)
    expect(page.get_by_text("model-written fixture")).to_be_visible()
    draft = texts(page)
    assert len(draft) == 5
    assert len("".join(draft)) > 2500

    dialog = page.get_by_role("dialog", name="Make it yours before you publish")
    press_publish(page)
    expect(dialog.get_by_role("progressbar")).to_have_attribute("value", "0")
    expect(dialog.locator("mark[data-origin=draft]").first).to_contain_text(draft[0])
    back_to_text(page)
    assert texts(page) == draft

    field(page, "Backstory").fill("")
    press_publish(page)
    expect(dialog.get_by_role("progressbar")).to_have_attribute("value", "0")
    back_to_text(page)

    expect(page.get_by_text("Your own words: 0 of")).to_be_visible()
    append(page)
    expect(page.locator(".pg-reading")).to_have_text("Ready to publish")
    press_publish(page)
    expect(newest(page)).to_contain_text(draft[0])
    newest(page).click()
    expect(page.get_by_text(PARAGRAPH)).to_be_visible()


def test_the_modal_works_by_keyboard_on_a_phone(new_page, demo):
    page = new_page(viewport={"width": 320, "height": 568})
    create_with_ai(page, demo.url)
    append(page, "🌊🌊 Her sister visits every second Sunday.")
    page.get_by_role("button", name="Publish").press("Enter")

    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_role("heading", level=2)).to_be_focused()
    expect(dialog).to_have_accessible_description(page.locator("#pg-reasons").text_content())
    expect(dialog.locator("mark[data-origin=author]")).to_contain_text("sister visits every")
    expect(dialog.locator("mark[data-origin=author]")).to_be_in_viewport()
    expect(dialog.get_by_role("button")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Tab")
    expect(dialog.get_by_role("region")).to_be_focused()
    page.keyboard.press("Escape")
    expect(field(page, "Backstory")).to_be_focused()


def test_without_javascript_the_same_message_is_a_page(new_page, demo):
    scripted, plain = new_page(), new_page(java_script_enabled=False)
    for page in (scripted, plain):
        create_with_ai(page, demo.url)
        field(page, "Tagline").fill("\n" + field(page, "Tagline").input_value())
        draft = texts(page)
        press_publish(page)
    message = scripted.get_by_role("dialog").locator(".pg-message").text_content()
    expect(plain.locator(".pg-message")).to_have_text(message)
    assert texts(plain) == draft

    append(plain, next(UNUSED_PARAGRAPHS))
    press_publish(plain)
    expect(plain.get_by_role("status")).to_contain_text("Published")


def test_a_lost_connection_keeps_the_text_and_can_be_retried(page, demo):
    create_with_ai(page, demo.url)
    append(page, next(UNUSED_PARAGRAPHS))
    page.context.set_offline(True)
    press_publish(page)
    expect(page.get_by_role("dialog")).to_contain_text("your text is safe")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("status")).to_contain_text("Published")


def test_a_text_past_the_limit_is_explained(page, demo):
    create_with_ai(page, demo.url)
    field(page, "Tagline").fill("long " * 40_000)
    press_publish(page)
    expect(page.get_by_role("dialog")).to_contain_text("The limit is 200,000.")


def test_a_private_save_opens_no_modal(page, demo):
    create_with_ai(page, demo.url)
    page.get_by_role("button", name="Save privately").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")


def test_starting_over_keeps_going_round_the_drafts(page, demo):
    create_with_ai(page, demo.url)
    names = []
    for _ in range(6):
        names.append(field(page, "Name").input_value())
        with page.expect_navigation():
            page.get_by_role("button", name="Start over").click()
    assert len(set(names)) == 3
    assert names[:3] == names[3:]


def test_the_printed_login_opens_the_admin(page, demo):
    username, password = admin_login(demo)
    page.goto(f"{demo.url}/admin/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


def test_the_api_docs_need_no_other_site(page, demo):
    page.goto(f"{demo.url}/gate/api/docs")
    expect(page.get_by_text("Check Publish", exact=True)).to_be_visible()


@pytest.mark.parametrize("scripted", [True, False], ids=["modal", "page"])
def test_a_divergent_claim_is_confirmed_for_one_exact_text(new_page, demo, scripted):
    page = new_page(java_script_enabled=scripted)
    create_with_ai(page, demo.url)
    with page.expect_navigation():
        page.get_by_role("button", name="Start over").click()
    append(page, next(UNUSED_PARAGRAPHS))
    press_publish(page)
    question = page.get_by_role("checkbox", name="Is 31 years right?")
    expect(page.get_by_text("Is 31 years right?")).to_have_count(1)
    question.check()

    if scripted:
        back_to_text(page)
    append(page, "Yes.")
    press_publish(page)
    expect(question).not_to_be_checked()
    question.check()
    page.get_by_role("button", name="Confirm and publish" if scripted else "Publish").click()
    expect(page.get_by_role("status")).to_contain_text("Published")
