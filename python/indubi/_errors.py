"""What goes wrong, and what is only doubtful. The messages are the command's."""

import inspect
import logging
import warnings


class Error(Exception):
    """Any error of indubi's own."""


class InputError(Error, ValueError):
    """The input or an option cannot be used. The message gives the place, the cause and a remedy."""


class RulesError(InputError):
    """A text in the rule language has faults. The message shows each in its line."""


class FileError(Error, OSError):
    """The system refused to read or write a file."""


class NotFoundError(FileError, FileNotFoundError):
    """A file or folder is not there."""


class InputWarning(UserWarning):
    """Something was left out, guessed or cut short, so the result may be other than you expect."""


def tell(text: str, is_warning: bool) -> None:
    """Warns at the user's own line, or logs a note to the logger `indubi`."""
    if not is_warning:
        logging.getLogger("indubi").info("%s", text)
        return
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, InputWarning, stacklevel=level)
