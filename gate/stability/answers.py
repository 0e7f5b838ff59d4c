"""A model's answers to a labelling prompt: read from a file, written to one, and put on a scale."""

import csv
import json
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gate.cells import quoted, unquoted
from gate.errors import InputError
from gate.files import Row, read_rows
from gate.stability.alpha import Floats
from gate.stability.levels import Level

# How pandas, R, databases and spreadsheets write "no answer".
MISSING = frozenset({"", "na", "nan", "n/a", "#n/a", "<na>", "null"})
# What a spreadsheet calls the line of sums under a table.
TOTAL_ROWS = frozenset({"total", "totals", "grand total", "sum"})
# A table of this many cells takes 400 MB.
MAX_CELLS = 50_000_000

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[-+]?\d\d?)?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+")
_EITHER_COMMA = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True, slots=True)
class Answer:
    """What one run said of one item. Only the run of a paraphrase has a temperature."""

    item: str
    run: str
    text: str
    temperature: float | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """Answers as numbers: a row for each item, a column for each run, and NaN for none."""

    every: Floats
    well_formed: Floats
    missing: int
    malformed: Counter[str]
    temperatures: list[float | None]
    """For each column."""


def read_answers(path: Path) -> list[Answer]:
    """Read `id,annotation,iteration`, or for paraphrases `id,annotation,prompt_id,temperature`."""
    answers = []
    seen = Counter[tuple[str, str, float | None]]()
    rows = read_rows(path, "id", "annotation", ("iteration", "prompt_id"))
    *earlier, last = (_cell(row, "id") for row in rows)
    if last.casefold() in TOTAL_ROWS and last not in earlier:
        rows.pop()
    for row in rows:
        item, text = required_cell(row, "id"), _cell(row, "annotation")
        reworded = bool(_cell(row, "prompt_id", "")) or "iteration" not in row.values
        run = _canonical(required_cell(row, "prompt_id" if reworded else "iteration"))
        temperature = temperature_of(row) if reworded else None
        seen[item, run, temperature] += 1
        # A paraphrase may be run several times, with or without a column that says so.
        if (times := seen[item, run, temperature]) > 1:
            if not reworded:
                raise InputError(f"{row.place} repeats id {item!r} in iteration {run}. Keep one.")
            run = f"{run} ({times})"
        answers.append(Answer(item, run, text, temperature))
    return answers


def write_answers(path: Path, answers: Sequence[Answer]) -> None:
    """Write a CSV that `read_answers` reads, in which a spreadsheet finds no formula."""
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "annotation", "iteration", "prompt_id", "temperature"])
        for answer in answers:
            same = answer.temperature is None
            run = [answer.run, "", ""] if same else ["", answer.run, answer.temperature]
            writer.writerow([_quoted(answer.item), _quoted(answer.text), *run])


def _quoted(text: str) -> str:
    return quoted(text) if _number(text) is None else text


def _cell(row: Row, name: str, default: str | None = None) -> str:
    if name not in row.values and default is None:
        raise InputError(f"{row.place} has no {name!r}.")
    value = row.values.get(name)
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    return unquoted(text).strip()


def required_cell(row: Row, name: str) -> str:
    """A cell as text, whether the file has it as text or as a number."""
    if not (text := _cell(row, name)):
        raise InputError(f"{row.place} has an empty {name!r}.")
    return text


def temperature_of(row: Row) -> float:
    """The temperature at which a row's paraphrase was made, or 0 if the file has no such column."""
    text = required_cell(row, "temperature") if "temperature" in row.values else "0"
    if (temperature := _number(_canonical(text).replace(",", "."))) is None:
        raise InputError(f"{row.place}: the temperature must be a number, not {text[:40]!r}.")
    return temperature


def tabulate(answers: Sequence[Answer], level: Level, labels: Sequence[str] = ()) -> Table:
    """Put answers on the level's scale. `labels` are the allowed ones, in order if ordinal.

    Without `labels`, an answer is malformed if it is not a number while most answers are.
    """
    items = _numbered({answer.item for answer in answers})
    temperatures = {_run_of(answer): answer.temperature for answer in answers}
    runs = _numbered(set(temperatures))
    if len(items) * len(runs) > MAX_CELLS:
        raise InputError(
            f"{len(items):,} items by {len(runs):,} runs is past the limit of {MAX_CELLS:,} cells."
        )
    allowed = [_label(label, level) for label in labels]
    texts = Counter(answer.text for answer in answers)
    label_of = {text: _label(text, level) for text in texts}
    for text, label in label_of.items():
        if label not in allowed and (bare := label.rstrip(".,!").strip("\"'*`")) in allowed:
            label_of[text] = bare
    given = Counter[str]()
    for text, count in texts.items():
        if (label := label_of[text]) not in MISSING or label in allowed:
            given[label] += count
    scale = _scale(sorted(given), allowed, level)
    numbers = {label for label in given if _number(label) is not None}
    if not allowed:
        numeric = (
            level is not Level.NOMINAL or 2 * sum(map(given.__getitem__, numbers)) > given.total()
        )
        allowed = list(numbers if numeric else given)
    good = set(allowed)

    every, well_formed = np.full((2, len(items), len(runs)), np.nan)
    for answer in answers:
        cell, label = (items[answer.item], runs[_run_of(answer)]), label_of[answer.text]
        every[cell] = scale.get(label, math.nan)
        if label in good:
            well_formed[cell] = every[cell]
    malformed = Counter({label: count for label, count in given.items() if label not in good})
    missing = every.size - given.total()
    return Table(every, well_formed, missing, malformed, [temperatures[run] for run in runs])


def _run_of(answer: Answer) -> str:
    return answer.run if answer.temperature is None else f"{answer.temperature} {answer.run}"


def _numbered(names: set[str]) -> dict[str, int]:
    """Each name's place in natural order, so that the order of a file's rows changes nothing."""

    def key(name: str) -> tuple[str, str]:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name

    return {name: place for place, name in enumerate(sorted(names, key=key))}


def _scale(given: list[str], allowed: list[str], level: Level) -> dict[str, float]:
    """Each label's value. On an ordered scale, a stray text has none."""
    if level is Level.NOMINAL:
        return {label: float(place) for place, label in enumerate(given)}
    if any(_number(label) is None for label in allowed):
        if level is Level.INTERVAL:
            raise InputError("Interval labels must be numbers. For words, use the ordinal level.")
        return {label: float(place) for place, label in enumerate(allowed) if label in given}
    scale = {label: number for label in given if (number := _number(label)) is not None}
    if given and not scale:
        raise InputError(
            f"The {level} level needs numbers, but the answers are like {given[0][:40]!r}. "
            "For words that have an order, use the ordinal level and list the labels in that order."
        )
    return scale


def _label(text: str, level: Level) -> str:
    text = text.strip().replace("−", "-")
    if level is not Level.NOMINAL and _DECIMAL_COMMA.fullmatch(text):
        if _EITHER_COMMA.fullmatch(text):
            raise InputError(f"{text!r} could be thousands or a decimal. Write it with no comma.")
        text = text.replace(",", ".")
    return _canonical(text)


def _canonical(text: str) -> str:
    """Case and spacing do not matter. Nor does the ".0" that pandas adds to a column with gaps."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = _number(text)
    return text if number is None else repr(number + 0.0).removesuffix(".0")


def _number(text: str) -> float | None:
    return float(text) if _NUMBER.fullmatch(text) else None
