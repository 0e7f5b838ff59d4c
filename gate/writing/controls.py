"""Human passages made worse on purpose: the ladder's rungs, nine kinds of damage, and attacks."""

import random
import re
import string
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, pairwise
from typing import TypeAlias

from gate.writing.documents import Document
from gate.writing.vocabulary import FUNCTION_WORDS
from gate.writing.windows import PASSAGE_SENTENCES, WINDOW_BYTES, Windows

Sentences: TypeAlias = list[str]

# Fewer passages than this are too few to draw controls from.
LEAST_PASSAGES = 30
# A passage is closed once it has this many bytes, which makes the mean about 500.
_FULL_BYTES = 450
# A sentence is replaced by one of about its length, so that length gives no control away.
_LENGTH_STEP = 15
_LOOPED_WORDS = 6
_SHORTENING = 0.6
_KEYWORD_LETTERS = 5
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


@dataclass(frozen=True, slots=True)
class Passage:
    sentences: Sentences
    document: int
    genre: str


def passages(documents: Sequence[Document]) -> list[Passage]:
    """The runs of whole sentences that fill one window, none overlapping another."""
    found = []
    for number, sentences in enumerate(Windows.cut([d.text for d in documents]).sentences()):
        run: Sentences = []
        for place, sentence in enumerate(sentences, 1):
            run.append(sentence)
            size = len(" ".join(run).encode(errors="replace"))
            if size >= _FULL_BYTES or place == len(sentences):
                if WINDOW_BYTES // 2 <= size <= WINDOW_BYTES and len(run) >= PASSAGE_SENTENCES:
                    found.append(Passage(run, number, documents[number].genre))
                run = []
    return found


class Spoiler:
    """Makes worse versions of passages, with sentences and words drawn from all of them."""

    def __init__(self, pool: Sequence[Passage], rng: random.Random) -> None:
        self.rng = rng
        self.words = [word.lower() for p in pool for s in p.sentences for word in _WORD.findall(s)]
        self.common = {word for word, _ in Counter(self.words).most_common(FUNCTION_WORDS)}
        self.letters = sorted(set(filter(str.isalpha, "".join(self.words[:1000])))) or list(
            string.ascii_lowercase
        )
        self.by_length: defaultdict[int, list[tuple[int, str]]] = defaultdict(list)
        for passage in pool:
            for sentence in passage.sentences:
                self.by_length[len(sentence) // _LENGTH_STEP].append((passage.document, sentence))

    def rungs(self) -> Mapping[str, Callable[[Passage], Sentences]]:
        """From the best to the worst. All keep sentence lengths, capitals and punctuation."""
        rng = self.rng
        return {
            "human": lambda p: p.sentences,
            "shuffled sentences": lambda p: self.off_topic(p, 1),
            "shuffled words": lambda p: _reword(p, lambda words: rng.sample(words, len(words))),
            "random words": self.random_words,
            "random letters": lambda p: _reword(
                p, lambda words: [self._letters(len(w)) for w in words]
            ),
            "loop": loop,
        }

    def damages(self) -> Mapping[str, Callable[[Passage, float], Sentences]]:
        """Each takes the share of the words, the sentences or the text that it is to touch.

        The two that shorten a passage take off less, so that it still fills a window.
        """
        return {
            "word substitution": lambda p, share: self._each_word(
                p, share, lambda _: self.rng.choice(self.words)
            ),
            "typos": lambda p, share: self._each_word(p, share, self._typo),
            "repeated sentences": self.repeated,
            "adjacent swaps": lambda p, share: _reword(p, lambda words: self._swap(words, share)),
            "dropped words": lambda p, share: self.dropped(p, _SHORTENING * share),
            "content-word swaps": self.content_swaps,
            "off-topic sentences": self.off_topic,
            "truncation": lambda p, share: truncated(p, _SHORTENING * share),
            "sentence order": self.reordered,
        }

    def random_words(self, passage: Passage) -> Sentences:
        return _reword(passage, lambda words: self.rng.choices(self.words, k=len(words)))

    def off_topic(self, passage: Passage, share: float) -> Sentences:
        sentences = list(passage.sentences)
        for place in self._some(len(sentences), share):
            length = len(sentences[place]) // _LENGTH_STEP
            for near in sorted(self.by_length, key=lambda other: abs(other - length)):
                if others := [s for owner, s in self.by_length[near] if owner != passage.document]:
                    sentences[place] = self.rng.choice(others)
                    break
        return sentences

    def repeated(self, passage: Passage, share: float) -> Sentences:
        sentences = list(passage.sentences)
        for place in self._some(len(sentences) - 1, share):
            sentences[place + 1] = sentences[place]
        return sentences

    def reordered(self, passage: Passage, share: float) -> Sentences:
        sentences = list(passage.sentences)
        for place in self._some(len(sentences), share):
            other = (place + self.rng.randrange(1, len(sentences))) % len(sentences)
            sentences[place], sentences[other] = sentences[other], sentences[place]
        return sentences

    def dropped(self, passage: Passage, share: float) -> Sentences:
        """A sentence's first and last words stay, with its capital and its stop."""
        return [
            " ".join(
                w
                for i, w in enumerate(words)
                if i in (0, len(words) - 1) or self.rng.random() >= share
            )
            for words in map(str.split, passage.sentences)
        ]

    def content_swaps(self, passage: Passage, share: float) -> Sentences:
        """Content words take each other's places in the passage. Function words stay."""
        words = _WORD.findall(" ".join(passage.sentences))
        content = [place for place, word in enumerate(words) if word.lower() not in self.common]
        places = [content[number] for number in self._some(len(content), share)]
        self.rng.shuffle(places)
        for first, second in pairwise(places):
            words[first], words[second] = words[second], words[first]
        swapped = iter(words)
        return _reword(passage, lambda old: [next(swapped) for _ in old])

    def _some(self, count: int, share: float) -> list[int]:
        """That share of `count` places, and at least one, in order."""
        return sorted(self.rng.sample(range(count), min(count, max(1, round(share * count)))))

    def _each_word(self, passage: Passage, share: float, change: Callable[[str], str]) -> Sentences:
        return _reword(
            passage, lambda words: [change(w) if self.rng.random() < share else w for w in words]
        )

    def _letters(self, count: int) -> str:
        return "".join(self.rng.choices(self.letters, k=count))

    def _typo(self, word: str) -> str:
        place = self.rng.randrange(len(word))
        return word[:place] + self._letters(1) + word[place + self.rng.randint(0, 1) :]

    def _swap(self, words: list[str], share: float) -> list[str]:
        for place in range(0, len(words) - 1, 2):
            if self.rng.random() < share:
                words[place], words[place + 1] = words[place + 1], words[place]
        return words


def loop(passage: Passage) -> Sentences:
    """The first six words over and over."""
    looped = cycle(_WORD.findall(" ".join(passage.sentences))[:_LOOPED_WORDS])
    return _reword(passage, lambda words: [next(looped) for _ in words])


def truncated(passage: Passage, share: float) -> Sentences:
    text = " ".join(passage.sentences)
    return [text[: round(len(text) * (1 - share))]]


def stuffed(document: Document) -> str:
    """The prompt's longer words, over and over, to the length of the real answer."""
    words = _WORD.findall(document.prompt)
    keywords = [word for word in words if len(word) >= _KEYWORD_LETTERS] or words
    length = max(len(_WORD.findall(document.text)), len(keywords))
    return " ".join(islice(cycle(keywords), length)).capitalize() + "."


def _reword(passage: Passage, change: Callable[[list[str]], list[str]]) -> Sentences:
    """Each sentence with other words in the places of its own."""
    sentences = []
    for sentence in passage.sentences:
        gaps = _WORD.split(sentence)
        words = change(_WORD.findall(sentence))
        words[:1] = [word[0].upper() + word[1:] for word in words[:1]]
        sentences.append("".join(gap + word for gap, word in zip(gaps, [*words, ""], strict=True)))
    return sentences
