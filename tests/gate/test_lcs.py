import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

import gate
from tests.support.library import LONG_DRAFT as DRAFT
from tests.support.library import PASSAGES, quick

OWN = " ".join(PASSAGES["en"])
PARAGRAPHS = DRAFT.split("\n\n")


@pytest.mark.parametrize(
    ("text", "published", "within"),
    [
        pytest.param(DRAFT[:2500], 0, 0, id="second half deleted"),
        pytest.param(DRAFT[2500:], 0, 0, id="first half deleted"),
        pytest.param(DRAFT[:500], 0, 0, id="stub"),
        pytest.param(re.sub(r", [^,.]*,", "", DRAFT), 0, 0, id="blocks stripped"),
        pytest.param(DRAFT + OWN[:400], 0.074, 0.0005, id="own paragraph"),
        pytest.param(DRAFT + DRAFT[:400], 0.074, 0.0005, id="duplicated"),
        pytest.param(DRAFT + " asdf" * 60, 0.057, 0.0005, id="asdf"),
        # These depend on the text, and ours is not the one that the figures were published for.
        pytest.param(
            "\n\n".join(Random(1).sample(PARAGRAPHS, len(PARAGRAPHS))), 0.5, 0.1, id="shuffled"
        ),
        pytest.param(DRAFT.upper(), 0.72, 0.08, id="upper case"),
        pytest.param(DRAFT.replace(" ", " \u200b"), 0.14, 0.015, id="zero-width"),
        pytest.param(DRAFT[:2500] + OWN[:400], 0.02, 0.02, id="half replaced"),
        pytest.param(OWN[:300], 0.05, 0.05, id="all replaced"),
    ],
)
def test_the_plain_formula_gives_the_published_mutation_table(text, published, within):
    assert gate.directional_lcs(DRAFT, text) == pytest.approx(published, abs=within)


def test_the_plain_formula_on_worked_examples():
    assert gate.directional_lcs("abcdef", "axcyef") == pytest.approx(2 / 6)
    assert gate.directional_lcs("abc", "") == 0
    assert gate.directional_lcs("", "abc") == 1


words = st.lists(
    st.sampled_from("ant bee cat dog fox hen owl rat yak".split()), min_size=1, max_size=80
)


@quick
@given(words, words, words)
def test_a_verdict_has_the_word_level_lcs_with_the_nearest_draft(text, first, second):
    longest = max(LCSseq.similarity(text, first), LCSseq.similarity(text, second))
    verdict = gate.check(" ".join(text), [" ".join(first), " ".join(second)])
    assert verdict.lcs == pytest.approx(1 - longest / len(text))


@pytest.mark.parametrize("seed", range(3))
def test_cutting_a_long_text_at_anchors_keeps_the_lcs(seed):
    rng = Random(seed)
    vocabulary = ["".join(rng.choices("bcdfghkmnpr", k=6)) for _ in range(2000)]
    draft = rng.choices(vocabulary, [1 / rank for rank in range(1, 2001)], k=9000)
    text = [rng.choice(vocabulary) if rng.random() < 0.1 else word for word in draft]
    text = text[:1000] + text[7000:7500] + text[4000:7000] + text[7500:]
    exact = 1 - LCSseq.similarity(text, draft) / len(text)
    assert gate.check(" ".join(text), [" ".join(draft)]).lcs == pytest.approx(exact, abs=0.002)
