"""An interpolated Kneser-Ney trigram model, over words or over classes of words."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from gate.text.runs import Ids, Mask
from gate.text.words import mix
from gate.writing.counts import Counts, Floats

_DISCOUNT = 0.75
_EDGE = np.uint64(0)


@dataclass(frozen=True)
class Level:
    """The discounted chance of each token after a context, and their sum for each context."""

    chances: Counts
    taken: Counts

    @classmethod
    def of(cls, contexts: Ids, tokens: Ids, least: int) -> Self:
        """What is seen fewer than `least` times leaves its whole share to the shorter context."""
        grams, first, counts = np.unique(
            mix(contexts, tokens), return_index=True, return_counts=True
        )
        kept = counts >= least
        owners = contexts.take(first[kept])
        chances = (counts[kept] - _DISCOUNT) / Counts.of(contexts)[owners]
        return cls(Counts.listing(grams[kept], chances), Counts.of(owners, chances))

    def refine(self, contexts: Ids, tokens: Ids, shorter: Floats) -> Floats:
        return self.chances[mix(contexts, tokens)] + (1 - self.taken[contexts]) * shorter


@dataclass(frozen=True)
class Trigrams:
    """`opens` marks the tokens that start a sentence, wherever it is asked for."""

    unigrams: Counts
    continuations: Counts
    """For each token, how many different tokens it follows."""
    bigrams: Level
    trigrams: Level

    @classmethod
    def learn(cls, tokens: Ids, opens: Mask) -> Self:
        first, second, third = _triples(tokens, opens)
        context = mix(first, second)
        triples = np.unique(mix(context, third), return_index=True)[1]
        pairs = np.unique(mix(second, third), return_index=True)[1]
        return cls(
            Counts.of(third),
            Counts.of(third.take(pairs)),
            Level.of(second.take(triples), third.take(triples), least=1),
            # Four trigrams in five are seen once: they would fill the memory and say little.
            Level.of(context, third, least=2),
        )

    def gains(self, tokens: Ids, opens: Mask) -> Floats:
        """Trigram less unigram log chance, of each token and then of each sentence's end."""
        first, second, third = _triples(tokens, opens)
        chances = _smoothed(self.continuations, third)
        chances = self.bigrams.refine(second, third, chances)
        chances = self.trigrams.refine(mix(first, second), third, chances)
        return np.log(chances / _smoothed(self.unigrams, third))


def _smoothed(counts: Counts, tokens: Ids) -> Floats:
    return (counts[tokens] + 1) / (counts.total + len(counts) + 1)


def _triples(tokens: Ids, opens: Mask) -> tuple[Ids, Ids, Ids]:
    """Each token with the two before it in its sentence, and then the same for each end."""
    second = np.where(opens, _EDGE, np.roll(tokens, 1))
    first = np.where(opens, _EDGE, np.roll(second, 1))
    last = np.roll(opens, -1)
    return (
        np.append(first, second[last]),
        np.append(second, tokens[last]),
        np.append(tokens, np.full(last.sum(), _EDGE)),
    )
