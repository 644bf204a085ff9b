"""Making many cards at once, in workers that are replaced if they crash or take too long."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from .._base.parallel import WORKERS
from .card import Card
from .finding import FoundShader

_SHADERS_FOR_A_WORKER = 2  # fewer do not pay for its start
# The workers fill the cores already, and one thread makes a shader's time its true cost.
_ONE_THREAD = {"LP_NUM_THREADS": "0", "OPENBLAS_NUM_THREADS": "1"}


def make_cards(
    shaders: Sequence[FoundShader], seconds: float, on_card: Callable[[], object]
) -> list[Card]:
    """In the same order. Each shader may take that many seconds."""
    count = max(1, min(WORKERS, len(shaders) // _SHADERS_FOR_A_WORKER))
    workers = [_Worker(shaders, seconds) for _ in range(count)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def make(index: int) -> Card:
        worker = idle.get()
        try:
            return worker.card_of(index)
        finally:
            idle.put(worker)

    pool = ThreadPoolExecutor(count)
    try:
        futures = [pool.submit(make, index) for index in range(len(shaders))]
        for _ in as_completed(futures):
            on_card()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        pool.shutdown()
        for worker in workers:
            worker.clear_away()


class _Worker:
    """It has a process whenever it needs one."""

    def __init__(self, shaders: Sequence[FoundShader], seconds: float) -> None:
        self._shaders, self._seconds = shaders, seconds
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False

    def card_of(self, index: int) -> Card:
        card, is_late = Card(self._shaders[index].name), threading.Event()
        process = self._process or self._started()

        def stop() -> None:
            is_late.set()
            process.kill()

        timer = threading.Timer(self._seconds, stop)
        timer.start()
        try:
            _send(process, index)
            while draft := _receive(process):
                card = draft
        except (EOFError, OSError, pickle.UnpicklingError):
            card.error = (
                f"it was stopped after {self._seconds:g} seconds; --timeout allows more"
                if is_late.is_set()
                else f"it ended the process that was drawing it, with status {process.wait()}"
            )
        finally:
            timer.cancel()
            timer.join()
        if is_late.is_set() or process.poll() is not None:
            self.clear_away()
        return card

    def dismiss(self) -> None:
        """From any thread. It ends the card that is being made, and all later ones."""
        with self._lock:
            self._is_dismissed = True
            if self._process:
                self._process.kill()

    def clear_away(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # which closes its pipes, and waits for it
                process.kill()

    def _started(self) -> "subprocess.Popen[bytes]":
        """It returns once the process is ready, so that its start counts against no shader."""
        with self._lock:
            if self._is_dismissed:
                raise InterruptedError
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
            )
        try:
            _send(process, self._shaders)
            _receive(process)
        except (EOFError, OSError):
            raise OSError(f"a worker did not start: its status is {process.wait()}") from None
        return process


def _send(process: "subprocess.Popen[bytes]", value: object) -> None:
    assert process.stdin
    pickle.dump(value, process.stdin)
    process.stdin.flush()


def _receive(process: "subprocess.Popen[bytes]") -> Any:
    assert process.stdout
    return pickle.load(process.stdout)
