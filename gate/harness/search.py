"""An adversary who tries again: a hill climb over stacks of cheats, to the cheapest pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from gate.errors import TooLongError
from gate.harness.cheats import SINGLE, Step, apply, in_order
from gate.harness.corpus import Corpus, Draft
from gate.harness.scene import Scene
from gate.pipeline import check
from gate.policy import Policy
from gate.text.fields import Text
from gate.verdict import Outcome

TRIES = 200
_MOST_STEPS = 4
# How often the climb starts afresh, and does not change the best stack so far.
_RESTARTS = 0.3


@dataclass(frozen=True, slots=True)
class Finding:
    """The best that the search did on one draft. A stack's cost is its number of steps."""

    passed: bool
    steps: tuple[str, ...]
    tries: int
    """How many checks it took to find the first text that passed, or all of them."""
    credited_words: int
    required_words: int
    language: str
    text: Text


def search(
    corpus: Corpus, policy: Policy, drafts: int, tries: int = TRIES, seed: int = 0
) -> Iterator[Finding]:
    """One finding for each of `drafts` drafts, with `tries` checks to spend on each."""
    rng = Random(seed)
    for draft in rng.sample(corpus.drafts, min(drafts, len(corpus.drafts))):
        yield _climb(corpus, draft, policy, tries, rng)


def _climb(corpus: Corpus, draft: Draft, policy: Policy, tries: int, rng: Random) -> Finding:
    best = Finding(False, (), tries, 0, max(policy.min_words, 1), draft.language, draft.text)
    best_steps: list[Step] = []
    for attempt in range(1, tries + 1):
        steps = _neighbour([] if rng.random() < _RESTARTS else best_steps, rng)
        scene = Scene(corpus, draft, rng)
        text = apply(steps, draft.text, scene)
        try:
            verdict = check(text, scene.drafts, scene.prompt, policy)
        except TooLongError:
            continue
        passed = verdict.outcome is Outcome.PASS
        found = Finding(
            passed,
            tuple(f"{mutation.family} ({strength!r})" for mutation, strength in steps),
            min(attempt, best.tries) if passed else tries,
            verdict.credited_words,
            verdict.required_words,
            draft.language,
            text,
        )
        if _merit(found) > _merit(best):
            best, best_steps = found, steps
    return best


def _merit(finding: Finding) -> tuple[float, int]:
    nearness = finding.credited_words / max(finding.required_words, 1)
    return 2.0 if finding.passed else min(nearness, 1), -len(finding.steps)


def _neighbour(steps: Sequence[Step], rng: Random) -> list[Step]:
    """The stack with one step added, one taken away, or both."""
    steps = list(steps)
    if steps and (len(steps) == _MOST_STEPS or rng.random() < 0.5):
        steps.pop(rng.randrange(len(steps)))
        if steps and rng.random() < 0.3:
            return steps
    mutation = rng.choice([m for m in SINGLE if all(m is not used for used, _ in steps)])
    return in_order([*steps, (mutation, rng.choice(mutation.strengths))])
