"""The exceptions. A file that cannot be read raises Python's own OSError."""


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """A position, a turn, a record or an array is malformed, or against the rules."""


class DamagedFileError(Error):
    """A file is damaged, or is of a newer release. The message names it."""


class NotCoveredError(Error, LookupError):
    """No file has the answer. `sector` names the set of positions that is missing."""

    def __init__(self, message: str, sector: str) -> None:
        super().__init__(message, sector)
        self.sector = sector

    def __str__(self) -> str:
        return str(self.args[0])
