"""Moving, deleting and drafting files, where Windows differs from the rest."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

_IN_USE = (5, 32)  # ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION
_PAUSES = (0.01, 0.03, 0.1, 0.3, 1.0)


def hidden_in(folder: Path) -> Path:
    """A name that nothing else has."""
    return folder / f".{os.urandom(8).hex()}.part"


def self_deleting_file(folder: Path) -> BinaryIO:
    """It goes when it is closed, even if the process is killed."""
    if sys.platform == "win32":
        # In a folder that it may not write to, tempfile would try two billion names.
        flags = os.O_RDWR | os.O_CREAT | os.O_EXCL | os.O_BINARY | os.O_TEMPORARY
        return os.fdopen(os.open(hidden_in(folder), flags), "w+b")
    if sys.platform == "linux":
        with suppress(OSError):  # unlike tempfile's, this kind can be given a name
            return os.fdopen(os.open(folder, os.O_RDWR | os.O_TMPFILE, 0o666), "w+b")
    import tempfile  # slow to import

    return tempfile.TemporaryFile(dir=folder)


def give_name(file: BinaryIO, path: Path) -> bool:
    """Keep a self-deleting file as `path`, with no copying. False where the system cannot."""
    file.flush()
    if sys.platform == "linux":
        with suppress(OSError):
            # Before Python 3.13, os.link follows a symbolic link only if it is given a descriptor.
            os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
            return True
    return False


def move(source: Path, target: Path, *, known_as: Path) -> None:
    """Windows refuses while either is open, as a virus scanner or an editor has it for a moment."""
    for attempt in count():
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
            if attempt == len(_PAUSES):
                reason = "nothing was written, since a program has this file open. Close it there"
                raise PermissionError(errno.EACCES, reason, str(known_as)) from error
            time.sleep(_PAUSES[attempt])


def delete(path: Path) -> None:
    if sys.platform == "win32":
        path.chmod(stat.S_IWRITE)  # or it would refuse a file that is read-only
    path.unlink()
