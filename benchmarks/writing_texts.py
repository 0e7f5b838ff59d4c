"""Real text in many languages, for measuring the padding check."""

import gettext
import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from gate.files import read_rows
from gate.text.folding import package_folder
from gate.text.words import read

Corpora = list[list[str]]

LANGUAGES = ("en", "de", "es", "ru", "ar", "hi", "th", "zh")
TUNING, HELD_OUT = 0, 1
_FILES = (
    "xquad_wikipedia",
    "mlqe_pe_blocks",
    "lamp",
    "l2r",
    "dolly",
    "hanna_human_rated",
    "novels",
)
_LEAST_WORDS = 20
_NOVEL_CHARACTERS = 20_000
_MESSAGE_WORDS = 6
_read_once = cache(read)


def human_texts(data: Path, half: int) -> dict[str, Corpora]:
    """Every second document that people wrote or edited, by language and then by corpus."""
    texts = defaultdict(list)
    for name in _FILES:
        by_language = defaultdict(list)
        for row in (row.values for row in read_rows(data / f"{name}.jsonl")):
            if row.get("author", "human") == "human":
                text = row.get("text") or row["final"]
                text = " ".join(text[:_NOVEL_CHARACTERS].split()) if name == "novels" else text
                by_language[row.get("language", "en")].append(text)
        for language, found in by_language.items():
            texts[language].append([t for t in found[half::2] if len(read(t)) >= _LEAST_WORDS])
    return texts


def catalogue(path: Path) -> dict[str, str]:
    """The messages of a gettext file that were translated, but for those with a plural."""
    with path.open("rb") as file:
        messages = vars(gettext.GNUTranslations(file))["_catalog"]
    return {
        key: text
        for key, text in messages.items()
        if isinstance(key, str) and key not in ("", text)
    }


def translated_messages() -> dict[str, list[str]]:
    """The longer messages of Django's catalogues, which people translated, by locale."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for path in sorted(package_folder("django").rglob("*.mo")):
        for source, text in catalogue(path).items():
            text = re.sub(r"%\(\w+\)\w|%\w|\{\w*\}", "7", text)
            if len(read(text)) >= _MESSAGE_WORDS:
                found[path.parts[-3].replace("zh_Hans", "zh")][source] = text
    return {locale: list(texts.values()) for locale, texts in found.items()}


def excerpt(corpora: Corpora, count: int, rng: random.Random) -> str:
    """So many words from the start of a sentence. A short document is followed by another."""
    texts, pieces = rng.choice(corpora), list[str]()
    for text in rng.sample(texts, min(len(texts), count)):
        words = _read_once(text)
        room = max(len(words) - count, 1)
        openings = np.flatnonzero(words.opens_sentence[:room])
        # Thai has no full stops.
        first = rng.choice(openings) if len(openings) > 2 else rng.randrange(room)
        last = min(first + count, len(words)) - 1
        pieces.append(text[words.starts[first] : words.ends[last]])
        if not (count := count - (last + 1 - first)):
            break
    return "\n".join(pieces)
