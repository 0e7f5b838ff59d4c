"""What the services raise, besides `gate.errors.InputError`."""

from django.utils.translation import gettext

from gate.errors import InputError


class AppendOnlyError(Exception):
    """Something tried to change or delete a row that is history."""


class ConflictError(Exception):
    """The request is well formed, but what is stored does not allow it. `code` is stable."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotClearedError(ConflictError):
    """This text may not be published now."""


class RateLimitedError(InputError):
    """The author has asked too often. They may ask again in `retry_after` seconds."""

    def __init__(self, retry_after: int) -> None:
        super().__init__(gettext("That was a lot of tries. Wait a moment, then try again."))
        self.retry_after = retry_after
