"""The errors that oddcoin raises."""


class OddcoinError(Exception):
    """The base of every oddcoin error."""


class InputError(OddcoinError, ValueError):
    """Bad input. The message is one sentence that names the cause.

    `setting` is the keyword of the argument at fault, such as "coins", if one is.
    """

    line: int | None = None  # of a text that was read

    def __init__(self, *args: object, setting: str | None = None) -> None:
        super().__init__(*args)
        self.setting = setting


class TooLargeError(InputError):
    """Input past a stated limit. `lower_bound` holds the weighings proved necessary, if any."""

    def __init__(
        self, message: str, lower_bound: int | None = None, *, setting: str | None = None
    ) -> None:
        super().__init__(message, setting=setting)
        self.lower_bound = lower_bound


class CheckError(OddcoinError):
    """A strategy that oddcoin made failed the checker. That is a fault in oddcoin."""


class BoundError(OddcoinError):
    """A checked strategy did better than a proved bound. That is a fault in oddcoin."""
