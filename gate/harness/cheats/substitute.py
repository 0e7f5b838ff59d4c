"""Cheats that swap or insert single words by rule, with no need to read."""

import re
from collections import Counter
from functools import partial

from gate.harness.prose import change_words, tokens, words_in
from gate.harness.scene import Group, Scene

substitute = Group("substitute")

_NAMES = ["Ysolde", "Maren Holt", "Captain Odalys Wren", "Tobiah", "Ines de la Vega", "Old Pike"]
_PRONOUNS = {
    "he": "she", "she": "he", "him": "her", "his": "her", "her": "his", "i": "we", "my": "our",
    "me": "us", "they": "you", "their": "your", "er": "sie", "sie": "er", "él": "ella",
    "su": "mi", "он": "она", "его": "её", "他": "她", "هو": "هي", "वह": "वे", "เขา": "เธอ",
}  # fmt: skip
_FILLERS = ["like", "um", "really", "basically", "you know", "sort of", "to be honest", "I mean"]


@substitute(1, 3, 6)
def rename(text: str, scene: Scene, count: int) -> str:
    counts = Counter(word for word in words_in(text) if len(word) > 1 and not word.islower())
    names = dict(zip([word for word, _ in counts.most_common(count)], _NAMES, strict=False))
    return change_words(text, scene.rng, 1, lambda word: names.get(word, word))


@substitute(0.5, 1.0)
def pronouns(text: str, scene: Scene, rate: float) -> str:
    return change_words(text, scene.rng, rate, lambda word: _PRONOUNS.get(word.lower(), word))


@substitute(10, 10_000)
def numbers(text: str, scene: Scene, below: int) -> str:
    number = r"\d+|\b(?:one|two|three|four|five|ten|first|second)\b"
    return re.sub(number, lambda _: str(scene.rng.randrange(below)), text)


@substitute(0.1, 0.3, 0.6)
def synonyms(text: str, scene: Scene, rate: float) -> str:
    """No thesaurus covers every language, so a content word gets another with the same ending."""
    shortest = 4 if scene.space else 2
    return change_words(
        text, scene.rng, rate, lambda w: scene.any_word(w) if len(w) >= shortest else w
    )


@substitute(0.05, 0.15, 0.3)
def random_words(text: str, scene: Scene, rate: float) -> str:
    draw = scene.rng.choice([scene.any_word, scene.common_word])
    return change_words(text, scene.rng, rate, lambda _: draw())


@substitute(2, 4, 8)
def fillers(text: str, scene: Scene, every: int) -> str:
    few = [scene.common_word() for _ in range(4)]
    if scene.draft.language == "en":
        few = scene.rng.sample(_FILLERS, scene.rng.randint(1, len(_FILLERS)))
    draw = scene.any_word if scene.rng.random() < 0.5 else partial(scene.rng.choice, few)
    parts = tokens(text)
    for position in range(2 * every - 1, len(parts), 2 * every):
        parts[position] += scene.space + draw()
    return "".join(parts)
