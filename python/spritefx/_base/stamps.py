"""Noticing that files were saved."""

from collections.abc import Iterable
from pathlib import Path

POLL_SECONDS = 0.2


class Stamps:
    """How some files stood when they were last looked at."""

    def __init__(self) -> None:
        self._stamps: dict[Path, object] = {}

    def __bool__(self) -> bool:
        return bool(self._stamps)

    def add(self, paths: Iterable[Path]) -> None:
        """One that is known keeps its stamp, so that no change to it is missed."""
        self._stamps = {path: _stamp(path) for path in paths} | self._stamps

    def changed(self) -> bool:
        """Since this was last asked."""
        before, self._stamps = self._stamps, {path: _stamp(path) for path in self._stamps}
        return before != self._stamps


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:  # some editors save by removing the file first
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
