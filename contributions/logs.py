"""Logging a failure without its message, which may quote an author's text."""

import logging
import traceback
from typing import Any


def without_message(error: BaseException) -> str:
    """The error's type, and where it was raised."""
    return f"{type(error).__name__}.\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()


class TextlessFormatter(logging.Formatter):
    """Does the same for the errors that Django and other libraries log."""

    def format(self, record: logging.LogRecord) -> str:
        # Another handler may have left its own wording of the error on the record.
        record.exc_text = None
        return super().format(record)

    def formatException(self, ei: Any) -> str:
        return without_message(ei[1]) if ei[1] else ""
