"""The folder of failure pictures, in which we replace and delete only what we wrote."""

from contextlib import suppress
from pathlib import Path

from .._files.file_set import FileSet

NAME = "frame-failures"
REPORT = "spritefx-report.html"


def write(files: dict[Path, bytes]) -> None:
    with FileSet(NAME) as written:
        for path, data in files.items():
            written.add(path, data)


def clear(folder: Path) -> None:
    with suppress(OSError):  # most runs have no such folder, and none should fail over it
        found = list(folder.iterdir())
        with FileSet(NAME) as files:
            for path in found:
                files.remove_stale(path)
        if found:
            folder.rmdir()  # fails if it holds anything else
