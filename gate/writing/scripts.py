"""Writing systems: which one a word is in, and which languages have data in it."""

from dataclasses import dataclass

import numpy as np

from gate.text.runs import Indices


@dataclass(frozen=True, slots=True)
class Script:
    """`languages` starts with the one that is tried first. `keys` are its usual keyboard's rows."""

    name: str
    ranges: tuple[tuple[int, int], ...]
    languages: tuple[str, ...]
    keys: tuple[str, ...] = ()


def _script(name: str, ranges: str, languages: str, keys: str = "") -> Script:
    ends = [part.split("-") for part in ranges.split()]
    spans = tuple((int(first, 16), int(last, 16)) for first, last in ends)
    return Script(name, spans, tuple(languages.split()), tuple(keys.split()))


LATIN = _script(
    "Latin",
    "0-36F 1D00-2BFF FF00-FF5F 1D400-1F1FF",
    "en ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi",
    "qwertyuiop asdfghjkl zxcvbnm",
)
HAN = _script("Han", "3040-30FF 3400-9FFF F900-FAFF 20000-3FFFF", "zh ja")
# Korean is left out: its word list is of morphemes, which the gate's words are not.
UNLISTED = _script("another script", "", "")
SCRIPTS = (
    UNLISTED,
    LATIN,
    HAN,
    _script("Greek", "370-3FF", "el", "ςερτυθιοπ ασδφγηξκλ ζχψωβνμ"),
    _script("Cyrillic", "400-52F", "ru bg mk uk", "йцукенгшщзхъ фывапролджэ ячсмитьбю"),
    _script("Hebrew", "590-5FF", "he", "קראטוןםפ שדגכעיחלךף זסבהנמצתץ"),
    _script(
        "Arabic", "600-6FF FB50-FDFF FE70-FEFF", "ar fa ur", "ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرىةوزظ"
    ),
    _script("Devanagari", "900-97F", "hi", "ौैाीूबहगदजड ोे्िुपरकतचट ंमनवलसय"),
    _script("Bengali", "980-9FF", "bn"),
    _script("Tamil", "B80-BFF", "ta"),
    _script("Thai", "E00-E7F", "th", "ๆไำพะัีรนยบล ฟหกดเ้่าสวง ผปแอิืทมใฝ"),
)

# Every range above starts and ends on a multiple of this.
_BLOCK = 16
_BY_BLOCK = np.zeros(0x110000 // _BLOCK, np.uint8)
for _number, _listed in enumerate(SCRIPTS):
    for _first, _last in _listed.ranges:
        _BY_BLOCK[_first // _BLOCK : _last // _BLOCK + 1] = _number


def script_numbers(codes: Indices) -> Indices:
    """Each code point's place in `SCRIPTS`."""
    return _BY_BLOCK.take(codes // _BLOCK).astype(np.intp)
