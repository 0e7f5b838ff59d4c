"""Weights that turn a few counts into the log odds that a text is human and not a control."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gate.writing import controls
from gate.writing.axes import coherence, relevance
from gate.writing.counts import Floats
from gate.writing.documents import Document
from gate.writing.model import Batch, Model, Odds
from gate.writing.reference import BUCKET_WINDOWS
from gate.writing.windows import Windows

# A handful of weights needs no more examples than this.
_EXAMPLES = 1500
# Keeps the weights finite where the cues tell the two kinds apart without fail.
_RIDGE = 0.03
_NEWTON_STEPS = 25


def learn_odds(model: Model, documents: Sequence[Document]) -> Odds:
    """Set human documents, which the model has not counted, against controls made from them."""
    rng = random.Random(0)

    def passage_cues(texts: list[controls.Sentences]) -> Floats:
        return coherence.cues(Batch(model, Windows.cut([" ".join(text) for text in texts])))

    def answer_cues(answers: list[Document]) -> Floats:
        texts, prompts = [a.text for a in answers], [a.prompt for a in answers]
        return relevance.cues(Batch(model, Windows.cut(texts)), Batch(model, Windows.cut(prompts)))

    odds = Odds()
    pool = controls.passages(documents)
    if len(pool) >= controls.LEAST_PASSAGES and len({passage.document for passage in pool}) > 1:
        spoiler, chosen = controls.Spoiler(pool, rng), rng.choices(pool, k=_EXAMPLES)
        whole = passage_cues([passage.sentences for passage in chosen])
        patchwork = [spoiler.off_topic(passage, 1) for passage in chosen]
        salad = [spoiler.random_words(passage) for passage in chosen[::2]]
        odds = replace(odds, continuity=_fit(whole, passage_cues(patchwork + salad)))
    if len(prompted := [d for d in documents if d.prompt and d.text.strip()]) >= BUCKET_WINDOWS:
        answers = rng.choices(prompted, k=_EXAMPLES)
        right = answer_cues(answers)
        others = [replace(answer, text=rng.choice(prompted).text) for answer in answers]
        handed_back = [
            replace(a, text=rng.choice([a.prompt, controls.stuffed(a)])) for a in answers
        ]
        odds = replace(
            odds,
            answering=_fit(right, answer_cues(others)),
            adding=_fit(right, answer_cues(handed_back)),
        )
    return odds


def _fit(human: Floats, control: Floats) -> Floats:
    """Logistic regression, by Newton's method. The last weight is the constant."""
    cues = np.pad(np.concatenate([human, control]), ((0, 0), (0, 1)), constant_values=1)
    measured = ~np.isnan(cues).any(axis=1)
    cues, is_human = cues[measured], (np.arange(len(cues)) < len(human))[measured]
    weights = np.zeros(cues.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = np.exp(-np.logaddexp(0, -cues @ weights))
        curvature = (cues.T * chances * (1 - chances)) @ cues + _RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, cues.T @ (is_human - chances) - _RIDGE * weights)
    return weights
