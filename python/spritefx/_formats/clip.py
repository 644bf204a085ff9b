"""Whatever users call frames, as one stream of RGBA arrays of one size."""

import math
import os
import reprlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .._image.decode import as_image
from .._image.frames import Frames
from .._image.pixels import Pixels, format_size, size_of, with_alpha
from .._params.parameter import Parameter, as_single

_FPS = Parameter("fps", "", range=(0.02, 1000))
_WORKERS = min(4, os.cpu_count() or 1)

Item = TypeVar("Item")
Result = TypeVar("Result")


class Clip:
    """Can be iterated once.

    Attributes
    ----------
    shape : tuple of int or None
        The leading axes: () for a lone image, and None for an iterator of unknown length.
    """

    def __init__(self, frames: Any, fps: float) -> None:
        self.fps: float = as_single(_FPS, fps)
        self.shape: tuple[int, ...] | None
        if isinstance(frames, np.ndarray) and frames.ndim > 3:
            self.shape = frames.shape[:-3]
            rest: Iterator[Any] = (frames[index] for index in np.ndindex(self.shape))
        elif isinstance(frames, np.ndarray | Image.Image):
            self.shape, rest = (), iter([frames])
        elif isinstance(frames, Iterable) and not isinstance(frames, str | bytes):
            self.shape = (len(frames),) if isinstance(frames, Sized) else None
            rest = iter(frames)
        else:
            raise TypeError(
                f"frames must be an image or several, as render() and frames() give them, "
                f"not {reprlib.repr(frames)}"
            )
        if (first := next(rest, None)) is None:
            raise ValueError("frames is empty")
        self._lent = not isinstance(frames, np.ndarray | Frames)
        self.first = self._own(first)
        self.size = size_of(self.first)
        self._rest = rest
        self.on_frame: Callable[[], object] = lambda: None

    @property
    def count(self) -> int | None:
        return None if self.shape is None else math.prod(self.shape)

    def __iter__(self) -> Iterator[Pixels]:
        for number, frame in enumerate(chain([self.first], map(self._own, self._rest))):
            if size_of(frame) != self.size:
                raise ValueError(
                    f"frames must be one size, but frame {number} is "
                    f"{format_size(size_of(frame))} and the first is {format_size(self.size)}"
                )
            yield frame
            self.on_frame()

    def ticks(self, index: int, per_second: int) -> int:
        """How long a frame lasts in a format's unit, rounded so that errors do not add up."""
        return round((index + 1) * per_second / self.fps) - round(index * per_second / self.fps)

    def _own(self, frame: object) -> Pixels:
        # A generator may hand out one buffer again and again, as with render(out=...).
        return np.array(with_alpha(as_image("frames", frame)), order="C", copy=self._lent or None)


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
