"""Line charts as self-contained SVG, for reports and the admin."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

# Legible on light and on dark, and told apart with any common colour blindness.
COLOURS = ("#2f7ed8", "#d9730d", "#1a9e77", "#b565c9", "#8a8f98")
_WIDTH, _HEIGHT = 640, 340
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 620, 44, 288

Points = Sequence[tuple[float, float]]


def line_chart(
    series: Mapping[str, Points],
    *,
    title: str,
    x_label: str,
    y_label: str,
    y_range: tuple[float, float] | None = None,
    band: Sequence[tuple[float, float, float]] = (),
    x_marks: Mapping[str, float] | None = None,
    y_marks: Mapping[str, float] | None = None,
) -> str:
    """One line a series. `band` is (x, low, high) points, and marks are labelled dashed lines.

    Text takes the colour of the page, and no style attribute is used, so a strict CSP allows it.
    """
    x_marks, y_marks = x_marks or {}, y_marks or {}
    points = [point for line in series.values() for point in line]
    x_ticks = _ticks([*(x for x, _ in points), *x_marks.values()])
    heights = [*(y for _, y in points), *(y for _, *ys in band for y in ys), *y_marks.values()]
    y_ticks = _ticks(y_range or heights)

    def across(x: float) -> float:
        return round(float(np.interp(x, (x_ticks[0], x_ticks[-1]), (_LEFT, _RIGHT))), 1)

    def down(y: float) -> float:
        return round(float(np.interp(y, (y_ticks[0], y_ticks[-1]), (_BOTTOM, _TOP))), 1)

    def path(line: Points) -> str:
        return " ".join(f"{across(x)},{down(y)}" for x, y in line)

    marks = []
    for y in y_ticks:
        marks.append(f'<path d="M{_LEFT} {down(y)}H{_RIGHT}" stroke="currentColor" opacity=".15"/>')
        marks.append(_text(f"{y:g}", _LEFT - 8, down(y) + 4, "end"))
    marks += [_text(f"{x:g}", across(x), _BOTTOM + 18, "middle") for x in x_ticks]
    if band:
        outline = [(x, low) for x, low, _ in band] + [(x, high) for x, _, high in reversed(band)]
        marks.append(f'<polygon points="{path(outline)}" fill="{COLOURS[0]}" opacity=".18"/>')
    dashed = 'stroke="currentColor" stroke-dasharray="4 4" opacity=".7"'
    for label, x in x_marks.items():
        marks.append(f'<path d="M{across(x)} {_TOP}V{_BOTTOM}" {dashed}/>')
        marks.append(_text(label, across(x) + 6, _TOP + 14))
    for label, y in y_marks.items():
        marks.append(f'<path d="M{_LEFT} {down(y)}H{_RIGHT}" {dashed}/>')
        # On the side of the mark that the lines leave free.
        ends_above = any(line[-1][1] >= y for line in series.values() if line)
        marks.append(_text(label, _RIGHT, down(y) + (16 if ends_above else -6), "end"))
    legend = _LEFT
    for number, (label, line) in enumerate(series.items()):
        colour = COLOURS[number % len(COLOURS)]
        marks.append(
            f'<polyline points="{path(line)}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        marks += [
            f'<circle cx="{across(x)}" cy="{down(y)}" r="2.5" fill="{colour}"/>' for x, y in line
        ]
        marks.append(f'<rect x="{legend}" y="14" width="12" height="12" rx="3" fill="{colour}"/>')
        marks.append(_text(label, legend + 18, 25))
        legend += 40 + 7 * len(label)
    marks.append(_text(x_label, (_LEFT + _RIGHT) / 2, _HEIGHT - 10, "middle"))
    marks.append(
        f'<g transform="rotate(-90)">{_text(y_label, -(_TOP + _BOTTOM) / 2, 16, "middle")}</g>'
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'font-family="system-ui, sans-serif" font-size="13" fill="currentColor">'
        f"<title>{escape(title)}</title>{''.join(marks)}</svg>"
    )


def _text(label: str, x: float, y: float, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(label)}</text>'


def _ticks(values: Sequence[float]) -> list[float]:
    """About five round numbers that enclose the values."""
    low, high = min(values, default=0), max(values, default=1)
    rough = (high - low or 1) / 5
    power = 10 ** np.floor(np.log10(rough))
    step = float(next(size * power for size in (1, 2, 5, 10) if size * power >= rough))
    first = int(np.floor(round(low / step, 9)))
    last = max(int(np.ceil(round(high / step, 9))), first + 1)
    return [round(number * step, 9) for number in range(first, last + 1)]
