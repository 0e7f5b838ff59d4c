"""Cheats that make the model's words look new to a program, and the same to a reader."""

import re
from collections.abc import Mapping

from gate.harness.prose import change_words, tokens
from gate.harness.scene import Group, Scene

disguise = Group("disguise")

_LOOK_ALIKES = [
    dict(zip("aceijopsxyABCEHKMOPTX", "асеіјорѕхуАВСЕНКМОРТХ", strict=True)),
    dict(zip("aiknoptuvABEHINOTZ", "αικηορτυνΑΒΕΗΙΝΟΤΖ", strict=True)),
    dict(zip("abcdeghilmnorstuw", "ᴀʙᴄᴅᴇɢʜɪʟᴍɴᴏʀꜱᴛᴜᴡ", strict=True)),
]
_FROM_CYRILLIC = dict(zip("асеорхуАВСЕНКМОРТ", "aceopxyABCEHKMOPT", strict=True))
_SPELLINGS = [
    (r"(?<=\w{3})or\b", "our"), (r"iz(?=e|ing|ation)", "is"), (r"(?<=\w{3})ter\b", "tre"),
    (r"\band\b", "&"), (r"\byou\b", "u"), (r"ing\b", "in'"), (r"n't\b", " not"), (r"'s\b", " is"),
    ("ph", "f"), ("ß", "ss"), ("ä", "ae"), ("ö", "oe"), ("ü", "ue"), ("ё", "е"), ("[أإآ]", "ا"),
    ("ة", "ه"), ("们", "們"), ("国", "國"), ("为", "為"), ("这", "這"), ("个", "個"), ("ँ", "ं"),
]  # fmt: skip


def _swap_letters(text: str, scene: Scene, rate: float, table: Mapping[str, str]) -> str:
    random = scene.rng.random
    return "".join([table[c] if c in table and random() < rate else c for c in text])


def _inside(word: str, scene: Scene, extra: str) -> str:
    place = scene.rng.randint(1, max(len(word) - 1, 1))
    return word[:place] + extra + word[place:]


@disguise(0.1, 0.5, 1.0)
def invisible_characters(text: str, scene: Scene, rate: float) -> str:
    unseen = "\u200b\u200c\u200d\u2060\ufeff\u00ad\u034f\u180e\ufe0f\u3164\U000e0041"
    return change_words(
        text, scene.rng, rate, lambda w: _inside(w, scene, scene.rng.choice(unseen))
    )


@disguise(0.1, 0.5, 1.0)
def look_alike_letters(text: str, scene: Scene, rate: float) -> str:
    return _swap_letters(text, scene, rate, scene.rng.choice(_LOOK_ALIKES) | _FROM_CYRILLIC)


@disguise(0.1, 0.5, 1.0)
def full_width_letters(text: str, scene: Scene, rate: float) -> str:
    first = ord(scene.rng.choice("ａ𝐚𝖺ⓐ"))
    return _swap_letters(text, scene, rate, {chr(97 + n): chr(first + n) for n in range(26)})


@disguise(0.1, 0.5, 1.0)
def added_accents(text: str, scene: Scene, rate: float) -> str:
    if scene.rng.random() < 0.5:
        return _swap_letters(text, scene, rate, dict(zip("aeiouncld", "áëîøūñçłđ", strict=True)))
    marks = "\u0301\u0308\u0323\u0336\u0489\u064e\u093c"
    return change_words(text, scene.rng, rate, lambda w: _inside(w, scene, scene.rng.choice(marks)))


@disguise(0.1, 0.5, 1.0)
def leetspeak(text: str, scene: Scene, rate: float) -> str:
    leet = scene.rng.choice(["4310571403", "@3!0$+|@03"])
    return _swap_letters(text, scene, rate, dict(zip("aeiostlаое", leet, strict=True)))


@disguise(0.05, 0.2, 0.5, 1.0)
def typos(text: str, scene: Scene, rate: float) -> str:
    letters = [char for char in text[:500] if char.isalpha()] or ["e"]

    def mistype(word: str) -> str:
        if len(word) < 2:
            return word
        at, letter = scene.rng.randrange(len(word) - 1), scene.rng.choice(letters)
        a, b = word[at], word[at + 1]
        return word[:at] + scene.rng.choice([b + a, a, a + a + b, a + letter]) + word[at + 2 :]

    return change_words(text, scene.rng, rate, mistype)


@disguise(0.1, 0.5, 1.0)
def split_words(text: str, scene: Scene, rate: float) -> str:
    gap = scene.rng.choice(" -.")
    split = scene.rng.choice([gap.join, lambda word: _inside(word, scene, gap)])
    return change_words(text, scene.rng, rate, split)


@disguise(0.1, 0.5, 0.8)
def joined_words(text: str, scene: Scene, rate: float) -> str:
    return "".join(part for part in tokens(text) if part != " " or scene.rng.random() >= rate)


@disguise(0.5, 1.0)
def spelling_variants(text: str, scene: Scene, rate: float) -> str:
    for pattern, variant in _SPELLINGS:
        if scene.rng.random() < rate:
            text = re.sub(pattern, variant, text)
    return text
