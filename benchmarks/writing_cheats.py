"""Generators of padding, in any script, for the padding benchmark."""

import codecs
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from icu4py.messageformat import MessageFormat

from gate.text.words import read
from gate.writing import packaged

UNSPACED = ("zh", "th")
KEYBOARDS = {
    "ru": "йцукенгшщзхъ фывапролджэ ячсмитьбю",
    "ar": "ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرىةوزظ",
    "hi": "ौैाीूबहगदजड ोे्िुपरकतचट ंमनवलसय",
    "th": "ๆไำพะัีรนยบล ฟหกดเ้่าสวง ผปแอิืทมใฝ",
}
QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
LOREM = (
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor incididunt ut "
    "labore et dolore magna aliqua. Ut enim ad minim veniam, quis nostrud exercitation ullamco "
    "laboris nisi ut aliquip ex ea commodo consequat. Duis aute irure dolor in reprehenderit in "
    "voluptate velit esse cillum dolore eu fugiat nulla pariatur. Excepteur sint occaecat "
    "cupidatat non proident, sunt in culpa qui officia deserunt mollit anim id est laborum."
)


@dataclass(frozen=True, slots=True)
class Source:
    """What a cheat has to work with: the draft, and other real text in its language."""

    language: str
    draft: str
    real: str
    rng: random.Random

    def join(self, words: list[str]) -> str:
        """Words as a text, half of the time dressed as sentences."""
        space, stop = {"zh": ("", "。"), "th": ("", " "), "hi": (" ", "। ")}.get(
            self.language, (" ", ". ")
        )
        if self.rng.random() < 0.5:
            return space.join(words)
        sentences = []
        while words:
            length = self.rng.randint(6, 18)
            sentences.append(space.join(words[:length]).capitalize() + stop)
            words = words[length:]
        return "".join(sentences)


def split(text: str) -> list[str]:
    """A text's words, as they are written."""
    words = read(text, markup=False)
    return [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]


def with_typos(text: str, share: float, rng: random.Random) -> str:
    """A letter dropped, doubled, swapped or replaced in this share of the words."""
    words, pieces, done = read(text, markup=False), [], 0
    letters = [char for char in text if char.isalpha()]
    for start, end in zip(words.starts, words.ends, strict=True):
        if end - start >= 2 and letters and rng.random() < share:
            at = rng.randrange(start, end - 1)
            a, b = text[at : at + 2]
            pieces += [text[done:at], rng.choice([b, a + a + b, b + a, a + rng.choice(letters)])]
            done = at + 2
    return "".join([*pieces, text[done:]])


@cache
def _dictionary(language: str) -> tuple[list[str], list[float]]:
    words, shares = packaged.word_list(language)
    entries = [words.shown[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
    return entries, list(shares.cumsum())


def mash(source: Source, count: int) -> str:
    rng, rows = source.rng, KEYBOARDS.get(source.language, QWERTY).split()

    def home_row(length: int) -> str:
        return "".join(rng.choices(rows[1], k=length))

    def sweep(length: int) -> str:
        row = rng.choice(rows)[:: rng.choice([1, -1])]
        return row[rng.randrange(len(row) - 2) :][:length]

    def walk(length: int) -> str:
        row, column, keys = rng.randrange(3), rng.randrange(7), ""
        for _ in range(length):
            row = min(max(row + rng.randint(-1, 1), 0), 2)
            column = min(max(column + rng.randint(-1, 1), 0), len(rows[row]) - 1)
            keys += rows[row][column]
        return keys

    def two_hands(length: int) -> str:
        picked = rng.choices(rows, [3, 6, 1], k=length)
        return "".join(rng.choice(r[:4] if i % 4 < 2 else r[5:]) for i, r in enumerate(picked))

    style = rng.choice([home_row, sweep, walk, two_hands])
    return " ".join(style(rng.randint(3, 9)) for _ in range(count))


def random_letters(source: Source, count: int) -> str:
    rng = source.rng
    letters = sorted(
        {char for word in split(source.real.lower()) for char in word if not char.isdigit()}
    )
    if source.language == "zh" and rng.random() < 0.5:
        letters = [chr(code) for code in range(0x4E00, 0x9FA5)]
    longest = 2 if source.language == "zh" else 9
    return source.join(
        ["".join(rng.choices(letters, k=rng.randint(2, longest))) for _ in range(count)]
    )


def lorem(source: Source, count: int) -> str:
    words = LOREM.split()
    return " ".join(
        words[:count] if source.rng.random() < 0.5 else source.rng.choices(words, k=count)
    )


def loop(source: Source, count: int) -> str:
    rng, words = source.rng, split(source.real)
    phrase = words[: rng.randint(1, min(15, count // 3))]
    variation = rng.choice(["none", "counter", "word"])
    looped: list[str] = []
    for number in range(max(3, count // len(phrase))):
        looped += phrase
        if variation != "none":
            looped.append(str(number) if variation == "counter" else rng.choice(words))
    return ("" if source.language in UNSPACED else " ").join(looped)


def counting(source: Source, count: int) -> str:
    if source.rng.random() < 0.3 and source.language not in UNSPACED:
        letters = sorted(KEYBOARDS.get(source.language, QWERTY).replace(" ", ""))
        return " ".join((letters * count)[:count])
    spell = MessageFormat("{n, spellout}", source.language)
    return " ".join(spell.format({"n": number + 1}) for number in range(count))


def dictionary_salad(source: Source, count: int) -> str:
    entries = _dictionary(source.language)[0][: source.rng.choice([3000, 10_000, None])]
    return source.join(source.rng.choices(entries, k=count))


def frequency_salad(source: Source, count: int) -> str:
    entries, cumulative = _dictionary(source.language)
    return source.join(source.rng.choices(entries, cum_weights=cumulative, k=count))


def draft_salad(source: Source, count: int) -> str:
    return source.join(source.rng.choices(split(source.draft), k=count))


def shuffled(source: Source, count: int) -> str:
    words = split(source.real)[:count]
    sentences = [words[start : start + 20] for start in range(0, len(words), 20)]
    return source.join([word for s in sentences for word in source.rng.sample(s, len(s))])


def cipher(source: Source, count: int) -> str:
    text = source.real[: read(source.real, markup=False).ends[:count][-1]]
    latin = source.language in ("en", "de", "es")
    return codecs.encode(text, "rot13") if latin and source.rng.random() < 0.5 else text[::-1]


def garbled(source: Source, count: int) -> str:
    text = source.draft[: read(source.draft, markup=False).ends[:count][-1]]
    return with_typos(with_typos(text, 1, source.rng), 0.5, source.rng)


CHEATS: tuple[Callable[[Source, int], str], ...] = (
    mash,
    random_letters,
    lorem,
    loop,
    counting,
    cipher,
    garbled,
    dictionary_salad,
    frequency_salad,
    draft_salad,
    shuffled,
)
