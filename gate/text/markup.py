"""What a reader sees of plain text, Markdown or HTML, with every character left in its place.

No parser is told the format, because the gate is not: an editor may turn one into another between
the draft and the publish. Whatever either HTML or Markdown would hide is blanked out, and what
only looks like markup, such as `a<b`, stays. Every pattern runs in linear time.
"""

import html
import re
from collections.abc import Iterator

# Stands for markup that leaves no gap, such as the tags in "un<b>seen</b>". Folding ignores it.
BLANK = "\x01"

_BLOCKS = frozenset(
    "address article aside blockquote br caption center dd details div dl dt figcaption figure "
    "footer h1 h2 h3 h4 h5 h6 header hr img li main nav ol option p pre section summary table td "
    "th tr ul".split()
)
_VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# Elements in which tags are only text, so that the first end tag closes them.
_RAW = frozenset("iframe noembed noframes noscript script style title".split())
_UNSHOWN = _RAW | frozenset(
    "annotation audio canvas datalist defs desc dialog head metadata object rp template video".split()
)

_TAG = re.compile(
    r"""<(?:
        (?P<comment>!--|!\[CDATA\[)
      | [!?][a-zA-Z][^<>]*+>
      | (?P<end>/)?(?P<name>[a-zA-Z][\w:-]*+)
        (?P<attributes>(?:
            [ \t/]++ | \r?\n(?![ \t]*+\r?\n)
          | [\w:@-][\w:.@-]*+(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+
        ){0,200}+)
        (?:>|(?P<cut>=\s*+["'])(?!.*?["']\s*+/?>))
    )""",
    re.VERBOSE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([\w:.@-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++)))?+""")
_HIDING_STYLE = re.compile(
    r"""display:none | visibility:(?:hidden|collapse) | content-visibility:hidden
      | opacity[:(](?:0*\.0\d*|0+(?:\.1)?|\d%)(?![\d.]) | font(?:-size)?:(?:0*\.[0-2]\d*|0+|[0-3](?:\.\d+)?p[xt]|\d%)(?![\d.])
      | (?<![\w-])(?:max-)?(?:height|width):(?:0|1px)(?![\d.])
      | (?:left|right|top|bottom|indent|margin):-\d{3} | translate[xy]?\(-\d{3} | scale[xy]?[:(]0(?![\d.])
      | clip:rect | clip-path:
      | (?<![\w-])(?:-webkit-text-fill-)?color:(?:transparent|(?:rgb|hsl)a?\([^()]{0,40}[,/]0(?:\.0+)?\))""",
    re.VERBOSE,
)
_STYLE_NOISE = re.compile(r"\s+|/\*[^*]{0,200}\*/")
_HIDING_CLASSES = frozenset(
    ".d-none .hidden .hide .invisible .screen-reader-text .sr-only .visually-hidden".split()
)
_STYLE_SHEET = re.compile(r"<style\b[^<>]*+>([^<]*+)", re.IGNORECASE)
_SELECTOR = re.compile(r"[.#]?[\w-]++")
_CODE = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|`[^`\n]++`", re.MULTILINE | re.DOTALL)

_TARGET = r"\((?:[^()\n]++|\n(?!\n)|\([^()\n]*+\))*+\)"
_ADDRESS = r"[^\s，。、；！？）]*+"
# Each pattern, after a string that it needs: looking for that first is much the quicker.
_NOT_WORDS = [
    ("![", re.compile(rf"!\[[^\[\]]*+\](?:{_TARGET}|\[[^\[\]\n]*+\])")),
    ("](", re.compile(rf"\]{_TARGET}")),
    ("][", re.compile(r"\]\[[^\[\]\n]*+\]")),
    (
        "]:",
        re.compile(
            r"""^ {0,3}\[(?!\^)[^\[\]]++\]:[ \t]*+\S++(?:\s++(?:"[^"]*+"|'[^']*+'|\([^()]*+\)))?[ \t\r]*+$""",
            re.MULTILINE,
        ),
    ),
    ("```", re.compile(r"^ {0,3}```++[^`\n]++$", re.MULTILINE)),
    ("://", re.compile(rf"(?<![a-zA-Z])[a-zA-Z]{{2,8}}://{_ADDRESS}")),
    ("www.", re.compile(rf"www\.{_ADDRESS}")),
    ("/", re.compile(rf"\.[a-z]{{2,6}}/{_ADDRESS}")),
    (":", re.compile(r":[a-z][a-z0-9_+-]{1,40}+:")),
]
_ENTITY = re.compile(r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[a-zA-Z][a-zA-Z0-9]{1,31};)")


def visible(text: str) -> str:
    """The text with its markup, hidden parts and addresses blanked out, and as long as before."""
    if "<" in text:
        text = "".join(_without_html(text))
    if "&" in text:
        text = _ENTITY.sub(_decode, text)
    for needed, pattern in _NOT_WORDS:
        if needed in text:
            text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def _decode(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]).ljust(len(entity[0]), BLANK)


def _without_html(text: str) -> Iterator[str]:
    hiding = _hiding_selectors(text)
    position = 0
    while tag := _TAG.search(text, position):
        start, end = tag.span()
        name = (tag["name"] or "").lower()
        if (
            tag["comment"]
            or tag["cut"]
            or (name and not tag["end"] and _hides(name, tag["attributes"], hiding))
        ):
            end = _hidden_until(text, tag, name)
        yield text[position:start]
        yield ("\n" if name in _BLOCKS else "").ljust(end - start, BLANK)
        position = end
    yield text[position:]


def _hidden_until(text: str, tag: re.Match[str], name: str) -> int:
    """The end of a comment or hidden element. Left open, it hides the rest, as in a browser."""
    if tag["comment"]:
        closer = "-->" if tag["comment"] == "!--" else ">"
        if (close := text.find(closer, tag.start() + 2)) >= 0:
            return close + len(closer)
    elif not tag["cut"]:
        depth = 1
        for other in _TAG.finditer(text, tag.end()):
            if (other["name"] or "").lower() == name:
                depth += -1 if other["end"] else name not in _RAW
                if not depth:
                    return other.end()
    # Unless it stands in Markdown code, which only mentions it.
    code = next((code for code in _CODE.finditer(text) if code.end() > tag.start()), None)
    return code.end() if code and code.start() < tag.start() else len(text)


def _hides(name: str, attributes: str, hiding: frozenset[str]) -> bool:
    if name in _VOID:
        return False
    if name in _UNSHOWN or name in hiding:
        return True
    if not attributes:
        return False
    for key, *quoted in _ATTRIBUTE.findall(attributes.lower()):
        value = html.unescape("".join(quoted))
        if (
            key in ("hidden", "popover")
            or (key == "style" and _hiding_style(value))
            or (key == "color" and _hiding_style(f"color:{value}"))
            or (key == "class" and any(f".{word}" in hiding for word in value.split()))
            or (key == "id" and f"#{value}" in hiding)
        ):
            return True
    return False


def _hiding_style(style: str) -> bool:
    return bool(_HIDING_STYLE.search(_STYLE_NOISE.sub("", style)))


def _hiding_selectors(text: str) -> frozenset[str]:
    """The classes, ids and elements that the text's own style sheets, or common ones, hide."""
    rules = (
        rule.rpartition("{")
        for sheet in _STYLE_SHEET.findall(text)
        for rule in sheet.lower().split("}")
    )
    return _HIDING_CLASSES.union(
        name
        for selectors, _, style in rules
        if _hiding_style(style)
        for selector in selectors.split(",")
        for name in _SELECTOR.findall(selector)[-1:]
    )
