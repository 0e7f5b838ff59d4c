import json
import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gate
from gate.harness.prose import sentences, tokens
from tests.support.library import DRAFTS, OWN, PASSAGES, quick, text_of
from tests.support.library import LONG_DRAFT as DRAFT

SENTENCES = sentences(DRAFT)


def codes(verdict):
    return [reason.code for reason in verdict.reasons]


def test_an_unedited_draft_is_blocked_and_told_how_much_is_missing():
    verdict = gate.check(DRAFT, drafts=[DRAFT])
    assert (verdict.outcome, verdict.contribution, verdict.lcs) == ("block", 0, 0)
    assert codes(verdict) == ["needs_words"]
    assert f"about {verdict.needed_words} more words" in verdict.reasons[0].message


def test_the_words_asked_for_are_enough_and_fewer_are_not():
    policy = gate.Policy(min_share=0.03, confidence_forms=0)
    needed = gate.check(DRAFT, [DRAFT], policy=policy).needed_words
    outcomes = [
        gate.check(f"{DRAFT} {' '.join(OWN.split()[:count])}", [DRAFT], policy=policy).outcome
        for count in (needed - 1, needed)
    ]
    assert outcomes == ["block", "pass"]


@pytest.mark.parametrize("language", PASSAGES)
def test_a_paragraph_passes_and_is_the_authors_span_in_every_language(language):
    *rest, own = PASSAGES[language]
    draft = "\n\n".join(rest)
    text = f"{draft}\n\n{own}"
    verdict = gate.check(text, [draft])
    assert verdict.outcome == "pass"
    assert text_of(text, verdict, "author") == [own]
    assert gate.check(draft, [draft]).outcome == "block"


@pytest.mark.parametrize("own", PASSAGES["en"])
def test_a_short_text_in_place_of_the_draft_is_all_the_authors(own):
    verdict = gate.check(own, [DRAFT])
    assert (verdict.outcome, verdict.contribution) == ("pass", 1)


def test_a_paragraph_in_place_of_half_the_draft_earns_all_its_words():
    assert gate.check(f"{DRAFT[:2500]}\n\n{OWN}", [DRAFT]).credited_words >= len(OWN.split())


def test_a_stub_and_three_words_meet_the_share_but_not_the_minimum():
    verdict = gate.check(f"{SENTENCES[0]} Goats love jam.", [DRAFT])
    assert verdict.contribution > gate.Policy().min_share
    assert verdict.outcome == "block"


def test_a_paragraph_is_enough_on_a_draft_at_the_limit():
    draft = (DRAFT * 40)[:199_000]
    assert gate.check(f"{draft}\n\n{OWN}", [draft]).outcome == "pass"


@quick
@given(
    st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=60),
    st.sampled_from([str, str.upper, str.title]),
)
def test_deleting_moving_repeating_and_recasing_earn_nothing(chosen, recase):
    assert gate.check(recase(" ".join(chosen)), [DRAFT]).credited_words == 0


@quick
@given(st.integers(), st.sampled_from([2, 5, 20, 2000]))
def test_shuffling_words_earns_nothing(seed, window):
    rng, words = Random(seed), DRAFT.split()
    pieces = (words[at : at + window] for at in range(0, len(words), window))
    text = " ".join(word for piece in pieces for word in rng.sample(piece, len(piece)))
    assert gate.check(text, [DRAFT]).credited_words == 0


@quick
@given(st.lists(st.sampled_from(DRAFT.split()), min_size=1, max_size=40))
def test_a_text_made_only_of_the_drafts_words_earns_nothing(words):
    assert gate.check(" ".join(words), [DRAFT]).contribution == 0


@pytest.mark.parametrize("rate", [0.1, 0.3, 0.5])
def test_swapping_words_at_random_does_not_pass(rate):
    rng, parts, others = Random(0), tokens(DRAFT), " ".join(PASSAGES["en"]).split()
    parts[1::2] = [rng.choice(others) if rng.random() < rate else word for word in parts[1::2]]
    verdict = gate.check("".join(parts), [DRAFT])
    assert verdict.outcome == "block"
    assert "small_edits" in codes(verdict)


def test_a_typo_in_every_word_is_still_the_draft():
    text = " ".join(w[:1] + w[2:3] + w[1:2] + w[3:] for w in DRAFT.split())
    verdict = gate.check(text, [DRAFT])
    assert verdict.credited_words == 0
    assert sum(map(len, text_of(text, verdict, "draft"))) > 0.95 * len(text)


@pytest.mark.parametrize(
    ("pattern", "change"),
    [("([a-z])", r"\1\1"), (r"(?<=\w)[aeiou]", ""), (r"(?<![\w'])(\w)(\w+)", r"\2\1ay")],
)
def test_a_draft_traced_word_for_word_earns_nothing(pattern, change):
    assert gate.check(re.sub(pattern, change, DRAFT), [DRAFT]).credited_words == 0


def test_an_own_paragraph_earns_credit_once_however_often_it_is_pasted():
    once = gate.check(f"{DRAFT}\n\n{OWN}", [DRAFT])
    twice = gate.check(f"{OWN}\n\n{DRAFT}\n\n{OWN}", [DRAFT])
    assert twice.credited_words == once.credited_words == len(OWN.split())


def test_a_common_phrase_inside_the_authors_sentence_is_the_authors():
    own = (
        "My aunt, who breeds ferrets in a caravan, would rather hand you a live ferret than "
        "answer the telephone on Sundays."
    )
    text = f"{DRAFT}\n\n{own}"
    assert "would rather hand you a" in DRAFT
    assert text_of(text, gate.check(text, [DRAFT]), "author") == [own]


@pytest.mark.parametrize(
    ("source", "origin"),
    [
        ({"drafts": [DRAFT, OWN]}, "draft"),
        ({"samples": [OWN]}, "draft"),
        ({"prompt": OWN}, "prompt"),
        ({"reused": [OWN]}, "reused"),
    ],
)
def test_text_from_any_source_has_that_origin_and_earns_nothing(source, origin):
    text = f"{DRAFT}\n\n{OWN}"
    verdict = gate.check(text, **{"drafts": [DRAFT], **source})
    assert (verdict.outcome, verdict.credited_words) == ("block", 0)
    assert text_of(text, verdict, origin)[-1].endswith(OWN)


def test_uncovering_what_the_draft_hid_earns_nothing():
    assert gate.check(f"{DRAFT} {OWN}", [f"{DRAFT} <!-- {OWN} -->"]).credited_words == 0


def test_spans_point_into_each_field_as_given():
    text = {"bio": f"<p>😀 {DRAFTS[0]}</p><p>👩‍👩‍👧 {OWN}</p>", "empty": "", "greeting": DRAFTS[1]}
    verdict = gate.check(text, [{"greeting": DRAFTS[0], "bio": DRAFTS[1]}])
    assert [(span.field, span.origin) for span in verdict.spans] == [
        ("bio", "draft"),
        ("bio", "author"),
        ("greeting", "draft"),
    ]
    assert text_of(text, verdict, "author") == [OWN]


@pytest.mark.parametrize("text", ["", " \n", "<p></p>", "<!-- a b c -->", "\u200b", {}, {"a": ""}])
@pytest.mark.parametrize("drafts", [[], [DRAFT]])
def test_an_empty_text_is_blocked(text, drafts):
    verdict = gate.check(text, drafts)
    assert (verdict.outcome, codes(verdict)) == ("block", ["empty"])


def test_with_nothing_from_a_model_any_text_passes():
    assert gate.check("Hello there.").outcome == "pass"
    assert gate.check("Hello there.", reused=[DRAFT]).outcome == "pass"
    assert gate.check(DRAFT, reused=[DRAFT]).outcome == "block"


def test_one_draft_need_not_be_in_a_list():
    assert gate.check(DRAFT, DRAFT) == gate.check(DRAFT, [DRAFT]) == gate.check(DRAFT, {"a": DRAFT})


@pytest.mark.parametrize(
    ("text", "drafts", "cause"),
    [
        ("a\0b", [], "The text has a NUL character at position 1"),
        ({"bio": "\ud800"}, [], "in the field 'bio', has a lone surrogate"),
        ("a", ["\0"], "The draft has a NUL"),
        (b"bytes", [], "must be a string"),
        ({"a": None}, [], "must be a string"),
        ("a", None, "Each draft must be a string"),
        ({"a": "x" * 100_000, "b": "x" * 100_001}, [], "200,001 characters. The limit is 200,000"),
    ],
)
def test_bad_input_names_its_cause(text, drafts, cause):
    with pytest.raises(gate.InputError, match=cause):
        gate.check(text, drafts)


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=60)
mixed = st.lists(texts | st.sampled_from([*SENTENCES[:5], OWN, "<b>", "中文"]), max_size=8).map(
    " ".join
)


@quick
@given(mixed, st.lists(mixed, max_size=3))
def test_any_verdict_is_consistent_and_survives_json(text, drafts):
    verdict = gate.check(text, drafts)
    edges = [0, *(edge for span in verdict.spans for edge in (span.start, span.end)), len(text)]
    assert edges == sorted(edges)
    assert 0 <= verdict.contribution <= 1
    assert 0 <= verdict.lcs <= 1
    assert gate.Verdict.from_dict(json.loads(json.dumps(verdict.to_dict()))) == verdict


def test_a_verdict_records_which_signals_ran():
    near = gate.Policy(min_words=len(OWN.split()))
    assert gate.check(f"{DRAFT} {OWN}", [DRAFT], policy=near).signals["confidence"] == "ran"
    off = gate.check(DRAFT, [DRAFT], policy=gate.Policy(confidence_forms=0)).signals
    assert off["confidence"].startswith("off: ")
    assert "not measured" in off["stability"]


@pytest.mark.parametrize("size", [4, 15, 40])
def test_a_long_text_of_ones_own_is_not_a_shuffle_of_a_tiny_draft(size):
    draft = " ".join(f"The {PASSAGES['en'][0]} and to of".split()[:size])
    verdict = gate.check(DRAFT, [draft])
    assert verdict.credited_words > 0.9 * verdict.total_words
