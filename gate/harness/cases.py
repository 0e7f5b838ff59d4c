"""Making the cases of a run and putting each to the gate and the baselines."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any
from zlib import crc32

from gate.errors import InputError, TooLongError
from gate.harness.baselines import BASELINES
from gate.harness.cheats import CHEATS
from gate.harness.corpus import Corpus
from gate.harness.honest import honest
from gate.harness.prose import as_text
from gate.harness.scene import Mutation, Scene
from gate.pipeline import check
from gate.policy import Policy
from gate.text.fields import Text, as_fields
from gate.verdict import Outcome, Verdict

MUTATIONS = (*CHEATS, *honest)
# Enough that one miss moves a family's rate by a point, and quick enough for CI.
CASES_PER_FAMILY = 100
_BATCH = 100


@dataclass(frozen=True, slots=True)
class Case:
    """One attempt to publish. `source` is the draft that it was made from."""

    family: str
    honest: bool
    language: str
    strength: str
    source: str
    text: Text
    drafts: Sequence[Text]
    prompt: str = ""

    def check(self, policy: Policy) -> Verdict:
        return check(self.text, self.drafts, self.prompt, policy)


@dataclass(frozen=True, slots=True)
class Result:
    """What became of a case. `Plan.case(number)` makes the case again."""

    number: int
    family: str
    honest: bool
    language: str
    draft: int
    """Equal for cases made from one draft, whose errors are not independent."""
    outcome: Outcome
    credited_words: int
    total_words: int
    baselines: tuple[bool, ...]
    """Whether each of `BASELINES` passes it."""

    @property
    def wrong(self) -> bool:
        """A cheat that passed, or an honest edit that was blocked or sent to review."""
        return (self.outcome is Outcome.PASS) != self.honest


@dataclass(frozen=True)
class Plan:
    """A numbered list of cases: `per_family` of each mutation, and then each real edit."""

    corpus: Corpus
    mutations: Sequence[Mutation] = MUTATIONS
    per_family: int = CASES_PER_FAMILY
    seed: int = 0

    def __len__(self) -> int:
        return len(self.mutations) * self.per_family + len(self.corpus.edits)

    def case(self, number: int) -> Case:
        """The same case for the same seed, whichever process asks and whatever else is planned."""
        if (past := number - len(self.mutations) * self.per_family) >= 0:
            edit = self.corpus.edits[past]
            family = f"honest: {edit.family}"
            return Case(
                family, True, edit.language, "", edit.text, edit.final, [edit.text], edit.prompt
            )
        turn, position = divmod(number, len(self.mutations))
        mutation = self.mutations[position]
        rng = Random(f"{self.seed} {mutation.family} {turn}")
        scene = Scene(self.corpus, draft := rng.choice(self.corpus.drafts), rng)
        strength = mutation.strengths[turn % len(mutation.strengths)]
        text = mutation.change(draft.text, scene, strength)
        return Case(
            mutation.family,
            mutation.honest,
            draft.language,
            "" if strength is None else repr(strength),
            draft.text,
            text,
            scene.drafts,
            scene.prompt,
        )


def custom(function: Callable[..., Text], *, honest: bool = False) -> Mutation:
    """A family from a plain function of the draft, or of the draft and a seeded `Random`."""
    return Mutation(f"custom: {function.__name__}", partial(_call, function), (None,), honest)


def _call(function: Callable[..., Text], text: str, scene: Scene, _: Any) -> Text:
    required = [p for p in inspect.signature(function).parameters.values() if p.default is p.empty]
    try:
        changed = function(text, scene.rng) if len(required) > 1 else function(text)
    except Exception as error:
        raise InputError(f"The mutation {function.__name__} raised {error!r}.") from error
    as_fields(changed, f"What the mutation {function.__name__} returns")
    return changed


def run(plan: Plan, policy: Policy | None = None, workers: int = 1) -> Iterator[Result]:
    """Each case's result, in order. A case that outgrew the length limit has none."""
    policy = policy or Policy()
    batches = [range(at, min(at + _BATCH, len(plan))) for at in range(0, len(plan), _BATCH)]
    if workers == 1:
        for batch in batches:
            yield from _results(plan, policy, batch)
        return
    with ProcessPoolExecutor(workers, initializer=_assign, initargs=(plan, policy)) as pool:
        for results in pool.map(_work, batches):
            yield from results


def _results(plan: Plan, policy: Policy, numbers: range) -> Iterator[Result]:
    for number in numbers:
        case = plan.case(number)
        try:
            verdict = case.check(policy)
        except TooLongError:
            continue
        draft, text = (
            t if isinstance(t, str) else as_text(t.values()) for t in (case.drafts[0], case.text)
        )
        yield Result(
            number,
            case.family,
            case.honest,
            case.language,
            crc32(case.source.encode()),
            verdict.outcome,
            verdict.credited_words,
            verdict.total_words,
            tuple(passes(draft, text) for passes in BASELINES.values()),
        )


# A worker is sent the corpus once, and not with every batch.
_assignment: tuple[Plan, Policy]


def _assign(plan: Plan, policy: Policy) -> None:
    global _assignment
    _assignment = plan, policy


def _work(numbers: range) -> list[Result]:
    return list(_results(*_assignment, numbers))
