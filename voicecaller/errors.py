"""The one kind of error that players see."""


class UserError(Exception):
    """A problem the user can fix. The message is one line: the cause, then the remedy."""


class FlagError(UserError):
    """One whose remedy names a flag. A page has none, so it gives the remedy in other words."""

    def __init__(self, cause: str, remedy: str, on_a_page: str) -> None:
        super().__init__(f"{cause}; {remedy}.")
        self.without_flags = f"{cause}; {on_a_page}."
