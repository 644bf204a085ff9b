"""The one thread that looks after the files of every open widget."""

import threading
from collections.abc import Callable

from .._base.stamps import POLL_SECONDS


class Watcher:
    """Calls each of those who ask, several times a second. Its thread ends with the last."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._looks: set[Callable[[], None]] = set()
        self._thread: threading.Thread | None = None
        self._stop = threading.Event()

    def add(self, look: Callable[[], None]) -> None:
        with self._lock:
            self._looks.add(look)
            if not (self._thread and self._thread.is_alive()):
                self._stop = threading.Event()
                self._thread = threading.Thread(target=self._poll, args=[self._stop], daemon=True)
                self._thread.start()

    def discard(self, look: Callable[[], None]) -> None:
        with self._lock:
            self._looks.discard(look)
            if self._looks or not self._thread:
                return
            thread, self._thread = self._thread, None
            self._stop.set()
        if thread is not threading.current_thread():
            thread.join()

    def _poll(self, stop: threading.Event) -> None:
        while not stop.wait(POLL_SECONDS):
            self._look_once()

    def _look_once(self) -> None:
        with self._lock:
            looks = list(self._looks)
        for look in looks:
            look()
