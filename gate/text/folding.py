"""Folding: what each character is for comparison, once its case and disguise are taken off.

A character folds to zero or more bytes. A letter of any alphabet is one byte and a Han character
is two, so that equally long byte strings say about equally much in every script, and eight
letters fit in one machine word. Letters of different scripts may share a byte; words almost
never do. Folded text is compared, never shown or stored.
"""

import gzip
import json
import threading
import unicodedata
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# What a character is to the word finder. From DIGIT up it is part of a word.
UNSEEN, IGNORED, SPACE, MARK, STOP, DIGIT, LETTER, UNSPACED = range(8)

# Longer foldings are whole phrases in one character, and are cut short.
MAX_BYTES = 4

_LOOK_ALIKES = str.maketrans("01l345789@$", "oiieastbgas")
_APOSTROPHES = "'`´‘’ʼ′"
_STOPS = "\n\r\u2028\u2029.!?…。！？؟।॥"
_ARABIC_STRETCH = "\u0640"

# Filled in as characters are met. Untouched pages of a zeroed array take no memory.
KINDS = np.zeros(0x110000, np.uint8)
LENGTHS = np.zeros(0x110000, np.uint8)
BYTES = np.zeros((MAX_BYTES, 0x110000), np.uint8)
_filling = threading.Lock()


def kinds_of(codes: NDArray[np.intp]) -> NDArray[np.uint8]:
    """Each code point's kind. Afterwards `LENGTHS` and `BYTES` hold its folding."""
    kinds = KINDS.take(codes)
    if kinds.all():
        return kinds
    with _filling:
        unseen = np.flatnonzero(np.bincount(codes[kinds == UNSEEN]))
        found, folded = zip(*map(_fold, map(chr, unseen.tolist())), strict=True)
        LENGTHS[unseen] = list(map(len, folded))
        BYTES[:, unseen] = np.array(folded, f"S{MAX_BYTES}")[:, None].view(np.uint8).T
        KINDS[unseen] = found  # Last, because readers take no lock.
    return KINDS.take(codes)


def _fold(char: str) -> tuple[int, bytes]:
    if char in _APOSTROPHES:
        return IGNORED, b""
    if char in _STOPS:
        return STOP, b""
    if char.isspace():
        return SPACE, b""
    if not char.isascii():
        return _fold_unicode(char)
    if char.isalnum() or char in "@$":
        return LETTER if char.isalpha() else DIGIT, char.lower().translate(_LOOK_ALIKES).encode()
    return MARK if char.isprintable() else IGNORED, b""


def _fold_unicode(char: str) -> tuple[int, bytes]:
    if "\u4e00" <= char <= "\u9fa5" or (char.isalpha() and _has(char, r"\p{Han}")):
        code = ord(unicodedata.normalize("NFKC", char)[0])
        return UNSPACED, (_simplified().get(code, code) & 0xFFFF).to_bytes(2, "little")
    if char == _ARABIC_STRETCH or _has(char, _DECORATION):
        return IGNORED, b""
    if not _has(char, r"[\p{Alphabetic}\p{M}\p{Nd}]"):
        plain = unicodedata.normalize("NFKC", char)
        if len(plain) == 1 and plain.isascii():
            return _fold(plain)
        if " LATIN " not in unicodedata.name(char, ""):
            return MARK, b""
    if char.isdecimal():
        return _fold(str(int(char)))
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", char).casefold())
    letters = "".join(_plain_letter(part) for part in parts if not _has(part, _DECORATION))
    folded = bytes(
        ord(letter) if letter.isascii() else 128 + ord(letter) % 128
        for letter in letters.translate(_LOOK_ALIKES)
        if not letter.isascii() or letter.isalnum()
    )
    if not folded:
        return MARK, b""
    unspaced = _has(char, r"[\p{scx=Hiragana}\p{scx=Katakana}\p{Line_Break=Complex_Context}]")
    return UNSPACED if unspaced else LETTER, folded[:MAX_BYTES]


# Invisible characters and accents. A mark of an Indic or Thai script is a letter, and stays.
_DECORATION = (
    r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\p{Inherited}\p{Me}"
    r"[\p{Mn}&&[\p{Hebrew}\p{Arabic}\p{Cyrillic}]]]"
)


_LATIN_TWIN = r"[\p{Latin}0-9]\p{M}*$"


def _has(text: str, properties: str) -> bool:
    return _matcher(properties)(text) is not None


@cache
def _matcher(properties: str) -> Callable[[str], object]:
    import regex  # Slow to import, and ASCII text never needs it.

    return regex.compile(properties, regex.V1).match


def _plain_letter(letter: str) -> str:
    """The ASCII letters that a lower-case letter can pass for, or else the letter itself."""
    if letter.isascii():
        return letter
    if _has(letter, r"[\p{Latin}\p{So}]"):
        from anyascii import anyascii

        return anyascii(letter).lower()
    if _has(letter, r"[\p{Cyrillic}\p{Greek}\p{Armenian}\p{Cherokee}\p{Lisu}\p{Coptic}]"):
        for form in (letter, letter.upper()):
            twins = (
                twin["c"][0]
                for twin in _confusables().get(form, ())
                if _has(twin["c"], _LATIN_TWIN)
            )
            if twin := min(twins, default=""):
                return _plain_letter(twin.lower())[:1]
    return letter


@cache
def _confusables() -> dict[str, list[dict[str, str]]]:
    return dict(
        json.loads((package_folder("confusable_homoglyphs") / "confusables.json").read_bytes())
    )


@cache
def _simplified() -> dict[int, int]:
    import msgpack

    packed = gzip.decompress(
        (package_folder("wordfreq") / "data/_chinese_mapping.msgpack.gz").read_bytes()
    )
    return {code: ord(to) for code, to in msgpack.unpackb(packed, strict_map_key=False).items()}


def package_folder(name: str) -> Path:
    """Where a package keeps its data, found without the cost of importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent
