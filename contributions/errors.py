"""What the services raise, besides `gate.errors.InputError`."""


class AppendOnlyError(Exception):
    """Something tried to change or delete a row that is history."""


class ConflictError(Exception):
    """The request is well formed, but what is stored does not allow it. `code` is stable."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class NotClearedError(ConflictError):
    """This text may not be published now."""
