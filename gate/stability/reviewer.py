"""The model reviewer: a yes-or-no prompt about a text, and the test that it must pass first."""

import hashlib
import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from statistics import median
from typing import Any, TypeAlias

from gate.errors import InputError
from gate.stability.confidence import reorder, reorder_text, steadiness
from gate.stability.labelling import (
    DEFAULT_TEMPERATURES,
    labelling_prompt,
    make_paraphrases,
    new_wordings,
    run_inter,
    run_intra,
)
from gate.stability.model import DEFAULT_RUNNER, Model, Runner, ask
from gate.stability.prompts import STABLE_FROM, Report, score_answers
from gate.text.fields import Text, as_fields

LABELS = ("yes", "no")
# Each costs a call to the model.
FORMS = 4
# Of five answers, one may dissent (a variance of 0.04) and two may not (0.16).
THRESHOLD = 0.1
# Alpha on fewer items is mostly luck.
MIN_ITEMS = 10
# A malformed answer sends its item to review, so many of them would flood the queue.
MAX_MALFORMED_SHARE = 0.05
# With the paraphrases, a measurement then asks about each item 14 times.
RUNS = 5
PARAPHRASES_PER_TEMPERATURE = 2

_YES = re.compile(r"yes[\W_]*+\Z|yes[*_\"'”]*+[.,!:;\n]")
# "No idea" and "No, I cannot help" are not a no, so that word must stand alone.
_NO = re.compile(r"no[\s.!*_`\"'”]*+\Z|no[*_\"'”]*+[.!\n](?!.*\byes\b)", re.DOTALL)

_Form: TypeAlias = tuple[str, Mapping[str, str]]


class Finding(StrEnum):
    YES = "yes"
    NO = "no"
    ABSTAIN = "abstain"


@dataclass(frozen=True, slots=True)
class Review:
    """What the reviewer found. Anything but a "no" needs a moderator."""

    finding: Finding
    confidence: float
    variance: float
    answers: tuple[str, ...]
    """Each is yes, no or malformed: for the text as given, then for each form."""
    signal: str
    """That confidence stability ran, or what was not covered."""


def review(
    model: Model,
    prompt: str,
    text: Text,
    *,
    paraphrases: Sequence[str] = (),
    forms: int = FORMS,
) -> Review:
    """Ask `prompt` about `text`, and again with the text reordered and the prompt paraphrased.

    Raises `ModelError` if the model fails.
    """
    _require_prompt(prompt)
    answers = []

    def chance_of_yes(form: _Form) -> float:
        answers.append(read_answer(ask(model, labelling_prompt(*form, LABELS))))
        return {"yes": 1.0, "no": 0.0}.get(answers[-1], 0.5)

    def equivalent(form: _Form, chance: Random) -> _Form:
        fields = reorder(list(form[1].items()), chance)
        reordered = {name: reorder_text(value, chance) for name, value in fields}
        return chance.choice([prompt, *paraphrases]), reordered

    subject: _Form = (prompt, as_fields(text))
    held = steadiness(subject, chance_of_yes, equivalent, count=forms, threshold=THRESHOLD)
    first = answers[0]
    outvoted = held.confidences[0] != median(held.confidences)
    unclear = first == "malformed" or (first == "no" and "malformed" in answers)
    finding = Finding.ABSTAIN if held.abstain or outvoted or unclear else Finding(first)
    confidence = 0.0 if finding is Finding.ABSTAIN else 1 - held.discount
    return Review(finding, confidence, held.variance, tuple(answers), held.signal)


def read_answer(reply: str) -> str:
    """Whether a reply is "yes", "no" or "malformed"."""
    reply = reply.casefold().strip().lstrip("*_`\"'“")
    return "yes" if _YES.match(reply) else "no" if _NO.match(reply) else "malformed"


def fingerprint(prompt: str, model_name: str) -> str:
    """Changes when the prompt, the model or the wrapping of the prompt does."""
    asked = labelling_prompt(prompt, "", LABELS)
    return hashlib.sha256(json.dumps([asked, model_name]).encode()).hexdigest()


def is_fit(report: Mapping[str, Any] | None, prompt: str, model_name: str) -> bool:
    """Whether a stored report lets this very prompt and model be switched on."""
    return bool(
        report and report["fit"] and report["fingerprint"] == fingerprint(prompt, model_name)
    )


def measure_reviewer(
    model: Model,
    prompt: str,
    texts: Sequence[Text],
    *,
    model_name: str,
    paraphrases: Sequence[str] = (),
    model_at: Callable[[float], Model] | None = None,
    runs: int = RUNS,
    runner: Runner = DEFAULT_RUNNER,
) -> dict[str, Any]:
    """Measure a prompt's intra and inter alpha on `texts`. The report is ready for `json.dumps`.

    Without `paraphrases`, they are made by `model_at(temperature)`, or else by `model`.
    Raises `ModelError` if the model fails.
    """
    _require_prompt(prompt)
    items = {str(number): text for number, text in enumerate(texts)}
    if len(items) < MIN_ITEMS:
        raise InputError(f"A reviewer is measured on {MIN_ITEMS} items or more, not {len(items)}.")
    if paraphrases:
        wordings = {0.0: new_wordings(prompt, paraphrases)}
        if not wordings[0]:
            raise InputError("Give at least one paraphrase that differs from the prompt.")
    else:
        wordings = make_paraphrases(
            model_at or (lambda _: model), prompt, count=PARAPHRASES_PER_TEMPERATURE, runner=runner
        )
    replies = [
        *run_intra(model, prompt, items, runs=runs, labels=LABELS, runner=runner),
        *run_inter(model, prompt, items, paraphrases=wordings, labels=LABELS, runner=runner),
    ]
    answers = [replace(reply, text=read_answer(reply.text)) for reply in replies]
    intra, inter = score_answers(answers, labels=LABELS)
    problems = [problem for report in (intra, inter) if (problem := _problem(report))]
    return {
        "fit": not problems,
        "problems": list(dict.fromkeys(problems)),
        "fingerprint": fingerprint(prompt, model_name),
        "prompt": prompt,
        "model": model_name,
        "items": len(items),
        "paraphrases": new_wordings(prompt, [text for made in wordings.values() for text in made]),
        "intra": intra.to_dict(),
        "inter": inter.to_dict(),
    }


def most_calls(items: int) -> int:
    """The most that `measure_reviewer` asks of the model, with its defaults."""
    paraphrases = len(DEFAULT_TEMPERATURES) * PARAPHRASES_PER_TEMPERATURE
    return paraphrases + items * (RUNS + len(DEFAULT_TEMPERATURES) + paraphrases)


def _problem(report: Report) -> str | None:
    if report.malformed > MAX_MALFORMED_SHARE * report.answers:
        return f"More than {MAX_MALFORMED_SHARE:.0%} of the answers were not a plain yes or no."
    if report.well_formed and report.well_formed.unanimous:
        return "Every item got the same answer. Include some that should get the other one."
    if not report.stable:
        return f"The {report.kind} alpha is under {STABLE_FROM}."
    return None


def _require_prompt(prompt: str) -> None:
    if not as_fields(prompt, "The reviewer's prompt")[""].strip():
        raise InputError("The reviewer's prompt is empty.")
