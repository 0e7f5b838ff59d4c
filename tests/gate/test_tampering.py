"""Cheats that hide padding by garbling everything, and honest edits that look like them."""

from itertools import pairwise
from random import Random
from urllib.parse import quote

import pytest

import gate
from benchmarks.writing_texts import catalogue
from gate.harness.prose import change_words, sentences, shuffled, words_in
from gate.text.folding import package_folder
from tests.support.library import LONG_DRAFT as DRAFT
from tests.support.library import OWN, PASSAGES
from tests.writing.corpus import PASSAGES as WRITING


def mistyped(text):
    return change_words(text, Random(0), 1, lambda word: word[0] + word)


def joined(text):
    rng = Random(0)
    return "".join(word + rng.choice(["", " "]) for word in text.split())


def chopped(text):
    words = text.split()
    pieces = [" ".join(words[start : start + 4]) for start in range(0, len(words), 4)]
    return " ".join(shuffled(pieces, Random(0)))


@pytest.mark.parametrize("garble", [mistyped, joined, chopped])
def test_salad_garbled_along_with_the_draft_earns_nothing(garble):
    words = words_in(" ".join(PASSAGES["en"]).lower())
    salads = [" ".join(Random(seed).sample(words, 40)) for seed in range(20)]
    outcomes = {gate.check(garble(f"{DRAFT}\n\n{salad}."), [DRAFT]).outcome for salad in salads}
    assert outcomes == {"block"}


@pytest.mark.parametrize("garble", [mistyped, joined, chopped])
def test_a_real_paragraph_beside_a_garbled_draft_passes(garble):
    assert gate.check(f"{garble(DRAFT)}\n\n{OWN}", [DRAFT]).outcome == "pass"


def test_no_proof_is_asked_in_a_language_whose_word_order_is_unknown():
    *drafted, own = sentences(WRITING["real"]["finnish"])
    draft = "".join(drafted)
    assert gate.check(f"{mistyped(draft)}\n\n{own}", [draft]).credited_words >= len(own.split()) - 1


def test_words_tied_into_an_address_earn_as_one():
    assert gate.check(quote(DRAFT), [DRAFT]).outcome == "block"
    assert gate.check(f"{DRAFT}\n\n{'_'.join(words_in(OWN))}", [DRAFT]).credited_words <= 1


def test_a_phrase_in_front_of_each_sentence_earns_nothing():
    openers = [
        "To be fair,", "Believe it or not,", "As a matter of fact,", "Needless to say,",
        "For what it's worth,", "Truth be told,", "When all is said,", "Strange to relate,",
    ]  # fmt: skip
    parts = sentences(DRAFT)[: len(openers)]
    text = "".join(f"{opener} {part}" for opener, part in zip(openers, parts, strict=True))
    assert gate.check(text, ["".join(parts)]).credited_words == 0


def test_two_new_sentences_as_long_as_the_old_ones_are_not_a_tracing():
    words, own = words_in(DRAFT), words_in(" ".join(PASSAGES["en"]))
    edges = [0, 9, 14, 21, 50, 75, 90, 101, 120, 128, 140]
    old = [" ".join(words[start:end]) for start, end in pairwise(edges)]
    new = [*old[:3], " ".join(own[:29]), " ".join(own[29:54]), *old[5:]]
    assert gate.check(". ".join(new), [". ".join(old)]).outcome == "pass"


def test_a_scrap_of_the_draft_earns_little_for_standing_among_numbers():
    numbers = " ".join(map(str, Random(0).sample(range(10_000), 80)))
    text = f"{' '.join(DRAFT.split()[:5])} {' '.join(OWN.split()[:8])} {numbers}"
    assert gate.check(text, [DRAFT]).credited_words == 10


@pytest.mark.parametrize("code", ["fi", "vi", "cs", "eu"])
def test_a_long_text_in_another_language_is_not_asked_for_proof(code):
    paths = sorted(package_folder("django").rglob(f"locale/{code}/LC_MESSAGES/*.mo"))
    messages = [text for path in paths for text in catalogue(path).values() if "%" not in text]
    text = "\n".join(message for message in messages if len(message.split()) > 5)
    assert gate.check(text[:8000], [DRAFT]).credited_words > 100
