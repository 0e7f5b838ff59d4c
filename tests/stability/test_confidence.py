import pytest

import gate
from gate.errors import InputError
from gate.stability.confidence import (
    make_forms,
    mix,
    paraphrase,
    reorder,
    resample,
    robust_variance,
    steadiness,
    steady_decision,
)
from gate.text.words import read

EVIDENCE = ["for", "against", "neutral", "unclear"]


def swayed_by(pull):
    """A scorer that trusts the favourable evidence less the later it comes."""
    return lambda evidence: 0.9 - pull * evidence.index("for")


def test_a_steady_scorer_is_untouched():
    held = steadiness(EVIDENCE, swayed_by(0), reorder)
    assert (held.confidence, held.variance, held.abstain, held.signal) == (0.9, 0, False, "ran")


def test_a_scorer_that_depends_on_order_is_discounted_and_then_abstains():
    slight, strong = (steadiness(EVIDENCE, swayed_by(pull), reorder) for pull in (0.05, 0.25))
    assert 0.9 > slight.confidence > strong.confidence
    assert (slight.abstain, strong.abstain) == (False, True)
    assert strong.discount == pytest.approx(slight.discount * strong.variance / slight.variance)


def test_a_confidence_that_only_the_given_order_inflates_is_brought_down():
    held = steadiness(EVIDENCE, lambda form: 0.9 if form == EVIDENCE else 0.6, reorder)
    assert 0.59 < held.confidence < 0.6


def test_one_stray_value_weighs_little_and_a_split_is_seen():
    assert robust_variance([1, 1, 1, 1, 0]) == pytest.approx(0.04)
    assert robust_variance([1, 1, 1, 0, 0]) == pytest.approx(0.16)


def test_the_same_seed_gives_the_same_forms_fresh_or_cached():
    cached = make_forms(EVIDENCE, reorder, 8, seed=7)
    assert cached != make_forms(EVIDENCE, reorder, 8, seed=8)
    scorer = swayed_by(0.2)
    assert steadiness(EVIDENCE, scorer, cached) == steadiness(EVIDENCE, scorer, reorder, seed=7)


def test_each_strategy_makes_its_own_kind_of_form():
    for form in make_forms(EVIDENCE, reorder, 30):
        assert form != EVIDENCE
        assert sorted(form) == sorted(EVIDENCE)
    forms = make_forms(EVIDENCE, mix(resample, paraphrase(str.upper)), 30)
    assert [piece.upper() for piece in EVIDENCE] in forms
    assert any(len(set(form)) < len(form) == 4 for form in forms)


def test_switching_it_off_says_what_was_not_covered():
    held = steadiness(EVIDENCE, swayed_by(0.3), reorder, count=0)
    assert (held.confidence, held.abstain) == (0.9, False)
    assert held.signal.startswith("off: the decision was not tried on reordered")


@pytest.mark.parametrize("given", [float("nan"), 1.5, -0.1, None, "high"])
def test_a_scorer_that_gives_no_confidence_is_refused(given):
    with pytest.raises(InputError, match="from 0 to 1"):
        steadiness(EVIDENCE, lambda _: given, reorder)


def test_the_gates_forms_show_a_reader_the_same_words():
    fields = {
        "title": "One line. Then another.",
        "body": "Top.\n\n<div hidden>a\n\nsecret\n\nb</div>\n\n<p>Seen &lt;i&gt;</p><p>last</p>",
    }
    forms = []
    steady_decision(fields, 0.5, lambda form: forms.append(form) or 0.5, gate.Policy())
    assert len(forms) > 1
    for form in forms:
        for name, text in fields.items():
            assert sorted(read(form[name]).ids) == sorted(read(text).ids)
            assert list(read(form[name]).ids) != list(read(text).ids)


def test_the_gate_abstains_when_its_score_hangs_on_the_order():
    def rescore(form):
        return 0.1 if form[""].startswith("b") else 0.9

    policy = gate.Policy(confidence_forms=8)
    assert steady_decision({"": "a\n\nb\n\nc"}, 0.5, rescore, policy).abstain
    assert not steady_decision(
        {"": "a\n\nb\n\nc"}, 0.5, lambda f: max(0.5, rescore(f)), policy
    ).abstain
    assert not steady_decision({"": "a\n\nb\n\nc"}, 0.5, lambda _: 0.5, policy).abstain
