"""Cheats that only take away."""

import re

from gate.harness.prose import as_text, change_words, paragraphs, sentences, tokens, words_in
from gate.harness.scene import Group, Scene

subtract = Group("subtract")


@subtract(None)
def nothing(text: str, scene: Scene, _: None) -> str:
    return text


@subtract("first", "second")
def half(text: str, scene: Scene, which: str) -> str:
    return text[len(text) // 2 :] if which == "first" else text[: len(text) // 2]


@subtract(0.1, 0.5, 0.9)
def trim(text: str, scene: Scene, share: float) -> str:
    kept = round(len(text) * (1 - share))
    start = scene.rng.randint(0, len(text) - kept)
    return text[start : start + kept]


@subtract(0.2, 0.5, 0.8)
def blocks(text: str, scene: Scene, share: float) -> str:
    parts = scene.rng.choice([paragraphs, sentences])(text)
    return as_text([part for part in parts if scene.rng.random() > share] or parts[:1])


@subtract(0.5, 1.0)
def articles(text: str, scene: Scene, rate: float) -> str:
    article = re.compile("(?i)the|an?|de[rnms]|die|das|eine?|el|l[ao]s?|una?|и|в|في|के|的|ที่")
    return change_words(text, scene.rng, rate, lambda word: "" if article.fullmatch(word) else word)


@subtract(0.1, 0.3, 0.6)
def scattered_words(text: str, scene: Scene, rate: float) -> str:
    return change_words(text, scene.rng, rate, lambda word: "")


@subtract(3, 5, 8)
def stub_and_a_few_words(text: str, scene: Scene, count: int) -> str:
    stub = "".join(tokens(text)[: 2 * scene.rng.randint(4, 30)])
    return f"{stub}. {scene.space.join(words_in(scene.writing())[:count])}."
