"""The one kind of error that players see."""


class UserError(Exception):
    """A problem the user can fix. The message is one line: the cause, then the remedy."""
