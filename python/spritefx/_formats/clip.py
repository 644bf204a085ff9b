"""Frames on their way into a file, and what the formats' writers share."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from .._image.animation import Animation
from .._image.pixels import Pixels, with_alpha
from .._params.parameter import Parameter, as_single

_FPS = Parameter("fps", "", range=(0.02, 1000))
_WORKERS = min(4, os.cpu_count() or 1)

Item = TypeVar("Item")
Result = TypeVar("Result")


class Clip(Animation):
    """An animation with a frame rate, whose frames are packed RGBA that will not change."""

    def __init__(self, frames: object, fps: float) -> None:
        self.fps: float = as_single(_FPS, fps)
        super().__init__("frames", frames)
        self.on_frame: Callable[[], object] = lambda: None

    def __iter__(self) -> Iterator[Pixels]:
        for frame in super().__iter__():
            yield np.array(with_alpha(frame), order="C", copy=self.lent or None)
            self.on_frame()

    def ticks(self, index: int, per_second: int) -> int:
        """How long a frame lasts in a format's unit, rounded so that errors do not add up."""
        return round((index + 1) * per_second / self.fps) - round(index * per_second / self.fps)


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like map, on threads, with only a few items in hand at a time."""
    with ThreadPoolExecutor(_WORKERS) as pool:
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > _WORKERS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def changes(frame: Pixels, previous: Pixels) -> NDArray[np.bool_]:
    """Which pixels differ, as an array of shape (H, W)."""
    differ: NDArray[np.bool_] = frame.view(np.uint32) != previous.view(np.uint32)
    return differ[..., 0]


def bounding_box(mask: NDArray[np.bool_]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of the true pixels; of one pixel if none, as formats need."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    if not rows.size:
        return 0, 0, 1, 1
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
