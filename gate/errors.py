"""The errors that bad input raises."""


class InputError(ValueError):
    """The input cannot be used. The message names the cause, and is safe to show."""


class TooLongError(InputError):
    """The input is past a stated limit."""
