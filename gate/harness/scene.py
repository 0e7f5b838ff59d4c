"""What a mutation is, and what it has at hand."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeAlias

from gate.harness.corpus import Corpus, Draft
from gate.harness.prose import space_of
from gate.text.fields import Text, as_fields


@dataclass
class Scene:
    """One author with one draft. A mutation may add to what the platform has on record."""

    corpus: Corpus
    draft: Draft
    rng: Random
    drafts: list[Text] = field(init=False)
    prompt: str = field(init=False)
    _written: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.drafts, self.prompt = [self.draft.text], self.draft.prompt

    @property
    def space(self) -> str:
        return space_of(self.draft.text)

    def other_draft(self) -> str:
        """Another text of the model's, if possible for the same prompt. It is not on record."""
        others = [d for d in self.corpus.by_language[self.draft.language] if d is not self.draft]
        siblings = [d for d in others if d.prompt and d.prompt == self.draft.prompt]
        return self.rng.choice(siblings or others).text if others else self.writing()

    def regenerate(self) -> str:
        """Another text of the model's, on record as a draft."""
        self.drafts.append(text := self.other_draft())
        return text

    def writing(self) -> str:
        """A paragraph of someone's real writing that is not on record, and not yet used here."""
        passages = self.corpus.writing_in(self.draft.language)
        texts = [text for draft in self.drafts for text in as_fields(draft).values()]
        record = " ".join(" ".join([*texts, self.prompt, *self._written]).split())
        for passage in self.rng.sample(passages, min(len(passages), 8)):
            if not any(passage[at : at + 25] in record for at in range(0, len(passage) - 25, 10)):
                break
        self._written.append(passage)
        return passage

    def common_word(self) -> str:
        """A word of the draft's language, drawn by frequency."""
        return self.rng.choice(self.corpus.vocabulary[self.draft.language])

    def any_word(self, like: str = "") -> str:
        """A word from the dictionary of the draft's language, if possible ending as `like` does."""
        lexicon = self.corpus.lexicon[self.draft.language]
        return self.rng.choice(lexicon.get(like[-2:].lower(), lexicon[""]))


Change: TypeAlias = Callable[[str, Scene, Any], Text]


@dataclass(frozen=True)
class Mutation:
    """A family of cases: `change(text, scene, strength)` at each of its strengths."""

    family: str
    change: Change
    strengths: tuple[Any, ...]
    honest: bool = False


class Group(list[Mutation]):
    """The mutations of one kind. Calling it with strengths registers a function as a family."""

    def __init__(self, name: str, *, honest: bool = False) -> None:
        self.name, self.honest = name, honest

    def __call__(self, *strengths: Any) -> Callable[[Change], Change]:
        def register(change: Change) -> Change:
            family = f"{self.name}: {change.__name__.replace('_', ' ')}"
            self.append(Mutation(family, change, strengths, self.honest))
            return change

        return register
