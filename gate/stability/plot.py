"""The plot of a prompt's stability."""

from collections.abc import Mapping
from typing import Any

from gate.charts import line_chart
from gate.stability.prompts import STABLE_FROM


def plot(report: Mapping[str, Any]) -> str:
    """An SVG of alpha and its interval, from `Report.to_dict()`, which may have been stored."""
    if report["kind"] == "intra":
        points, x, x_label = report["cumulative"], "runs", "runs so far"
    else:
        points, x, x_label = report["by_temperature"], "temperature", "paraphrase temperature"
    lowest = min([STABLE_FROM - 0.1, *(point["ci_lower"] for point in points)])
    return line_chart(
        {"alpha, with its 95% interval": [(point[x], point["alpha"]) for point in points]},
        title=f"Prompt stability ({report['kind']}): alpha by {x_label}",
        x_label=x_label,
        y_label=f"{report['level']} alpha",
        y_range=(lowest, 1),
        band=[(point[x], point["ci_lower"], point["ci_upper"]) for point in points],
        y_marks={f"fragile under {STABLE_FROM}": STABLE_FROM},
    )
