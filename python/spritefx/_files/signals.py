"""Putting off Ctrl-C and requests to quit, for the moment in which files change places."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has them all
_ENDING = [each for each in signal.Signals if each.name in _NAMES]


@contextmanager
def signals_deferred() -> Iterator[None]:
    """They take effect when the block ends. Python lets only the main thread arrange that."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    arrived: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: arrived.append(number))
        for number in _ENDING
        if in_main_thread and signal.getsignal(number) is not None  # None: set outside Python
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for each in arrived:
            signal.raise_signal(each)
