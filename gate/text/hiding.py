"""Which HTML elements a reader never sees."""

import html
import re

VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
# Elements in which tags are only text, so that the first end tag closes them.
RAW = frozenset("iframe noembed noframes noscript script style title".split())
UNSHOWN = RAW | frozenset(
    "annotation audio canvas datalist defs desc dialog head metadata object rp template "
    "video".split()
)
# The colour that a page is taken to have.
PAGE = "white"

_ATTRIBUTE = re.compile(r"""([\w:.@-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>]++)))?+""")
# Matched against a style without its spaces and comments.
_HIDING_STYLE = re.compile(
    r"""display:none | visibility:(?:hidden|collapse) | clip:rect | clip-path:
      | opacity[:(] (?:0?\.0\d* | 0 | 0?\.1 | \d%) (?![\d.])
      | font(?:-size)?: (?:0?\.[0-2]\d* | 0 | [0-3](?:\.\d+)?p[xt] | \d%) (?![\d.])
      | (?<![\w-]) (?:max-)? (?:height|width): (?:0|1px) (?![\d.])
      | (?:left|right|top|bottom|indent|margin):-\d{3} | translate[xy]?\(-\d{3}
      | scale[xy]?[:(]0(?![\d.])
      | (?<![\w-]) (?:-webkit-text-fill-)? color:
        (?:transparent | \#[0-9a-f]{6}00 | (?:rgba|hsla)\([^()]{0,40}[,/]0(?:\.0+)?\))""",
    re.VERBOSE,
)
_COLOUR = re.compile(r"(?<![\w-])(color|background)(?:-color)?:([^;!]++)")
_WHITES = frozenset(["white", "#fff", "#ffffff", "rgb(255,255,255)"])
_NO_COLOURS = frozenset(["inherit", "initial", "none", "transparent", "unset"])
_STYLE_NOISE = re.compile(r"\s+|/\*[^*]{0,200}\*/")
_COMMON_SELECTORS = frozenset(
    ".d-none .hidden .hide .invisible .screen-reader-text .sr-only .visually-hidden".split()
)
_STYLE_SHEET = re.compile(r"<style\b[^<>]*+>([^<]*+)", re.IGNORECASE)
_SELECTOR = re.compile(r"[.#]?[\w-]++")


def hiding_selectors(text: str) -> frozenset[str]:
    """The classes, ids and elements that the text's own style sheets, or common ones, hide."""
    sheets = (sheet.lower() for sheet in _STYLE_SHEET.findall(text))
    rules = (rule.rpartition("{") for sheet in sheets for rule in sheet.split("}"))
    return _COMMON_SELECTORS.union(
        name
        for selectors, _, style in rules
        if _style_hides(style, PAGE)
        for selector in selectors.split(",")
        for name in _SELECTOR.findall(selector)[-1:]
    )


def background(attributes: str) -> str:
    """The colour that a start tag puts behind what its element holds, or ""."""
    styles = (value for key, value in _values(attributes) if key == "style")
    return _colours(_STYLE_NOISE.sub("", ";".join(styles))).get("background", "")


def hides(name: str, attributes: str, selectors: frozenset[str], behind: str) -> bool:
    """Whether a start tag hides what its element holds, with this colour behind it."""
    if name in VOID:
        return False
    if name in UNSHOWN or name in selectors:
        return True
    for key, value in _values(attributes):
        if (
            key in ("hidden", "popover")
            or (key == "style" and _style_hides(value, behind))
            or (key in ("color", "width", "height") and _style_hides(f"{key}:{value}", behind))
            or (key == "class" and any(f".{word}" in selectors for word in value.split()))
            or (key == "id" and f"#{value}" in selectors)
        ):
            return True
    return False


def _values(attributes: str) -> list[tuple[str, str]]:
    found = _ATTRIBUTE.findall(attributes.lower())
    return [(key, html.unescape("".join(quoted))) for key, *quoted in found]


def _colours(style: str) -> dict[str, str]:
    return {
        part: PAGE if colour in _WHITES else colour
        for part, colour in _COLOUR.findall(style)
        if colour not in _NO_COLOURS
    }


def _style_hides(style: str, behind: str) -> bool:
    style = _STYLE_NOISE.sub("", style)
    colours = _colours(style)
    unseen = colours.get("color") == colours.get("background", behind)
    return unseen or bool(_HIDING_STYLE.search(style))
