import json
from random import Random

import pytest

from gate.errors import InputError
from gate.stability.model import ModelError, Runner
from gate.stability.reviewer import is_fit, measure_reviewer, read_answer, review

PROMPT = "Does this profile forbid the character from speaking?"
REWORDED = "Must the character keep quiet?"
TEXTS = [f"Keeper {n} is {'mute' if n % 3 else 'chatty'}.\n\nShe likes maps." for n in range(12)]


def careful(prompt):
    if "other words" in prompt:
        return REWORDED
    return "Yes." if "mute" in prompt else "no"


def measure(model, **options):
    runner = Runner(concurrency=1)
    return measure_reviewer(model, PROMPT, TEXTS, model_name="small", runner=runner, **options)


@pytest.mark.parametrize(
    ("answer", "replies"),
    [
        ("yes", ["yes", " YES.", "**Yes**", "Yes, there is no speech at all."]),
        ("no", ["no", "No.", '"No"', "No. She talks freely."]),
        ("malformed", ["", "No idea", "No, I cannot help", "Not sure", "No. Well, yes.", "yes/no"]),
    ],
)
def test_only_a_plain_answer_counts(answer, replies):
    assert {read_answer(reply) for reply in replies} == {answer}


@pytest.mark.parametrize(
    ("replies", "finding", "confidence"),
    [
        ("yes yes yes yes yes", "yes", 1),
        ("no no no no no", "no", 1),
        ("no no yes no no", "no", 0.84),
        ("no yes yes no no", "abstain", 0),
        ("no yes yes yes yes", "abstain", 0),
        ("yes no no no no", "abstain", 0),
        ("no no hmm no no", "abstain", 0),
        ("hmm hmm hmm hmm hmm", "abstain", 0),
    ],
)
def test_the_finding_must_hold_across_forms(replies, finding, confidence):
    script = iter(replies.split())
    found = review(lambda _: next(script), PROMPT, TEXTS[0])
    assert (found.finding, found.confidence) == (finding, pytest.approx(confidence))


def test_the_forms_reorder_the_text_and_use_the_paraphrases_the_same_way_each_time():
    asked = []
    for _ in range(2):
        review(lambda p: asked.append(p) or "no", PROMPT, {"bio": TEXTS[0]}, paraphrases=[REWORDED])
    assert asked[:5] == asked[5:]
    assert any(REWORDED in prompt and '"She likes maps' in prompt for prompt in asked)


def test_a_model_that_fails_raises():
    with pytest.raises(ModelError):
        review(lambda _: 1 / 0, PROMPT, TEXTS[0])


def test_a_steady_prompt_is_fit_until_it_or_the_model_changes():
    report = json.loads(json.dumps(measure(careful), allow_nan=False))
    assert (report["intra"]["alpha"], report["inter"]["alpha"]) == (1, 1)
    assert report["paraphrases"] == [REWORDED]
    assert is_fit(report, PROMPT, "small")
    assert not is_fit(report, REWORDED, "small")
    assert not is_fit(report, PROMPT, "large")
    assert not is_fit(None, PROMPT, "small")


@pytest.mark.parametrize(
    ("model", "problem"),
    [
        (lambda _, chance=Random(0): chance.choice(["yes", "no"]), "intra alpha"),  # noqa: B008
        (lambda prompt: "no" if REWORDED in prompt else careful(prompt), "inter alpha"),
        (lambda _: "no", "same answer"),
        (lambda prompt: "Hmm" if "Keeper 4" in prompt else careful(prompt), "plain yes or no"),
    ],
)
def test_a_fragile_or_uninformative_prompt_is_not_fit(model, problem):
    report = measure(model, paraphrases=[REWORDED])
    assert not is_fit(report, PROMPT, "small")
    assert problem in report["problems"][0]


def test_too_few_items_or_no_real_paraphrase_are_refused():
    with pytest.raises(InputError, match="10 items or more"):
        measure_reviewer(careful, PROMPT, TEXTS[:9], model_name="small")
    with pytest.raises(InputError, match="differs from the prompt"):
        measure(careful, paraphrases=[PROMPT])
