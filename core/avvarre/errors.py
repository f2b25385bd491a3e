"""The errors that a user can mend. Anything else that is raised is a bug."""


class UserError(Exception):
    """Bad input or a bad state. The message names the cause and, where there is one, the cure."""


class UnreadableError(UserError):
    """A file exists but cannot be used, so it must not be overwritten either."""


class BusyError(UserError):
    """Another process held a lock for longer than we can wait."""


def describe(error: BaseException) -> str:
    """Returns one line about an error, fit to show a user. What it quotes cannot drive the terminal."""
    return "".join(char for char in _worded(error) if " " <= char < "\x7f" or char > "\x9f" or char in "\n\t")


def _worded(error: BaseException) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error}"
