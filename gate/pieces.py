"""A text cut at its spans, for whatever shows it: a terminal, a report or the modal."""

from collections.abc import Iterable, Iterator

from gate.verdict import Origin, Span


def cut(text: str, field: str, spans: Iterable[Span]) -> Iterator[tuple[str, Origin | None]]:
    """The whole of one field's text, in order. What lies between spans has no origin."""
    position = 0
    for span in spans:
        if span.field == field:
            yield text[position : span.start], None
            yield text[span.start : span.end], span.origin
            position = span.end
    yield text[position:], None
