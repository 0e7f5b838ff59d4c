import json
from dataclasses import replace
from random import Random

import pytest
from rapidfuzz.distance import Levenshtein

import gate
from gate.harness import (
    MUTATIONS,
    Decision,
    Draft,
    Plan,
    build_corpus,
    calibrate,
    custom,
    load_corpus,
    run,
    summarise,
)
from gate.harness.baselines import levenshtein, plain_lcs, translation
from gate.harness.calibration import _split, sweep
from gate.harness.rates import interval
from gate.harness.search import search
from tests.support.library import DRAFTS, FIXTURES, LONG_DRAFT, OWN, PASSAGES, command

CSV = FIXTURES / "drafts.csv"
LAX = gate.Policy(min_share=0, min_words=2)


@pytest.fixture(scope="module")
def corpus():
    return load_corpus([CSV])


@pytest.fixture(scope="module")
def results(corpus):
    return list(run(Plan(corpus, per_family=12), gate.Policy(confidence_forms=0)))


def test_the_default_policy_meets_its_targets_on_the_fixtures(results):
    summary = summarise(results)
    assert summary.cheats_passed.cases > 600
    assert summary.cheats_passed.rate <= 0.005
    assert summary.honest_stopped.rate <= 0.01
    assert summary.cheats_passed.baselines["plain LCS"] > 0.5


def test_a_run_is_the_same_for_a_seed_on_any_number_of_processes(corpus):
    plan = Plan(corpus, per_family=2, seed=7)
    assert list(run(plan)) == list(run(plan, workers=2)) != list(run(replace(plan, seed=8)))


def test_every_mutation_changes_some_draft():
    extra = "He said, \"It's 12 o'clock,\" and she didn't hear the colour of it.\n"
    plan = Plan(build_corpus(Draft(extra + draft) for draft in DRAFTS), per_family=6)
    cases = map(plan.case, range(len(plan)))
    changed = {case.family for case in cases if case.text != case.source}
    assert {mutation.family for mutation in MUTATIONS} - changed == {"subtract: nothing"}


@pytest.mark.parametrize("language", PASSAGES)
def test_a_drafts_language_is_found_and_every_mutation_runs_on_it(language):
    corpus = build_corpus([Draft(" ".join(PASSAGES[language][:2]))])
    assert corpus.drafts[0].language == language
    assert len(list(run(Plan(corpus, per_family=1)))) == len(MUTATIONS)


def test_an_edit_is_honest_only_if_it_adds_a_paragraph():
    edits = [Draft(DRAFTS[0], final=f"{DRAFTS[0]} {added}") for added in (OWN, "Three more words.")]
    corpus = build_corpus(edits)
    assert [edit.final for edit in corpus.edits] == [edits[0].final]
    assert "Edits left out for adding under 30 words: 1." in corpus.notes


def test_the_baselines_agree_with_their_formulas():
    for size in range(120, 200, 3):
        text = LONG_DRAFT + OWN[:size]
        assert plain_lcs(LONG_DRAFT, text) == (gate.directional_lcs(LONG_DRAFT, text) >= 0.03)
        assert levenshtein(LONG_DRAFT, text) == (
            Levenshtein.normalized_distance(LONG_DRAFT, text) >= 0.03
        )
    draft = " ".join(map(str, range(95)))
    assert [translation(draft, draft + " x" * count) for count in (5, 6)] == [False, True]


def test_an_interval_is_wilsons_until_errors_bunch_on_one_draft():
    wrong = [True] * 10 + [False] * 90
    assert interval(wrong, range(100)) == pytest.approx((0.0552, 0.1744), abs=1e-4)
    assert interval(wrong, [n // 10 for n in range(100)])[1] > 0.35


def test_the_sweep_counts_what_real_checks_give(corpus, results):
    policy = gate.Policy(min_share=0.05, min_words=35, confidence_forms=0)
    setting = next(s for s in sweep(results, policy) if (s.min_share, s.min_words) == (0.05, 35))
    summary = summarise(list(run(Plan(corpus, per_family=12), policy)))
    assert setting.honest_stopped == pytest.approx(summary.honest_stopped.rate)
    assert setting.cheats_passed == pytest.approx(summary.cheats_passed.rate)
    assert setting.honest_stopped > 0


def test_calibration_holds_out_whole_drafts_and_passages(corpus):
    fitting, testing = _split(corpus, 0)
    assert sorted(d.text for d in [*fitting.drafts, *testing.drafts]) == sorted(DRAFTS)
    assert testing.drafts
    assert not set(fitting.writing["en"]) & set(testing.writing["en"])


def test_calibration_learns_from_moderators_and_says_when_it_cannot_separate(corpus):
    approved = calibrate(corpus, decisions=[Decision(9, 200, True)] * 40, per_family=3)
    assert approved.policy.required_words(200) <= 9
    assert any("too few to trust" in warning for warning in approved.warnings)
    hopeless = calibrate(corpus, decisions=[Decision(0, 200, True)] * 40, per_family=1)
    assert not hopeless.separable
    assert "cannot be separated" in hopeless.warnings[0]


def test_simulated_authors_alone_do_not_raise_a_bar_that_holds(corpus):
    assert calibrate(corpus, per_family=3).policy.min_words <= gate.Policy().min_words
    lax = gate.Policy(min_share=0, min_words=0)
    assert calibrate(corpus, base=lax, per_family=3).policy.min_words > 8


def test_calibration_refuses_too_few_drafts():
    with pytest.raises(gate.InputError, match="2 drafts are too few"):
        calibrate(build_corpus(map(Draft, DRAFTS[:2])))


def test_the_search_finds_the_one_step_that_beats_a_lax_policy(corpus):
    (finding,) = search(corpus, LAX, drafts=1, tries=250)
    assert finding.passed
    assert len(finding.steps) == 1


def test_a_users_mutation_may_take_the_seeded_random_and_its_failure_is_named(corpus):
    def tail(text, rng: Random):
        return text[rng.randrange(20) :]

    def broken(text):
        return None

    assert {r.family for r in run(Plan(corpus, [custom(tail)], 3))} == {"custom: tail"}
    with pytest.raises(gate.InputError, match="What the mutation broken returns"):
        list(run(Plan(corpus, [custom(broken)], 1)))


def test_the_command_reports_and_fails_past_a_limit(tmp_path):
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts/a.txt").write_text(f"<script>alert(1)</script> {DRAFTS[0]}")
    (tmp_path / "mine.py").write_text(f"def paste(text):\n    return text + {OWN!r}\n")
    options = ["--cases", 2, "--cheat", "mine.py:paste", "--json", "r.json", "--html", "r.html"]
    result = command("harness", "drafts", *options, "--max-cheats-passed", 0.001, cwd=tmp_path)
    assert result.returncode == 1, result.stderr
    assert "Levenshtein" in result.stdout
    families = json.loads((tmp_path / "r.json").read_text())["families"]
    assert next(f["rate"] for f in families if f["name"] == "custom: paste") == 1
    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<svg" in report
    assert "&lt;script&gt;" in report
    assert "<script" not in report


def test_the_calibrate_command_writes_a_policy_and_never_overwrites_one(tmp_path):
    result = command("calibrate", CSV, "--cases", 3, "--html", "r.html", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "95% interval" in result.stdout
    assert f"at least {gate.Policy.load(tmp_path / 'policy.json').min_words} words" in result.stdout
    assert "policy.json exists" in command("calibrate", CSV, cwd=tmp_path).stderr
