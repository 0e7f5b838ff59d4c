"""Text in a CSV cell, which a spreadsheet must not run as a formula."""

import re

# Apostrophes count as part of it, so that `unquoted` gives back exactly what was quoted.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


def quoted(text: str) -> str:
    """The text, after an apostrophe if a spreadsheet would run it."""
    return f"'{text}" if _FORMULA.match(text) else text


def unquoted(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
