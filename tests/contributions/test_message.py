import pytest
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

import gate
from contributions import services
from contributions.message import excerpts, render_check
from gate.reasons import WORDINGS
from tests.support.processes import program, run
from tests.support.texts import DRAFT, PARAGRAPH


def pieces(text):
    verdict = gate.check({"text": text}, [DRAFT])
    found = excerpts({"text": text}, verdict, {"text": "Text"})
    return [piece for excerpt in found for piece in excerpt.pieces]


def test_highlights_are_right_after_emoji_and_markup():
    marked = {
        piece.origin: piece.text for piece in pieces(f"<p>👩‍🚀🌊 {DRAFT}</p><p>{PARAGRAPH}</p>")
    }
    assert marked["author"].strip(" .\n") == PARAGRAPH.rstrip(".")
    assert marked["draft"].strip(" .\n👩‍🚀🌊") == DRAFT.rstrip(".")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("<div>\r\n  <p>One 🌊</p>\r\n  <p><br></p><p>two</p>\r\n</div>", "One 🌊\n\ntwo"),
        ("<p>One</p><ul><li><p>two<br>three</p></li></ul>", "One\n\ntwo\nthree"),
        ('<p class="a">Fish &amp; <a href="/b">ch<b>i</b>ps</a> &#x1F41F;</p>', "Fish & chips 🐟"),
        ("<style>p { margin: 0 }</style><p>One<!-- two --></p>", "One"),
    ],
)
def test_an_excerpt_of_html_reads_as_text(text, read):
    assert "".join(piece.text for piece in pieces(text)) == read


def test_a_question_keeps_its_context_among_long_tags(item):
    services.save_policy(item.kind, gate.Policy(watch_phrases=("speaks slowly",)))
    styled = " ".join(f'<span class="{"wide " * 12}">{word}</span>' for word in DRAFT.split())
    html = render_check(services.check_publish(item, f"<p>🌊 {styled}</p>"))
    assert "northern coast. She <b>speaks slowly</b>, listens closely, and would" in html


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text("ab é🙂漢.\n", max_size=30), st.integers(0, len(DRAFT)))
def test_the_pieces_of_a_plain_text_add_up_to_it(inserted, position):
    text = DRAFT[:position] + inserted + DRAFT[position:]
    assert "".join(piece.text for piece in pieces(text)) == text


def test_the_message_shows_progress_toward_the_bar(item):
    services.save_policy(item.kind, gate.Policy(min_words=100))
    check = services.check_publish(item, f"{DRAFT} {PARAGRAPH}")
    assert f'<progress value="{check.credited_words}" max="100"' in render_check(check)
    assert f"{100 - check.credited_words} to go" in render_check(check)


def test_a_policy_rewords_the_message_and_its_wording_stays_text(item):
    services.save_policy(item.kind, gate.Policy(messages={"needs_words": "<i>{count}</i> more!"}))
    check = services.check_publish(item, DRAFT)
    assert f"&lt;i&gt;{check.verdict.needed_words}&lt;/i&gt; more!" in render_check(check)


def test_the_authors_text_stays_text(item):
    html = render_check(services.check_publish(item, f"{DRAFT} &lt;img src=x&gt;"))
    assert "<img" not in html
    assert "&lt;" in html


@pytest.fixture
def french(tmp_path, settings):
    singular, plural = WORDINGS["needs_words"]
    folder = tmp_path / "fr" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "django.po").write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'
        'msgid "Make it yours before you publish"\nmsgstr "Ajoutez votre touche"\n'
        f'msgid "{singular}"\nmsgid_plural "{plural}"\n'
        'msgstr[0] "Encore {count} mot."\nmsgstr[1] "Encore {count} mots."\n'
    )
    run(program("msgfmt"), "django.po", "-o", "django.mo", cwd=folder)
    settings.LOCALE_PATHS = [tmp_path]


def test_a_stored_check_is_worded_in_the_readers_language(item, french):
    check = services.check_publish(item, DRAFT)
    with translation.override("fr"):
        html = render_check(check)
    assert "Ajoutez votre touche" in html
    assert f"Encore {check.verdict.needed_words} mots." in html


def test_a_question_is_shown_once_and_confirmed_only_when_the_words_suffice(item):
    services.save_policy(item.kind, gate.Policy(watch_phrases=("speaks slowly",)))
    early = render_check(services.check_publish(item, DRAFT))
    check = services.check_publish(item, f"{DRAFT} {PARAGRAPH}")
    html = render_check(check)
    assert early.count("The draft says") == html.count("The draft says") == 1
    assert "checkbox" not in early
    assert f'name="publish_gate_confirmed" value="{check.verdict.questions[0].id}"' in html
    assert "She <b>speaks slowly</b>, listens" in html
    assert "I wrote this myself" not in html
