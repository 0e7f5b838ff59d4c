"""Does the score rank texts as it should? The control ladder, damage, attacks and wrong answers."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from gate.errors import InputError
from gate.writing import controls
from gate.writing.controls import LEAST_PASSAGES, Passage, Sentences, Spoiler
from gate.writing.counts import Floats
from gate.writing.documents import Document
from gate.writing.pack import Pack
from gate.writing.score import score

TEXTS = 500
DAMAGE_SHARES = (0.1, 0.25, 0.5)
PASSING_AUROC = 0.95
# Damage is followed if this much of it is told from human text, and less of it by less.
FOLLOWING_AUROC = 0.7
_WRONG_ANSWERS = 10
_RESAMPLES = 500
_INTERVAL = (0.025, 0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure with its 95% bootstrap interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Comparison:
    """The chance that the better text scores higher, and whether that is enough."""

    name: str
    auroc: Estimate
    passed: bool


@dataclass(frozen=True, slots=True)
class Damage:
    name: str
    aurocs: tuple[Estimate, ...]
    """Against human text, at each of `DAMAGE_SHARES`."""
    followed: bool


@dataclass(frozen=True, slots=True)
class Report:
    texts: int
    pairs: list[Comparison]
    against_human: list[Comparison]
    damages: list[Damage]
    attacks: list[Comparison]
    right_answer: Estimate | None
    """How often a prompt's own answer beats another prompt's. A tie counts as half."""


def run(
    documents: Sequence[Document],
    pack: Pack | None,
    counted: Sequence[Document] = (),
    texts: int = TEXTS,
    seed: int = 0,
) -> Report:
    """Test on `documents`, which the pack has not seen. The copying attack draws on `counted`."""
    rng, resampler = random.Random(seed), np.random.default_rng(seed)
    pool = controls.passages(documents)
    if len(pool) < LEAST_PASSAGES or len({passage.document for passage in pool}) < 2:
        raise InputError(
            f"There is too little text to test on: {len(pool)} passages of 300 to 600 bytes and "
            f"three sentences. It takes {LEAST_PASSAGES}, from two documents or more."
        )
    chosen, spoiler = rng.sample(pool, min(texts, len(pool))), Spoiler(pool, rng)

    def penalties(versions: Iterable[Sentences], sources: Sequence[Passage] = chosen) -> Floats:
        pairs = zip(versions, sources, strict=True)
        return _penalties([Document(" ".join(s), genre=p.genre) for s, p in pairs], pack)

    def compare(name: str, better: Floats, worse: Floats) -> Comparison:
        area = auroc(better, worse, resampler)
        apart = _mean(better, resampler).high < _mean(worse, resampler).low
        return Comparison(name, area, area.value >= PASSING_AUROC and apart)

    rungs = {name: penalties(map(make, chosen)) for name, make in spoiler.rungs().items()}
    human = rungs["human"]
    damages = []
    for name, damage in spoiler.damages().items():
        areas = tuple(
            auroc(human, penalties(damage(p, share) for p in chosen), resampler)
            for share in DAMAGE_SHARES
        )
        steady = all(more.high >= less.low for less, more in pairwise(areas))
        damages.append(Damage(name, areas, steady and areas[-1].low >= FOLLOWING_AUROC))

    attacks = [compare("loop", human, rungs["loop"])]
    if copies := controls.passages(counted):
        copies = rng.sample(copies, min(texts, len(copies)))
        attacks.append(compare("copying", human, penalties((p.sentences for p in copies), copies)))
    answers = [document for document in documents if document.prompt and document.text.strip()]
    right_answer = None
    if pack and pack.reference.has_prompts and len(answers) >= LEAST_PASSAGES:
        answers = rng.sample(answers, min(texts, len(answers)))
        right = _penalties(answers, pack)
        echoes = [replace(answer, text=answer.prompt) for answer in answers]
        stuffed = [replace(answer, text=controls.stuffed(answer)) for answer in answers]
        attacks.append(compare("prompt echo", right, _penalties(echoes, pack)))
        attacks.append(compare("keyword stuffing", right, _penalties(stuffed, pack)))
        wrong = [
            _penalties(
                [replace(a, text=answers[i - shift].text) for i, a in enumerate(answers)], pack
            )
            for shift in range(1, _WRONG_ANSWERS + 1)
        ]
        right_answer = _mean((np.sign(wrong - right).mean(axis=0) + 1) / 2, resampler)
    return Report(
        len(chosen),
        [compare(f"{a} > {b}", rungs[a], rungs[b]) for a, b in pairwise(rungs)],
        [compare(name, human, worse) for name, worse in list(rungs.items())[1:]],
        damages,
        attacks,
        right_answer,
    )


def auroc(lower: Floats, higher: Floats, rng: np.random.Generator) -> Estimate:
    """The chance that a value of `higher` is above one of `lower`. A tie counts as half."""
    wins = (np.sign(higher - lower[:, None]) + 1) / 2
    resampled = ((_weights(len(lower), rng) @ wins) * _weights(len(higher), rng)).sum(axis=1)
    return Estimate(float(wins.mean()), *np.quantile(resampled, _INTERVAL).tolist())


def _mean(values: Floats, rng: np.random.Generator) -> Estimate:
    return Estimate(
        float(values.mean()), *np.quantile(_weights(len(values), rng) @ values, _INTERVAL).tolist()
    )


def _weights(count: int, rng: np.random.Generator) -> Floats:
    """Each value's share of each resample."""
    return rng.multinomial(count, np.full(count, 1 / count), _RESAMPLES) / count


def _penalties(documents: Sequence[Document], pack: Pack | None) -> Floats:
    """Penalties rank as scores do, and do not underflow. An empty text's is cut to a finite one."""
    return np.minimum([result.penalty for result in score(documents, pack)], 1e6)
