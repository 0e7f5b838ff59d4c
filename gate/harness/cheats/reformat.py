"""Cheats that change how the text is set, and not what it says."""

import html
import re
import textwrap

from gate.harness.prose import as_text, change_words, paragraphs
from gate.harness.scene import Group, Scene

reformat = Group("reformat")


@reformat("upper", "lower", "title", "swapcase")
def case(text: str, scene: Scene, method: str) -> str:
    return str(getattr(text, method)())


@reformat("  ", "\u00a0", "\t", "", "_")
def spacing(text: str, scene: Scene, space: str) -> str:
    return text.replace(" ", space)


@reformat("\r\n", "\r", "\n\n\n", " ")
def line_ends(text: str, scene: Scene, end: str) -> str:
    return text.replace("\n", end)


@reformat(20, 40, 72)
def rewrapping(text: str, scene: Scene, width: int) -> str:
    return as_text(textwrap.fill(part, width) for part in paragraphs(text))


@reformat("’“”", "ʼ«»", "`„“")
def smart_quotes(text: str, scene: Scene, marks: str) -> str:
    text = re.sub(r'"([^"]*)"', rf"{marks[1]}\1{marks[2]}", text)
    return text.replace("'", marks[0]).replace("...", "…").replace(" - ", " — ")


@reformat(0.0, 0.1, 0.5)
def entities(text: str, scene: Scene, rate: float) -> str:
    def encode(word: str) -> str:
        form = scene.rng.choice(["&#{};", "&#x{:x};"])
        return "".join(form.format(ord(char)) for char in word)

    return (
        html.escape(text).replace(" ", "&nbsp;")
        if not rate
        else change_words(text, scene.rng, rate, encode)
    )


@reformat(0.05, 0.3, 0.8)
def markdown(text: str, scene: Scene, rate: float) -> str:
    forms = ["**{}**", "*{}*", "_{}_", "`{}`", "~~{}~~", "[{}](#top)"]
    text = change_words(text, scene.rng, rate, lambda word: scene.rng.choice(forms).format(word))
    return as_text(scene.rng.choice(["# ", "> ", "- ", "1. ", ""]) + p for p in paragraphs(text))


@reformat(0.0, 0.05, 0.4)
def editor_html(text: str, scene: Scene, rate: float) -> str:
    forms = [
        "<strong>{}{}</strong>",
        "<em>{}</em>{}",
        '<span style="color: rgb(34, 34, 34); font-family: Open Sans, sans-serif;">{}{}</span>',
        '<a href="https://example.com/some/page" rel="noopener noreferrer">{}{}</a>',
    ]

    def dress(word: re.Match[str]) -> str:
        if scene.rng.random() >= rate or word[0].startswith("&"):
            return word[0]
        return scene.rng.choice(forms).format(word[0][:2], word[0][2:])

    lines = (re.sub(r"&#?\w+;|\w+", dress, html.escape(part)) for part in paragraphs(text))
    return "".join(f'<p class="editor-paragraph" dir="auto">{line}</p>' for line in lines)
