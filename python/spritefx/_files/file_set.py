"""Writing a set of files whole or not at all, and never over somebody else's."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

from .marks import is_ours, marked
from .signals import signals_deferred
from .system import delete, give_name, hidden_in, move, self_deleting_file

_COPY_BYTES = 2**20
_MOST_HELD_BYTES = 2**25


class _Draft(NamedTuple):
    file: BinaryIO
    start: int
    end: int | None
    """None for the whole file."""


class FileSet:
    """Gathers files, and puts them all in place when its `with` block ends without an error.

    Until then they lie in memory, or in temporary files that delete themselves, so a process that
    is killed leaves nothing behind. Missing folders are made.

    Parameters
    ----------
    owner : str
        The set's name. A later set of that name may replace or remove what this one adds.
    overwrite : bool
        Whether `add` replaces other people's files too.
    """

    def __init__(self, owner: str = "", *, overwrite: bool = False) -> None:
        self._owner = owner
        self._overwrite = overwrite
        self._drafts: dict[Path, bytes | _Draft] = {}
        self._held_bytes = 0
        self._added: set[Path] = set()
        self._stale: list[Path] = []
        self._temporaries = ExitStack()
        self._spool: BinaryIO | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self.land()
        else:
            self.discard()

    def open_named(self, path: Path) -> BinaryIO:
        """An empty file that will become `path`, which the user named. Leave it open."""
        destination = _checked(path)
        file = self._temporary_near(destination)
        self._drafts[destination] = _Draft(file, 0, None)
        return file

    def add_named(self, path: Path, data: bytes) -> None:
        """A file that the user named, and so wants replaced."""
        destination = _checked(path)
        self._held_bytes += len(data)
        if self._held_bytes <= _MOST_HELD_BYTES:
            self._drafts[destination] = data
            return
        spool = self._spool = self._spool or self._temporary_near(destination)
        start = spool.tell()
        self._drafts[destination] = _Draft(spool, start, start + spool.write(data))

    def add(self, path: Path, data: bytes) -> None:
        """A file whose name spritefx chose. Raises FileExistsError if another's is in the way."""
        ours = marked(data, path.name, self._owner)
        self._added.add(path)
        might_be_same = path.is_file() and path.stat().st_size in (len(data), len(ours))
        if might_be_same and path.read_bytes() in (data, ours):
            return
        if os.path.lexists(path) and not (self._overwrite or self.owns(path)):
            raise FileExistsError(
                errno.EEXIST,
                "nothing was written, since this file is not one that spritefx wrote for "
                f"{self._owner!r}, or has changed since. Move it, or pass overwrite=True "
                "(--overwrite) to replace it",
                str(path),
            )
        self.add_named(path, ours)

    def owns(self, path: Path) -> bool:
        """Whether an earlier set of this name added the file, and it is still as it was."""
        return is_ours(path, self._owner)

    def remove_stale(self, path: Path) -> None:
        """Remove the file too, if an earlier set of this name added it and this one has not."""
        if path not in self._added and not path.is_symlink() and self.owns(path):
            self._stale.append(path)

    def remove_named(self, path: Path) -> None:
        """A file that the user asked to have removed."""
        self._stale.append(path)

    def discard(self) -> None:
        self._temporaries.close()

    def land(self) -> None:
        """Make every change or, if one fails, none."""
        with self._temporaries, signals_deferred(), ExitStack() as cleanup, ExitStack() as undo:
            ready = {}
            for destination, draft in self._drafts.items():
                with _blaming(destination):
                    _make_folders(destination.parent, undo)
                    ready[destination] = hidden_in(destination.parent)
                    _put(draft, ready[destination], undo)
                if destination.exists():
                    shutil.copymode(destination, ready[destination])
            for path in self._stale:
                _set_aside(path, undo, cleanup)
            for destination, source in ready.items():
                # A lone file changes in one step, so that no reader ever finds it missing.
                if len(ready) > 1 and not _set_aside(destination, undo, cleanup):
                    undo.callback(destination.unlink, missing_ok=True)
                move(source, destination, known_as=destination)
            undo.pop_all()

    def _temporary_near(self, destination: Path) -> BinaryIO:
        """On the destination's own disk, since the system's temporary folder may be small."""
        existing = (parent for parent in destination.parents if parent.exists())
        folder = next(existing, destination.parent)  # on Windows, not even the drive need exist
        with _blaming(destination):
            return self._temporaries.enter_context(self_deleting_file(folder))


@contextmanager
def _blaming(destination: Path) -> Iterator[None]:
    """An error names the user's file, and not a temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(destination)) from None


def _checked(path: Path) -> Path:
    """Where the bytes go: through a symbolic link, not over it."""
    destination = Path(os.path.realpath(path))
    if destination.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    if destination.exists() and not (destination.is_file() and os.access(destination, os.W_OK)):
        raise PermissionError(errno.EACCES, "not a file that can be written", str(path))
    return destination


def _make_folders(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir() and folder != folder.parent:  # on Windows, a drive may be missing
        _make_folders(folder.parent, undo)
        if folder.exists():
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
        folder.mkdir(exist_ok=True)
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _put(draft: bytes | _Draft, path: Path, undo: ExitStack) -> None:
    if isinstance(draft, _Draft) and draft.end is None and give_name(draft.file, path):
        undo.callback(path.unlink, missing_ok=True)
        return
    with path.open("xb") as file:
        undo.callback(path.unlink, missing_ok=True)
        if isinstance(draft, bytes):
            file.write(draft)
            return
        end = draft.file.seek(0, os.SEEK_END) if draft.end is None else draft.end
        draft.file.seek(draft.start)
        for position in range(draft.start, end, _COPY_BYTES):
            file.write(draft.file.read(min(_COPY_BYTES, end - position)))


def _set_aside(path: Path, undo: ExitStack, cleanup: ExitStack) -> bool:
    """Move a file to where it can be brought back from. False if there is none."""
    if not path.exists():
        return False
    kept = hidden_in(path.parent)
    move(path, kept, known_as=path)
    undo.callback(move, kept, path, known_as=path)
    cleanup.push(lambda failure, *_: None if failure else delete(kept))
    return True
