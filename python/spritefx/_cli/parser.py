"""What the commands share: their parser, their exit statuses, and how they report an error."""

import argparse
import re
import sys
from typing import NoReturn

FOUND_FAULT, FAILED, INTERRUPTED = 1, 2, 130


class Parser(argparse.ArgumentParser):
    """It raises a ValueError for bad words, so that they are reported like any other error."""

    def __init__(self, command: str, summary: str) -> None:
        self.command = command
        super().__init__(prog=f"spritefx {command}", description=summary, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def is_users_error(error: Exception) -> bool:
    """Anything else is a fault of ours, and keeps its traceback."""
    if isinstance(error, ValueError | TypeError | OSError | ImportError | MemoryError):
        return True
    from .._core import BackendError

    return isinstance(error, BackendError)


def report_error(error: Exception) -> None:
    print("spritefx:", re.sub(r"\s*\n\s*", " | ", str(error)), file=sys.stderr, flush=True)
