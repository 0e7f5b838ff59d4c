import numpy as np
import pytest

import gate
from gate.stability.assess import assess
from gate.text.words import read

OWN = (
    "\n\nWe learned this the hard way last winter, when our office lost its connection for most of "
    "an afternoon and nobody could tell why the uploads kept failing without any warning."
)


@pytest.fixture
def samples(example):
    return [f"{install}\n\n{retry}" for install, retry in zip(*example.values(), strict=True)]


def ask(text, draft=None, samples=(), own=(), confirmed=(), **settings):
    """Assess a text in which every word is the model's, but for those inside `own`."""
    fields, draft, *samples = (
        {"": given} if isinstance(given, str) else given
        for given in (text, draft or text, *samples)
    )
    words = read(list(fields.values()))
    models = np.ones(len(words), bool)
    for piece in own:
        start = words.shown.index(piece)
        models[(words.starts >= start) & (words.starts < start + len(piece))] = False
    return assess(fields, words, models, [draft], samples, gate.Policy(**settings), confirmed)


def claims(result):
    return [question.reason.values["claim"] for question in result.questions]


def test_a_divergent_claim_blocks_a_check_until_it_is_confirmed(samples):
    text = samples[0] + OWN
    verdict = gate.check(text, samples[:1], samples=samples)
    assert verdict.outcome == "block"
    assert [p.verdict for p in verdict.paragraphs] == ["MODEL-DRAFT / HUMAN-APPROVE", "HUMAN"]
    assert verdict.questions[0].reason.message == "Other runs said 3, 5 and 2. Is 3 right?"
    assert [text[q.span.start : q.span.end] for q in verdict.questions] == ["3", "200 ms"]

    ids = [question.id for question in verdict.questions]
    assert gate.check(text, samples[:1], samples=samples, confirmed=ids[:1]).outcome == "block"
    assert gate.check(text, samples[:1], samples=samples, confirmed=ids).outcome == "pass"
    assert gate.check(f"{text} So.", samples[:1], samples=samples, confirmed=ids).outcome == "block"


@pytest.mark.parametrize(
    ("edit", "left"),
    [("4 times", []), ("5 times", []), ("three times", ["three"]), ("<b>３</b> times", ["３"])],
)
def test_changing_a_value_settles_it_and_respelling_does_not(samples, edit, left):
    text = samples[0].replace("3 times", edit) + OWN
    assert claims(gate.check(text, samples[:1], samples=samples)) == [*left, "200 ms"]


def test_a_claim_that_the_author_restates_in_their_own_sentence_is_theirs(samples):
    text = samples[0].replace("the client retries it 3 times", "we saw 3 attempts")
    assert claims(ask(text, samples[0], samples, own=["we saw 3 attempts"])) == ["200 ms"]


def test_pasting_a_sample_does_not_avoid_the_questions(samples):
    assert claims(ask(samples[1], samples[0], samples)) == ["5", "100 ms"]


def test_paragraphs_are_matched_whatever_their_order_and_markup(samples):
    turned = ["<p>{1}</p><p>{0}</p>".format(*sample.split("\n\n")) for sample in samples]
    assert ask(samples[0], samples=turned).paragraphs == ask(samples[0], samples=samples).paragraphs


def test_a_field_is_compared_with_the_same_field():
    runs = [{"age": age, "limit": "It holds 30 people."} for age in ("30", "41", "52")]
    (question,) = ask(runs[0], samples=runs).questions
    assert question.span.field == "age"
    assert question.reason.values["others"] == "30, 41 and 52"


def test_a_claim_of_the_draft_alone_is_divergent(samples):
    result = ask(samples[0].replace("3 times", "9 times"), samples=[samples[0]] * 3)
    assert result.paragraphs[1].verdict == "HUMAN"
    assert [reason.message for reason in result.reasons] == ["Other runs said 3. Is 9 right?"]


def test_a_divergent_address_is_asked_about():
    runs = [f"Read the guide at https://example.com/{page}." for page in "abc"]
    assert claims(ask(runs[0], samples=runs)) == ["https://example.com/a"]


def test_a_year_is_not_offered_in_place_of_a_count():
    result = ask("She took 32 wickets.", samples=["She took wickets in 2012."] * 3)
    assert [question.reason.code for question in result.questions] == ["confirm_lone_claim"]


def test_a_repeated_claim_is_one_question():
    runs = [f"It tries {n} times.\n\nAs we said, it tries {n} times." for n in (3, 5, 2)]
    assert claims(ask(runs[0], samples=runs)) == ["3"]


def test_a_claim_that_other_runs_only_put_elsewhere_is_not_asked_about():
    other = "She is a painter from Lyon.\n\nHer birth year is 1993."
    assert not ask("She is a painter from Lyon, born 1993.", samples=[other] * 3).questions


def test_unsettled_wording_is_only_advice(samples):
    result = ask(samples[0], samples=samples, confirm_claims=False)
    assert not result.blocks
    assert [reason.code for reason in result.reasons] == ["unsettled_wording"]


def test_a_strict_policy_wants_every_sentence_of_a_human_paragraph(samples, example):
    first, second = example["retry"][0].split(". ")
    strict = {"samples": samples, "strict": True, "confirm_claims": False}
    assert ask(samples[0], **strict).reasons[0].values == {"count": 2}
    assert ask(samples[0] + OWN[1:] * 3, samples[0], own=[first, OWN[1:] * 3], **strict).blocks
    assert not ask(samples[0], own=[first, second], **strict).blocks


def test_a_strict_policy_wants_only_the_binding_sentences_of_an_outline():
    binding = "Uploads must never be sent in the clear."
    prose = (
        "The client gathers your files into a {} bundle and shows how far it has come as it goes."
    )
    runs = [f"{prose.format(word)} {binding}" for word in ("neat", "small", "tidy")]
    result = ask(runs[0], samples=runs, strict=True)
    assert result.paragraphs[0].verdict == "MODEL-OUTLINE / HUMAN-NORMATIVE"
    assert (result.blocks, result.reasons[0].values) == (True, {"count": 1})
    assert not ask(runs[0], samples=runs, strict=True, own=[binding]).blocks


@pytest.mark.parametrize("count", [0, 3])
def test_a_legal_field_is_human_with_or_without_samples(example, count):
    runs = [{"terms": text} for text in example["install"]]
    result = ask(runs[0], samples=runs[:count], legal_fields=["terms"], strict=True)
    assert [paragraph.verdict for paragraph in result.paragraphs] == ["HUMAN"]
    assert result.blocks


@pytest.mark.parametrize("given", [[], ["It tries 5 times."] * 2, ["", "...", "It tries 5 times."]])
def test_too_few_samples_are_not_measured(given):
    result = ask("It tries 3 times.", samples=given)
    assert result.signals["stability"].startswith("not measured")
    assert (result.paragraphs, result.blocks) == ((), False)


@pytest.mark.parametrize(
    "said", ["SPEAKS only in", "spe\u200baks <i>оnly</i> in", "sp eaks 0nly in"]
)
def test_a_watch_phrase_is_found_through_any_disguise(said):
    fields = {"name": "Mira", "about": f"She {said} riddles, and speaks only in whispers."}
    (question,) = ask(fields, watch_phrases=["speaks only in"]).questions
    assert fields[question.span.field][question.span.start : question.span.end] == said
    assert not ask(fields, watch_phrases=["speaks only in"], confirmed=[question.id]).blocks


def test_a_watch_phrase_in_the_authors_words_or_inside_a_word_is_left_alone():
    text = "She speaks only indoors. He speaks only in rhyme."
    assert not ask(text, own=["He speaks only in"], watch_phrases=["speaks only in", "?"]).blocks
