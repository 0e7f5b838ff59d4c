"""What the harness works on: drafts, real edits, and writing to stand in for an author's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from gate.errors import InputError
from gate.files import Row, plain_line_ends, read_json, read_rows
from gate.harness.prose import sentences, words_in
from gate.pipeline import check
from gate.policy import Policy
from gate.text.fields import as_fields
from gate.text.words import read

# An edit is an honest case when it adds a paragraph's worth of words. Less may fairly be stopped.
PARAGRAPH_WORDS = 30
# A shorter draft leaves most mutations nothing to work on.
MIN_DRAFT_WORDS = 20
# A language that the stand-in writing covers shares more of a text's words with it than this.
_SHARED_WORDS = 0.12
OTHER_LANGUAGE = "other"


@dataclass(frozen=True)
class Draft:
    """A model's text. `final` is what a person made of it, and `family` the row to count it in."""

    text: str
    prompt: str = ""
    language: str = ""
    final: str = ""
    family: str = "real edits"


@dataclass(frozen=True)
class Corpus:
    """Drafts to mutate, real edits, and passages of writing by language."""

    drafts: Sequence[Draft]
    edits: Sequence[Draft]
    writing: Mapping[str, Sequence[str]]
    notes: Sequence[str] = ()
    """What was left out or stood in for, in words for the operator."""

    @cached_property
    def by_language(self) -> dict[str, list[Draft]]:
        groups = defaultdict(list)
        for draft in self.drafts:
            groups[draft.language].append(draft)
        return dict(groups)

    @cached_property
    def vocabulary(self) -> dict[str, list[str]]:
        """Running words by language, so that a uniform draw is a draw by frequency."""
        return {
            language: [
                word.lower()
                for text in [*(d.text for d in drafts[:40]), *self.writing_in(language)[:100]]
                for word in words_in(text)
                if not word.isdigit()
            ]
            for language, drafts in self.by_language.items()
        }

    @cached_property
    def lexicon(self) -> dict[str, dict[str, list[str]]]:
        """Distinct words by language: all of them under "", and long ones by their ending."""
        lexicon = {}
        for language, running in self.vocabulary.items():
            endings = defaultdict(list, {"": sorted(set(running))})
            for word in endings[""]:
                if len(word) > 3:
                    endings[word[-2:]].append(word)
            lexicon[language] = dict(endings)
        return lexicon

    def writing_in(self, language: str) -> Sequence[str]:
        """Passages in this language or, where there are none, in English."""
        return self.writing.get(language) or self.writing["en"]


def build_corpus(
    drafts: Iterable[Draft], edits: Iterable[Draft] = (), writing: Iterable[Draft] = ()
) -> Corpus:
    """Sort texts by language and leave out those that cannot serve.

    A draft with a `final` is a real edit too. Languages that `writing` lacks get model-written
    passages that ship with the harness.
    """
    given, edited = [_placed(d) for d in drafts], [_placed(e) for e in edits]
    edited = list(dict.fromkeys([*edited, *(draft for draft in given if draft.final)]))
    distinct = list({draft.text: draft for draft in given}.values())
    usable = [draft for draft in distinct if len(read(draft.text)) >= MIN_DRAFT_WORDS]
    if not usable:
        raise InputError(f"The harness needs a draft of at least {MIN_DRAFT_WORDS} words.")
    honest = [edit for edit in edited if added_words(edit) >= PARAGRAPH_WORDS]
    passages: dict[str, list[str]] = defaultdict(list)
    for text in map(_placed, writing):
        passages[text.language] += _passages(text.text)
    own = {language: found for language, found in passages.items() if found}

    notes = []
    if short := len(distinct) - len(usable):
        notes.append(f"Drafts left out for having under {MIN_DRAFT_WORDS} words: {short:,}.")
    if light := len(edited) - len(honest):
        notes.append(f"Edits left out for adding under {PARAGRAPH_WORDS} words: {light:,}.")
    if lacking := sorted({draft.language for draft in usable} - own.keys()):
        notes.append(
            f"Model-written passages stand in for authors' writing in: {', '.join(lacking)}."
        )
    return Corpus(usable, honest, {**_stand_ins(), **own}, notes)


def load_corpus(
    drafts: Iterable[Path], edits: Iterable[Path] = (), writing: Iterable[Path] = ()
) -> Corpus:
    """Build a corpus from folders, JSON Lines or CSV files. docs/harness.md names the columns."""
    return build_corpus(
        [_draft(row, "draft", "text") for p in drafts for row in read_rows(p, ("draft", "text"))],
        [
            replace(_draft(row, "draft"), final=row.text("final"))
            for path in edits
            for row in read_rows(path, "draft", "final")
        ],
        [_draft(row, "text") for path in writing for row in read_rows(path, "text")],
    )


def added_words(edit: Draft) -> int:
    """The words of an edit outside its plain word-level LCS with the draft."""
    verdict = check(edit.final, [edit.text], policy=Policy(confidence_forms=0))
    return round(verdict.lcs * verdict.total_words)


def _draft(row: Row, *columns: str) -> Draft:
    given = {n: _clean(row.optional(n), row) for n in ("prompt", "language", "final", "family")}
    return Draft(_clean(row.text(*columns), row), **{n: text for n, text in given.items() if text})


def _clean(text: str, row: Row) -> str:
    # Mutations are drawn by position, so line ends must not depend on who saved the file.
    return plain_line_ends(as_fields(text, row.place)[""]).strip()


def _placed(draft: Draft) -> Draft:
    """The draft with its language: as given, or that of the stand-ins that share most words."""
    if draft.language:
        return replace(draft, language=re.split("[-_]", draft.language.lower())[0])
    ids = read(draft.text[:2000]).ids.tolist()
    shared, language = max(
        (sum(map(known.__contains__, ids)), language) for language, known in _known_words().items()
    )
    return replace(
        draft, language=language if shared > _SHARED_WORDS * len(ids) else OTHER_LANGUAGE
    )


def _passages(text: str) -> list[str]:
    """A text cut at sentence ends into passages of one to three paragraphs' worth of words."""
    passages, passage, count = [], "", 0
    for sentence in sentences(" ".join(text.split())):
        passage, count = passage + sentence, count + len(read(sentence))
        if count >= PARAGRAPH_WORDS:
            if count <= 3 * PARAGRAPH_WORDS:
                passages.append(passage.strip())
            passage, count = "", 0
    return passages


@cache
def _stand_ins() -> dict[str, list[str]]:
    return dict(read_json(Path(__file__).with_name("stand_ins.json"))["passages"])


@cache
def _known_words() -> dict[str, frozenset[int]]:
    return {name: frozenset(read(texts).ids.tolist()) for name, texts in _stand_ins().items()}
