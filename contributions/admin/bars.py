"""Stacked bar charts. Positions are percentages, so a chart fits any width and its text stays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

# Of the height: room for the line's label above, and for the axis below.
_TOP, _BOTTOM = 14, 86
# Of a bar's slot.
_GAP = 0.16


@dataclass(frozen=True, slots=True)
class Bar:
    """`parts` are stacked from the bottom, and admin.css colours each by its name."""

    title: str
    parts: Mapping[str, float]
    tick: str = ""

    @property
    def height(self) -> float:
        return sum(self.parts.values())


def bar_chart(
    label: str,
    bars: Sequence[Bar],
    *,
    top: float | None = None,
    top_label: str = "",
    line: tuple[float, str] | None = None,
) -> SafeString:
    """A bar past `top` is cut, and shows its count. `line` is a place, in bars, and its label."""
    top = top or max(bar.height for bar in bars) or 1
    slot = 100 / len(bars)
    marks = [_rule(0, _BOTTOM, 100, _BOTTOM, "axis")]
    if top_label:
        marks += [_rule(0, _TOP, 100, _TOP, "grid"), _text(0, _TOP - 3, top_label)]
    for number, bar in enumerate(bars):
        left = number * slot
        marks.append(_stack(bar, left, slot, max(top, bar.height)))
        if bar.height > top:
            marks.append(_rule(left, _TOP + 8, left + slot, _TOP + 5, "cut"))
            marks.append(_text(left + slot / 2, _TOP - 3, f"{bar.height:,.0f}", "middle"))
        if bar.tick:
            marks.append(_text(left, 97, bar.tick))
    if line:
        across = line[0] * slot
        marks.append(_rule(across, 0, across, _BOTTOM, "threshold"))
        marks.append(_text(across + 1, 6, line[1], name="threshold"))
    return format_html(
        '<svg class="pg-chart" role="img" aria-label="{}">{}</svg>', label, _joined(marks)
    )


def _stack(bar: Bar, left: float, slot: float, full: float) -> SafeString:
    base: float = _BOTTOM
    rectangles = []
    for name, value in bar.parts.items():
        height = (_BOTTOM - _TOP) * value / full
        base -= height
        if value:
            place = _percents(left + slot * _GAP / 2, base, slot * (1 - _GAP), height)
            rectangles.append((name, *place))
    shape = '<rect data-tone="{}" x="{}" y="{}" width="{}" height="{}"/>'
    return format_html(
        "<g><title>{}</title>{}</g>", bar.title, format_html_join("", shape, rectangles)
    )


def _rule(x1: float, y1: float, x2: float, y2: float, name: str) -> SafeString:
    shape = '<line class="pg-{}" x1="{}" y1="{}" x2="{}" y2="{}"/>'
    return format_html(shape, name, *_percents(x1, y1, x2, y2))


def _text(x: float, y: float, text: str, anchor: str = "start", name: str = "tick") -> SafeString:
    shape = '<text class="pg-{}" x="{}" y="{}" text-anchor="{}">{}</text>'
    return format_html(shape, name, *_percents(x, y), anchor, text)


def _percents(*values: float) -> list[str]:
    return [f"{value:.2f}%" for value in values]


def _joined(marks: Sequence[SafeString]) -> SafeString:
    return format_html_join("", "{}", ((mark,) for mark in marks))
