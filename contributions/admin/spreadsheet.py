"""CSV downloads that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from gate.cells import quoted


def download(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> StreamingHttpResponse:
    def lines() -> Iterator[str]:
        # Without the byte order mark, Excel does not read it as UTF-8.
        yield "\ufeff" + _line(header)
        yield from map(_line, rows)

    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(lines(), content_type="text/csv; charset=utf-8", headers=headers)


def _line(row: Sequence[object]) -> str:
    line = io.StringIO()
    cells = (quoted(cell) if isinstance(cell, str) else cell for cell in row)
    # All quoted, so that a text is one cell even where the separator is a semicolon.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()
