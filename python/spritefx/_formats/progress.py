"""A progress bar that a short job never shows, or pays for."""

import time
from typing import Any, Self

_SECONDS_BEFORE_BAR = 2


class Progress:
    def __init__(self, title: str, total: int | None) -> None:
        self._title, self._total = title, total
        self._due = time.monotonic() + _SECONDS_BEFORE_BAR
        self._done = 0
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def advance(self) -> None:
        self._done += 1
        if self._bar is not None:
            self._bar.update()
        elif time.monotonic() >= self._due:
            from tqdm import tqdm

            class Bar(tqdm):  # type: ignore[type-arg]
                monitor_interval = 0  # no thread that outlives the job

            self._bar = Bar(desc=self._title, total=self._total, initial=self._done, unit="frame")
