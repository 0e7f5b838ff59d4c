"""Choosing thresholds for a budget of wrongly stopped authors, and testing them on other drafts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias
from zlib import crc32

import numpy as np

from gate.errors import InputError
from gate.harness.cases import CASES_PER_FAMILY, Plan, Result, run
from gate.harness.corpus import Corpus, Draft
from gate.harness.rates import Summary, summarise
from gate.policy import Policy

BUDGET = 0.01
# No one family or language of authors may be stopped more than this many times the budget.
GROUP_ALLOWANCE = 3
# A group with fewer cases than this says too little about its rate to hold the thresholds back.
_GROUP_CASES = 30
# Thresholds that pass this much more of the cheats are as good, and the kindest of them is taken.
_TOLERANCE = 0.0005
# If more cheats than this pass within the budget, the data has no useful threshold.
_INSEPARABLE = 0.05
# With no real edits, a bar that passes no more cheats than this is not raised.
_ENOUGH = 0.02
MIN_DRAFTS, RELIABLE_DRAFTS = 6, 50
HELD_OUT = 1 / 3

SHARES = tuple(step / 400 for step in range(1, 41))
WORDS = tuple(range(1, 41))

Progress: TypeAlias = Callable[[Iterator[Result], int], Iterable[Result]]


@dataclass(frozen=True, slots=True)
class Decision:
    """A real check that a moderator approved (`honest`) or declined."""

    credited_words: int
    total_words: int
    honest: bool
    family: str = "moderators' decisions"
    language: str = ""


@dataclass(frozen=True, slots=True)
class Setting:
    """One pair of thresholds, with its errors."""

    min_share: float
    min_words: int
    cheats_passed: float
    honest_stopped: float
    worst_group_stopped: float


@dataclass(frozen=True, slots=True)
class Calibration:
    """A proposed policy, and how it did on drafts that played no part in choosing it."""

    policy: Policy
    held_out: Summary
    settings: list[Setting]
    separable: bool
    warnings: list[str]


def calibrate(
    corpus: Corpus,
    budget: float = BUDGET,
    *,
    base: Policy | None = None,
    decisions: Sequence[Decision] = (),
    per_family: int = CASES_PER_FAMILY,
    seed: int = 0,
    workers: int = 1,
    progress: Progress = lambda results, total: results,
) -> Calibration:
    """Pick the thresholds that pass the fewest cheats and stop at most `budget` of honest edits.

    Every other setting is kept from `base`. `progress` wraps each of the two runs.
    """
    if not 0 <= budget < 1:
        raise InputError(f"The budget is a share from 0 up to 1, such as 0.01, not {budget:g}.")
    base = base or Policy()
    fitting, testing = (
        Plan(part, per_family=per_family, seed=seed) for part in _split(corpus, seed)
    )
    # Words credited do not depend on the thresholds, so one run serves every setting.
    measured = progress(run(fitting, replace(base, confidence_forms=0), workers), len(fitting))
    settings = sweep([*measured, *decisions], base)
    within = [
        setting
        for setting in settings
        if setting.honest_stopped <= budget
        and setting.worst_group_stopped <= GROUP_ALLOWANCE * budget
    ]
    simulated = not corpus.edits and not decisions
    if simulated:
        # Simulated authors all write a paragraph, so they cannot show what a higher bar would cost.
        within = [
            s for s in within if _is_no_stricter(s, base) and s.cheats_passed <= _ENOUGH
        ] or within
    chosen = _kindest_of_the_best(within or [min(settings, key=lambda s: s.honest_stopped)])
    policy = replace(base, min_share=chosen.min_share, min_words=chosen.min_words)
    held_out = summarise(list(progress(run(testing, policy, workers), len(testing))))

    separable = bool(within) and chosen.cheats_passed <= _INSEPARABLE
    warnings = []
    if not separable:
        warnings.append(
            f"These cheats and honest edits cannot be separated within a budget of {budget:.2%}. "
            f"The nearest setting passes {chosen.cheats_passed:.1%} of the cheats and stops "
            f"{chosen.honest_stopped:.1%} of the honest edits."
        )
    if len(corpus.drafts) < RELIABLE_DRAFTS:
        warnings.append(
            f"{len(corpus.drafts)} drafts are too few to trust these rates. "
            f"Give {RELIABLE_DRAFTS} or more."
        )
    if simulated:
        warnings.append(
            "There are no real edits, so every honest case is a simulated one. Real authors write "
            f"less, so the bar is raised only if over {_ENOUGH:.0%} of the cheats would pass."
        )
    if held_out.honest_stopped.low > budget:
        warnings.append(
            "On the held-out drafts, more honest edits were stopped than the budget allows."
        )
    return Calibration(policy, held_out, settings, separable, warnings)


def sweep(cases: Sequence[Result | Decision], base: Policy) -> list[Setting]:
    """Both error rates at every pair of thresholds."""
    credited = np.array([case.credited_words for case in cases])
    honest = np.array([case.honest for case in cases], np.bool_)
    totals, total_of = np.unique([case.total_words for case in cases], return_inverse=True)
    groups = [
        members
        for names in ([case.family for case in cases], [case.language for case in cases])
        for name in set(names)
        if (members := (np.array(names) == name)[honest]).sum() >= _GROUP_CASES
    ]
    settings = []
    for share in SHARES:
        by_share = replace(base, min_share=share, min_words=0)
        enough = (
            credited >= np.array([by_share.required_words(n) for n in totals.tolist()])[total_of]
        )
        for words in WORDS:
            passes = enough & (credited >= words)
            stopped = ~passes[honest]
            worst = max((stopped[members].mean() for members in groups), default=0)
            rates = passes[~honest].mean(), stopped.mean(), worst
            settings.append(Setting(share, words, *map(float, rates)))
    return settings


def _is_no_stricter(setting: Setting, policy: Policy) -> bool:
    return setting.min_words <= policy.min_words and setting.min_share <= policy.min_share


def _kindest_of_the_best(settings: Sequence[Setting]) -> Setting:
    fewest = min(setting.cheats_passed for setting in settings)
    return min(
        (setting for setting in settings if setting.cheats_passed <= fewest + _TOLERANCE),
        # Of equally kind settings the strictest, which leaves most room for unseen cheats.
        key=lambda s: (s.honest_stopped, s.cheats_passed, -s.min_words, -s.min_share),
    )


def _split(corpus: Corpus, seed: int) -> tuple[Corpus, Corpus]:
    """Two corpora with no draft, prompt or passage in common."""

    def key(draft: Draft) -> str:
        return prompts.get(draft.text) or draft.text

    prompts = {draft.text: draft.prompt for draft in corpus.drafts}
    if len(set(prompts.values())) < MIN_DRAFTS:
        prompts = {}
    keys = sorted({key(d) for d in corpus.drafts}, key=lambda k: crc32(f"{seed} {k}".encode()))
    if len(keys) < MIN_DRAFTS:
        raise InputError(
            f"{len(keys)} drafts are too few to calibrate on and hold some out. "
            f"The least is {MIN_DRAFTS}, and {RELIABLE_DRAFTS} or more give rates to trust."
        )
    every = round(1 / HELD_OUT)
    keys += sorted({key(edit) for edit in corpus.edits} - set(keys))
    held = set(keys[::every])

    def part(testing: bool) -> Corpus:
        return Corpus(
            [draft for draft in corpus.drafts if (key(draft) in held) == testing],
            [edit for edit in corpus.edits if (key(edit) in held) == testing],
            {
                language: [p for n, p in enumerate(passages) if (not n % every) == testing]
                or passages
                for language, passages in corpus.writing.items()
            },
        )

    return part(False), part(True)
