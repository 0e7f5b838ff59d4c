"""The levels of measurement, apart from `alpha` so that naming one does not load SciPy."""

from enum import StrEnum


class Level(StrEnum):
    """What a difference between two labels means."""

    NOMINAL = "nominal"
    ORDINAL = "ordinal"
    INTERVAL = "interval"
