"""The one kind of error that players see."""


class UserError(Exception):
    """A problem the user can fix. The message is one line: the cause, then the remedy."""


class FlagError(UserError):
    """One whose remedy names a flag. A page, which has none, shows only the cause."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}; {remedy}.")
        self.cause = cause
