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

    def request(self) -> None:
        with self._lock:
            if self._pooling:
                return
            if (wait := self._free_at - time.monotonic()) > 0:
                self._pooling = True
                self._later(wait, self._answer)
            else:
                self._answer()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _answer(self) -> None:
        with self._lock:
            self._pooling = False
            start = time.monotonic()
            self._quick()
            end = time.monotonic()
            self._free_at = end + (end - start) / 2  # time for a queue of messages to drain
            self._later(_SETTLE_SECONDS, self._settled)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        self.cancel()
        self._timer = threading.Timer(seconds, action)
        self._timer.daemon = True
        self._timer.start()


def watch(paths: Iterable[Path], changed: Callable[[], None], stop: threading.Event) -> None:
    """Call `changed` from a thread whenever one of the files is saved, until `stop` is set."""
    files = list(paths)

    def poll(seen: list[object]) -> None:
        while not stop.wait(_POLL_SECONDS):
            if (stamps := list(map(_stamp, files))) != seen:
                seen = stamps
                changed()

    if files:
        threading.Thread(target=poll, args=(list(map(_stamp, files)),), daemon=True).start()


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:  # some editors save by removing the file first
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
