"""Writing files so that an error or Ctrl-C leaves the earlier ones as they were."""

import errno
import os
import shutil
from pathlib import Path
from types import TracebackType
from typing import BinaryIO, Self


class Staging:
    """Files written beside their destinations, and moved into place when all are complete."""

    def __init__(self) -> None:
        self._drafts: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def open(self, path: Path) -> BinaryIO:
        """A new, empty file that will become `path`."""
        destination = path.resolve()  # write through a symbolic link, not over it
        if destination.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
        if destination.exists() and not os.access(destination, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
        if not destination.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "no such folder", str(path.parent))
        draft = self._drafts[destination] = destination.with_name(f".{os.urandom(8).hex()}.part")
        return draft.open("x+b")

    def write(self, path: Path, data: bytes) -> None:
        with self.open(path) as file:
            file.write(data)

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        try:
            if error is None:
                for destination, draft in self._drafts.items():
                    if destination.exists():
                        shutil.copymode(destination, draft)
                    draft.replace(destination)
        finally:
            for draft in self._drafts.values():
                draft.unlink(missing_ok=True)
