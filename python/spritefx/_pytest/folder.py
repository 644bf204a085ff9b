"""The folder of failure pictures, in which we delete only what we wrote.

Each of our files carries a mark with its own name in it, so that a copy which a user has renamed
to keep is not ours any more.
"""

from contextlib import suppress
from pathlib import Path

NAME = "frame-failures"
REPORT = "spritefx-report.html"

_MARK_WITHIN = 1024


def mark(file_name: str) -> str:
    return f"spritefx wrote ({file_name}) and will delete it"


def is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return mark(path.name).encode(errors="replace") in file.read(_MARK_WITHIN)


def write(path: Path, data: bytes) -> bool:
    """False, with nothing written, if somebody else's file is in the way."""
    if path.is_symlink() or (path.exists() and not is_ours(path)):
        return False
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return True


def clear(folder: Path) -> None:
    with suppress(OSError):  # most runs have no such folder, and none should fail over it
        stale = [path for path in folder.iterdir() if is_ours(path)]
        for path in stale:
            path.unlink()
        if stale:
            folder.rmdir()  # fails if it holds anything else
