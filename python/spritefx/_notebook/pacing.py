"""The timing behind the live widget: dropping stale work, and noticing saved files."""

import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

_SETTLE_SECONDS = 0.3
_POLL_SECONDS = 0.2


class Pacer:
    """Answers a stream of requests without falling behind it, and always answers the last.

    `quick` runs at once, unless it has only just run: then requests pool into one later call.
    `settled` runs when the requests have stopped.
    """

    def __init__(self, quick: Callable[[], None], settled: Callable[[], None]) -> None:
        self._quick = quick
        self._settled = settled
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None
        self._pooling = False
        self._free_at = 0.0
        self._closed = False

    def request(self) -> None:
        with self._lock:
            if self._pooling or self._closed:
                return
            if (wait := self._free_at - time.monotonic()) > 0:
                self._pooling = True
                self._later(wait, self._answer)
            else:
                self._answer()

    def close(self) -> None:
        """Drop what is waiting, and all later requests."""
        with self._lock:
            self._closed = True
            timer, self._timer = self._timer, None
        if timer:
            timer.cancel()
            _join(timer)

    def _answer(self) -> None:
        with self._lock:
            self._pooling = False
            start = time.monotonic()
            self._quick()
            end = time.monotonic()
            self._free_at = end + (end - start) / 2  # time for a queue of messages to drain
            self._later(_SETTLE_SECONDS, self._settled)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        if self._closed:
            return
        self._timer = threading.Timer(seconds, action)
        self._timer.daemon = True
        self._timer.start()


def _join(thread: threading.Thread) -> None:
    if thread is not threading.current_thread():
        thread.join()


class Watcher:
    """Calls back when files are saved. One thread serves all who ask, and ends with the last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stamps: dict[Callable[[], None], dict[Path, object]] = {}
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()

    def watch(self, paths: Iterable[Path], changed: Callable[[], None]) -> None:
        """In place of any files that `changed` was watching."""
        if not (stamps := {path: _stamp(path) for path in paths}):
            return
        with self._lock:
            self._stamps[changed] = stamps | {
                path: stamp
                for path, stamp in self._stamps.get(changed, {}).items()
                if path in stamps
            }
            if not (self._thread and self._thread.is_alive()):
                self._stop = threading.Event()
                self._thread = threading.Thread(target=self._poll, args=[self._stop], daemon=True)
                self._thread.start()

    def forget(self, changed: Callable[[], None]) -> None:
        with self._lock:
            self._stamps.pop(changed, None)
            if self._stamps or not self._thread:
                return
            thread, self._thread = self._thread, None
            self._stop.set()
        _join(thread)

    def _poll(self, stop: threading.Event) -> None:
        while not stop.wait(_POLL_SECONDS):
            for changed in self._due():
                changed()

    def _due(self) -> list[Callable[[], None]]:
        with self._lock:
            before = self._stamps
            self._stamps = {
                changed: {path: _stamp(path) for path in paths} for changed, paths in before.items()
            }
            return [changed for changed in before if before[changed] != self._stamps[changed]]


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:  # some editors save by removing the file first
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
