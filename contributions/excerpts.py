"""A text as a reader sees it, in the parts that a message or the admin shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy

from gate.pieces import cut
from gate.text.markup import BLANK, visible
from gate.verdict import Origin, Span, Verdict

ORIGIN_LABELS = {
    Origin.AUTHOR: gettext_lazy("Your words"),
    Origin.DRAFT: gettext_lazy("Still the model’s wording"),
    Origin.PROMPT: gettext_lazy("From your prompt"),
    Origin.REUSED: gettext_lazy("From another item"),
    Origin.PADDING: gettext_lazy("Not counted yet"),
}

# About a line on either side of what a question is about.
CONTEXT_CHARACTERS = 60
# How far to look for that line, since an editor's tags can outweigh its words many times over.
CONTEXT_REACH = 20 * CONTEXT_CHARACTERS
_GAP = re.compile(rf"[\s{BLANK}]{{2,}}")


@dataclass(frozen=True, slots=True)
class Piece:
    """A stretch of a field. `origin` is None between spans."""

    text: str
    origin: Origin | None = None
    label: str = ""


@dataclass(frozen=True, slots=True)
class Excerpt:
    """One field as a reader sees it, cut where its origin changes."""

    label: str
    pieces: tuple[Piece, ...]


def excerpts(
    text: Mapping[str, str],
    verdict: Verdict,
    labels: Mapping[str, str],
    origins: Mapping[Origin, object] = ORIGIN_LABELS,
) -> list[Excerpt]:
    """Cut here because spans count code points, and a browser would count UTF-16 units."""

    def pieces(name: str) -> Iterator[Piece]:
        for piece, origin in cut(_laid_out(text[name]), name, verdict.spans):
            yield Piece(piece.replace(BLANK, ""), origin, str(origins[origin]) if origin else "")

    marked = {span.field for span in verdict.spans}
    return [Excerpt(labels[name], tuple(pieces(name))) for name in text if name in marked]


def legend(
    verdict: Verdict, origins: Mapping[Origin, object] = ORIGIN_LABELS
) -> dict[Origin, object]:
    """The label of each origin that the text has."""
    present = {span.origin for span in verdict.spans}
    return {origin: label for origin, label in origins.items() if origin in present}


def surroundings(text: Mapping[str, str], spans: Sequence[Span]) -> Iterator[tuple[str, str, str]]:
    """For each span: about a line before it, its own text, and about a line after."""
    shown = {name: _laid_out(text[name]) for name in {span.field for span in spans}}
    for span in spans:
        name, start, end = span.field, span.start, span.end
        before = shown[name][max(0, start - CONTEXT_REACH) : start].replace(BLANK, "")
        after = shown[name][end : end + CONTEXT_REACH].replace(BLANK, "")
        if len(before) > CONTEXT_CHARACTERS:
            before = "…" + before[-CONTEXT_CHARACTERS:].split(" ", 1)[-1]
        if len(after) > CONTEXT_CHARACTERS:
            after = after[:CONTEXT_CHARACTERS].rsplit(" ", 1)[0] + "…"
        # A web address is not among the words that a reader sees, so it comes from the source.
        subject = shown[name][start:end].replace(BLANK, "").strip() or text[name][start:end]
        yield before, subject, after


def _laid_out(text: str) -> str:
    """What a reader sees, in place, with at most one empty line between blocks."""

    def close_up(gap: re.Match[str]) -> str:
        if BLANK not in gap[0] or "\n" not in gap[0]:
            return gap[0]
        is_edge = gap.start() == 0 or gap.end() == len(text)
        line_ends = 0 if is_edge else min(gap[0].count("\n"), 2)
        return ("\n" * line_ends).ljust(len(gap[0]), BLANK)

    return _GAP.sub(close_up, visible(text))
