"""Claims: the numbers, sizes, durations, percentages, versions and URLs of a text, by value.

Every pattern is possessive or bounded, so that the work is linear in the length of the text.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from itertools import accumulate, pairwise

from gate.stability.quantities import MONTHS, MULTIPLIERS, NUMBER_WORDS, UNITS
from gate.text.markup import BLANK, visible


@dataclass(frozen=True, slots=True)
class Claim:
    """One checkable statement. Two claims agree when their `value`s are equal."""

    start: int
    end: int
    text: str
    kind: str
    """What is measured: a number, a moment, a url, or a base unit such as s."""
    amount: str

    @property
    def value(self) -> tuple[str, str]:
        return self.kind, self.amount


def _any_of(names: list[str]) -> str:
    """A pattern for one of these words, grouped by first letter so that `re` rejects quickly."""
    tails: dict[str, list[str]] = {}
    for name in sorted(names, key=len, reverse=True):
        tails.setdefault(re.escape(name[0]), []).append(re.escape(name[1:]))
    return "(?:" + "|".join(f"{head}(?:{'|'.join(rest)})" for head, rest in tails.items()) + ")"


_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)
_END = r"(?![a-zß-ÿ])"
# Between a number and its unit: spaces, emphasis, a hyphen, or one wrapped line.
_GAP = r"(?:[^\S\n]|[*`_-]){0,4}+(?:\n[ \t]{0,8}+)?+"
_WORD = _any_of([*NUMBER_WORDS, *MULTIPLIERS]) + _END
_SCALE = _any_of(list(MULTIPLIERS)) + _END

_START = re.compile(rf"\d|(?<![\w'’]){_WORD}|\bhalf an? ")
_FIGURE = re.compile(
    rf"""(?:
        (?P<moment>\d{{4}}-\d\d-\d\d|\d\d?+:\d\d(?::\d\d)?+)(?!\d)
      | (?P<version>\d++(?:\.\d++){{2,}}+(?:-?(?:alpha|beta|rc|dev)\.?\d*+{_END})?+)
      | (?P<digits>(?:\d{{1,3}}+(?:(?:,\d\d(?=,\d\d)){{0,4}}[,\u202f\u2009]\d{{3}}(?!\d))++|\d++)
                   (?:\.\d++)?+)
        (?:(?P<thousands>k{_END})|{_GAP}(?P<scale>{_SCALE})|(?:st|nd|rd|th){_END})?+
      | (?P<half>half\ an?(?=\ ))
      | (?P<words>{_WORD}(?:(?:(?<=dred)\ and|(?<=sand)\ and|(?<=ty)|(?=\ {_SCALE})|(?<=dred)
                                |(?<=sand)|(?<=lion))[ -]{_WORD}){{0,12}}+)
    )(?:{_GAP}(?P<unit>{_any_of(list(UNITS))})(?:{_END}|(?<=%)))?+""",
    re.VERBOSE,
)
_PREFIX = re.compile(r"(?<![^\s(\[=~*`])(?P<sign>[-−])?(?P<point>\.)?\Z|(?P<currency>[$€£¥]) ?\Z")
_IN_NAME = re.compile(r"(?<![a-z])v\Z|(?P<name>[a-z]_?)\Z")
_BEFORE_VERSION = re.compile(r"(?:[A-Za-z]|[A-Z][\w.]* |[Vv]ersion |[<>=~^]=? ?)\Z")
_PRONOUN_BEFORE = re.compile(r"\b(?:no|the|any|every|some|which|this|that|each|another)[ -]\Z")
_PRONOUN_AFTER = re.compile(r"['’]s| (?:of|another|who|that|can|could|may|might|must|should)\b")
_MONTH = rf"(?P<month>{'|'.join(MONTHS)})"
_MONTH_BEFORE = re.compile(rf"\b{_MONTH} \Z")
_MONTH_AFTER = re.compile(rf" (?:of )?{_MONTH}\b")
# Enough to hold the word before a number.
_LOOK_BACK = 24

_URL = re.compile(r"""(?:https?://|ftp://|wss?://|www\.)[^\s<>"`\[\]{}|\\^\u2010-\uffef]++""", re.I)
_INVISIBLE = re.compile(f"[{BLANK}\xad\u200b-\u200f\u2060-\u2064\ufeff]+")
_NUMBERING = re.compile(
    r"""^[ \t>#*_+-]{0,12}+(?:step\ \d\d?+[.:)]|\(?\d{1,3}+(?:\.\d\d?+){0,3}+[.)])
        (?=[*_]{0,2}[ \t]++\S)
      | ^\#{1,6}+\ \d\d?+(?:\.\d\d?+){1,3}+(?=\ )
      | (?<=[^\w=])\[\^?\d{1,3}+\]""",
    re.VERBOSE | re.MULTILINE,
)
_INLINE_NUMBERING = re.compile(r"(?<!\S)(?:\(?(\d\d?+)\)|(?:^|(?<=[.:;!?] ))(\d\d?+)\.)(?= )")


def find_claims(text: str, shown: str | None = None) -> list[Claim]:
    """The claims of a text, in order. `shown` is `visible(text)`, if the caller has it."""
    figures = _figures(visible(text) if shown is None else shown)
    urls = _urls(text) if "://" in text or "www." in text.lower() else ()
    claims: list[Claim] = []
    for claim in sorted([*urls, *figures], key=lambda claim: claim.start):
        if not claims or claim.start >= claims[-1].end:
            claims.append(claim)
    return claims


def _urls(text: str) -> Iterator[Claim]:
    for match in _URL.finditer(text):
        url = match[0]
        # A closing bracket belongs to the address only if the address opened it.
        url = ")".join(url.split(")")[: url.count("(") + 1]).rstrip(".,;:!?'*_~")
        plain = url.replace("&amp;", "&")
        scheme, _, address = plain.partition("://") if plain[3:4] != "." else ("https", "", plain)
        host, _, path = address.partition("/")
        if host:
            amount = f"{scheme.lower()}://{host.lower()}/{path}".rstrip("/")
            yield Claim(match.start(), match.start() + len(url), url, "url", amount)


def _figures(shown: str) -> Iterator[Claim]:
    text, cuts, removed = _without_invisible(shown)
    # Only ASCII is lowered, because lowering some other letters would move the offsets.
    lower = text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")
    lower = _without_numbering(lower)
    position = 0
    while start := _START.search(lower, position):
        figure = _FIGURE.match(lower, start.start())
        assert figure, "Whatever starts a figure is one."
        position = figure.end()
        if day := _read_day(figure, text):
            first, position, amount = day
            kind = "moment"
        elif read := _read_figure(figure, text):
            first, kind, amount = read
        else:
            continue
        yield Claim(
            first + removed[bisect_right(cuts, first)],
            position + removed[bisect_right(cuts, position - 1)],
            " ".join(re.sub("[*`]", "", text[first:position]).split()),
            kind,
            amount,
        )


def _without_invisible(shown: str) -> tuple[str, list[int], list[int]]:
    """The text closed up, where it was cut, and how much was removed up to each cut."""
    gaps = [gap.span() for gap in _INVISIBLE.finditer(shown)]
    removed = list(accumulate((end - start for start, end in gaps), initial=0))
    cuts = [start - before for (start, _), before in zip(gaps, removed, strict=False)]
    return _INVISIBLE.sub("", shown) if gaps else shown, cuts, removed


def _without_numbering(lower: str) -> str:
    def blank(match: re.Match[str]) -> str:
        return " " * len(match[0])

    # Inside a line, "1." is numbering only in a list that counts up from one.
    counts = [int(a or b) for a, b in _INLINE_NUMBERING.findall(lower)]
    if len(counts) > 1 and counts[0] == 1 and all(b in (1, a + 1) for a, b in pairwise(counts)):
        lower = _INLINE_NUMBERING.sub(blank, lower) if 2 in counts else lower
    return _NUMBERING.sub(blank, lower)


def _read_day(figure: re.Match[str], text: str) -> tuple[int, int, str] | None:
    """The range and amount of "4 October" or "October 4th", of which "4" alone would say little."""
    day, (start, end) = figure["digits"] or "", figure.span()
    if len(day) not in (1, 2) or figure["unit"]:
        return None
    month = _MONTH_AFTER.match(text, end) or _MONTH_BEFORE.search(
        text, max(0, start - _LOOK_BACK), start
    )
    if not month:
        return None
    return min(start, month.start()), max(end, month.end()), f"{month['month']} {int(day)}"


def _read_figure(figure: re.Match[str], text: str) -> tuple[int, str, str] | None:
    """Where the claim starts, its kind and its amount, or None if the figure claims nothing."""
    lower, start = figure.string, figure.start()
    back = max(0, start - _LOOK_BACK)
    kind, factor = UNITS.get(figure["unit"], ("number", Decimal(1)))
    if figure["half"]:
        return (start, kind, _plain(factor / 2)) if figure["unit"] else None
    if figure["words"]:
        if figure[0] == "one" and (
            _PRONOUN_BEFORE.search(lower, back, start) or _PRONOUN_AFTER.match(lower, figure.end())
        ):
            return None
        return start, kind, _plain(_spelled(figure["words"]) * factor)
    if figure["moment"]:
        return start, "moment", figure["moment"].lstrip("0")
    if attached := _IN_NAME.search(lower, max(0, start - 2), start):
        if not attached["name"]:
            start -= 1
        elif "." not in figure[0]:
            return None
    if figure["version"]:
        return start, "number", _version(figure["version"])
    digits = re.sub("[,\u202f\u2009]", "", figure["digits"])
    if figure[0] == digits and _BEFORE_VERSION.search(text, back, figure.start()):
        return start, "number", _version(digits)
    if prefix := _PREFIX.search(lower, max(0, start - 2), start):
        start = prefix.start()
        digits = f"0.{digits}" if prefix["point"] and "." not in digits else digits
        factor = -factor if prefix["sign"] else factor
        kind = prefix["currency"] or kind
    scale = MULTIPLIERS.get("thousand" if figure["thousands"] else figure["scale"], 1)
    return start, kind, _plain(_EXACT.multiply(Decimal(digits), factor * scale))


def _version(text: str) -> str:
    """2.0.0 is 2, but 3.10 is not 3.1."""
    major, *parts = text.replace("-", "").split(".")
    while parts and not parts[-1].strip("0"):
        parts.pop()
    return ".".join([_plain(Decimal(major)), *parts])


def _spelled(words: str) -> int:
    total = group = 0
    for word in re.split("[ -]", words):
        if (scale := MULTIPLIERS.get(word)) is None:
            group += NUMBER_WORDS.get(word, 0)
        elif scale < MULTIPLIERS["thousand"]:
            group = (group or 1) * scale
        else:
            total, group = total + (group or 1) * scale, 0
    return total + group


def _plain(number: Decimal) -> str:
    return f"{_EXACT.normalize(number):f}" if number else "0"
