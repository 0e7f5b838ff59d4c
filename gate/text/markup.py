"""What a reader sees of plain text, Markdown or HTML, with every character left in its place.

No parser is told the format, because the gate is not: an editor may turn one into another between
the draft and the publish. Whatever either HTML or Markdown would hide is blanked out, and what
only looks like markup, such as `a<b`, stays. Every pattern runs in linear time.
"""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache

from gate.text.hiding import PAGE, RAW, UNSHOWN, background, hides, hiding_selectors

# Stands for markup that leaves no gap, such as the tags in "un<b>seen</b>". Folding ignores it.
BLANK = "\x01"

_BLOCKS = frozenset(
    "address article aside blockquote br caption center dd details div dl dt figcaption figure "
    "footer h1 h2 h3 h4 h5 h6 header hr img li main nav ol option p pre section summary table td "
    "th tr ul".split()
)
_COMMENT = "!--"
_TAG = re.compile(
    r"""<(?:
        (!--)
      | [!?][a-zA-Z\[][^<>]*+>
      | (/)? ([a-zA-Z][\w:-]*+)
        ((?: [ \t/]++ | \r?\n(?![ \t]*+\r?\n)
           | [\w:@-][\w:.@-]*+ (?:\s*+=\s*+ (?:"[^"]*+" | '[^']*+' | [^\s"'<>]++))?+ )*+)
        (?: > | =\s*+ (?:"[^"]*+ | '[^']*+) \Z )
    )""",
    re.VERBOSE,
)
_MID_SENTENCE = re.compile(r"(?<=\w )<(?!script|style)\w++>[ ,.]", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z][a-zA-Z0-9]{1,31};)")
# Markdown shows a footnote only if the text refers to it.
_FOOTNOTE = re.compile(r"^ {0,3}\[\^([^\[\]\s]++)\]:.*+", re.MULTILINE)
_CITATION = re.compile(r"(?<!^)\[\^([^\[\]\s]++)\]", re.MULTILINE)

_TARGET = r"\((?:[^()\n]++|\n(?!\n)|\([^()\n]*+\))*+\)"
_TITLE = r"""(?:"[^"]*+"|'[^']*+'|\([^()]*+\))"""
_ADDRESS = r"[^\s\xa0\u3000，。、；！？）]*+"
# Five words or more on one string of hyphens are an address, however its start was spoilt.
_SLUG_PART = r"[^\s\u3000-\u9fff\uff00-\uffef-]{1,80}+"
# Each pattern, after its rarest character and a part of it that starts with a fixed one. Both are
# quicker to look for.
_NOT_WORDS = [
    (rarest, re.compile(needed), re.compile(pattern, re.MULTILINE | re.ASCII))
    for rarest, needed, pattern in [
        ("[", r"!\[", rf"!\[[^\[\]]*+\](?:{_TARGET}|\[[^\[\]\n]*+\])"),
        ("]", r"\]\(", rf"\]{_TARGET}"),
        ("]", r"\]\[", r"\]\[[^\[\]\n]*+\]"),
        ("]", r"\]:", rf"^ {{0,3}}\[(?!\^)[^\[\]]++\]:[ \t]*+\S++(?:\s++{_TITLE})?[ \t\r]*+$"),
        ("`", "```", r"^ {0,3}```++[^`\n]++$"),
        ("/", "://", rf"\b[a-zA-Z]++://{_ADDRESS}"),
        ("w", r"www\.", rf"www\.{_ADDRESS}"),
        ("/", r"\.[a-z]{2,6}/", rf"(?<![\w.-])(?:[\w-]++\.)++[a-z]{{2,6}}/{_ADDRESS}"),
        ("@", r"@[\w-]++\.[a-z]", r"(?<![\w.+-])[\w.+-]++@(?:[\w-]++\.(?=\w))++[a-z]++"),
        (
            "-",
            rf"-{_SLUG_PART}-{_SLUG_PART}-{_SLUG_PART}-",
            rf"(?<!\S)(?:{_SLUG_PART}-){{4}}{_ADDRESS}",
        ),
        (":", ":[a-z]", r":[a-z][a-z0-9_+-]{1,40}+:"),
    ]
]


def visible(text: str, drafts: Sequence[str] | None = None) -> str:
    """The text with its markup, hidden parts and addresses blanked out, and as long as before.

    A comment or a `<script>` that is left open hides all that follows, as in a browser, unless it
    is only mentioned: in backticks, in mid-sentence, or as one of `drafts` does. A draft is read
    with None.
    """
    if "<" in text:
        text = "".join(_without_html(text, [text] if drafts is None else drafts))
    if "&" in text:
        text = _ENTITY.sub(lambda match: _decode(match[0]), text)
    if "^" in text:
        cited = set(_CITATION.findall(text))
        text = _FOOTNOTE.sub(lambda note: note[0] if note[1] in cited else " " * len(note[0]), text)
    for rarest, needed, pattern in _NOT_WORDS:
        if rarest in text and needed.search(text):
            text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def _decode(entity: str) -> str:
    return html.unescape(entity).ljust(len(entity), BLANK)


def _without_html(text: str, drafts: Sequence[str]) -> Iterator[str]:
    selectors, left_open = hiding_selectors(text), set()

    @cache
    def understand(
        behind: str, whole: str, comment: str, closes: str, name: str, rest: str
    ) -> tuple[str, str, str]:
        """A tag's blank, its name if it starts something hidden, and the background it sets."""
        name = name.lower()
        blank = ("\n" if name in _BLOCKS else "").ljust(len(whole), BLANK)
        if closes or not name:
            return blank, comment, ""
        return blank, name if hides(name, rest, selectors, behind) else "", background(rest)

    @cache
    def mentioned(name: str) -> bool:
        return name in (_COMMENT, *UNSHOWN) and any(f"<{name}" in d.lower() for d in drafts)

    position, backdrop, backdrop_end = 0, PAGE, 0
    while tag := _TAG.search(text, position):
        start, end = tag.span()
        behind = backdrop if start < backdrop_end else PAGE
        blank, hidden, colour = understand(behind, tag[0], *tag.groups(""))
        # Only the outermost colour is followed, so that no stretch is searched twice.
        if colour not in ("", PAGE) and start >= backdrop_end:
            backdrop, backdrop_end = colour, _end_of(tag[3].lower(), text, tag) or len(text)
        if hidden:
            close = None if hidden in left_open else _end_of(hidden, text, tag)
            if close is None:
                left_open.add(hidden)
                # Each new name costs a search to the end, so only so many can be mentions.
                quoted = _is_quoted(text, start) and len(left_open) <= len(UNSHOWN)
                close = end if quoted or mentioned(hidden) else len(text)
            blank, end = blank.ljust(close - start, BLANK), close
        yield text[position:start]
        yield blank
        position = end
    yield text[position:]


def _is_quoted(text: str, start: int) -> bool:
    return text[start - 1 : start] == "`" or bool(_MID_SENTENCE.match(text, start))


def _end_of(name: str, text: str, tag: re.Match[str]) -> int | None:
    """Where the comment or element that this tag starts is closed, if it is."""
    if name == _COMMENT:
        close = text.find("-->", tag.start() + 2)
        return close + 3 if close >= 0 else None
    depth = 1
    for other in _TAG.finditer(text, tag.end()):
        if (other[3] or "").lower() == name:
            depth += -1 if other[2] else name not in RAW
        if not depth:
            return other.end()
    return None
