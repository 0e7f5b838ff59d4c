"""Timing and printing, shared by the benchmarks."""

import time
from collections.abc import Callable


def best_ms(work: Callable[[], object], seconds: float = 0.5) -> float:
    """The quickest of as many runs as fit in about `seconds`, in milliseconds."""
    best, deadline = float("inf"), time.perf_counter() + seconds
    while True:
        start = time.perf_counter()
        work()
        end = time.perf_counter()
        best = min(best, end - start)
        if end > deadline:
            return 1000 * best


def header(*names: str) -> None:
    """Start a Markdown table."""
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: object) -> None:
    shown = (
        f"{cell:,.{2 if cell < 10 else 1 if cell < 100 else 0}f}"
        if isinstance(cell, float)
        else str(cell)
        for cell in cells
    )
    print(f"| {' | '.join(shown)} |", flush=True)


def against(value: float, most: float) -> str:
    """A figure beside the most that it may be."""
    return f"{value:.3g} (at most {most:g}: {'met' if value <= most else 'MISSED'})"
