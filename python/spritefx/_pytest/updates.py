"""Changes to baselines, held back until their test has passed."""

from enum import Enum, auto
from pathlib import Path

from .._files.file_set import FileSet


class Mode(Enum):
    """Which baselines a run may write."""

    NONE = auto()
    MISSING = auto()
    ALL = auto()


class Updates:
    """What one test would change. A test that fails, or is meant to, may have drawn it wrongly."""

    def __init__(self, mode: Mode) -> None:
        self.mode = mode
        self.notes: dict[Path, str] = {}
        """For each file, what the summary says of it."""
        self._files = FileSet()

    def write(self, path: Path, png: bytes, *, is_blank: bool) -> None:
        self._files.add_named(path, png)
        self.notes[path] = "wrote baseline {}" + " (wholly transparent: is that right?)" * is_blank

    def remove(self, path: Path) -> None:
        self._files.remove_named(path)
        self.notes[path] = "removed baseline {}"

    def settle(self, *, test_passed: bool) -> None:
        if test_passed:
            self._files.land()
        else:
            self._files.discard()
            self.notes = dict.fromkeys(self.notes, "did not update {}: its test did not pass")
