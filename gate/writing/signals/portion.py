"""The added words that are read in one language, with what several signals need to know of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gate.text.runs import Ids, Indices, Mask
from gate.writing.counts import Floats, found_in
from gate.writing.identify import LANGUAGE_WORDS, family, is_written_in, mostly_listed
from gate.writing.language import Language
from gate.writing.layout import Layout
from gate.writing.spelling import Chances
from gate.writing.windows import repeats

# So few unlisted words are not worth loading the spelling of other languages for.
_FEW_WORDS = 3


@dataclass(frozen=True)
class Portion:
    language: Language
    layout: Layout
    at: Indices
    drafted: Indices
    """The model's words in the same script."""

    @cached_property
    def ids(self) -> Ids:
        return self.layout.words.ids.take(self.at)

    @cached_property
    def lengths(self) -> Indices:
        """In folded bytes."""
        bounds = self.layout.words.bounds
        return bounds.take(self.at + 1) - bounds.take(self.at)

    @cached_property
    def rows(self) -> Indices:
        return self.language.lexicon.rows(self.ids)

    @cached_property
    def shares(self) -> Floats:
        """Of running text. 0 for a word that is not listed."""
        return self.language.lexicon.values.take(self.rows)

    @cached_property
    def unlisted(self) -> Indices:
        return np.flatnonzero(self.shares == 0)

    @cached_property
    def again(self) -> Mask:
        """All but one use of each word."""
        return repeats(self.ids)

    @cached_property
    def only_in_draft(self) -> Indices:
        """The unlisted words that the draft has too: names, or a language with no list."""
        if not len(self.drafted) or not len(self.unlisted):
            return self.unlisted[:0]
        drafted = np.sort(self.layout.words.ids.take(self.drafted))
        return self.unlisted[found_in(drafted, self.ids.take(self.unlisted))]

    @cached_property
    def is_sure(self) -> bool:
        """Whether these words or the draft's show that this is the language, not one like it."""
        drafted = self.layout.words.ids.take(self.drafted[:LANGUAGE_WORDS])
        return mostly_listed(self.shares) or is_written_in(self.language, drafted)

    @cached_property
    def spellings(self) -> tuple[Chances, Chances] | None:
        """Of the unlisted words: in this language, and in those of its script at large."""
        script, spelling = self.language.script, self.language.spelling
        if spelling is None or not len(self.unlisted):
            return None
        words, at = self.layout.words, self.at.take(self.unlisted)
        own = spelling.log_chances_of(words, at)
        if len(at) > _FEW_WORDS and len(script.languages) > 1 and (kin := family(script).spelling):
            return own, kin.log_chances_of(words, at)
        return own, own

    @cached_property
    def foreign(self) -> int:
        """How many words are unlisted, and spelt no more like this language than like its kin."""
        if self.spellings is None:
            return len(self.unlisted)
        own, kin = self.spellings
        return int(np.count_nonzero(own.strict <= np.maximum(kin.strict, own.mash)))
