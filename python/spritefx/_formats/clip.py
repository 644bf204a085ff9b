"""Frames on their way into a file, and what the formats' writers share."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._image.animation import Animation
from .._image.pixels import Pixels
from .._params.parameter import Parameter, as_single

_FPS = Parameter("fps", "", range=(0.02, 1000))


class Clip(Animation):
    """An animation with a frame rate, whose frames are packed RGBA that will not change."""

    def __init__(self, frames: object, fps: float) -> None:
        self.fps: float = as_single(_FPS, fps)
        super().__init__("frames", frames)
        self.on_frame: Callable[[], object] = lambda: None

    def __iter__(self) -> Iterator[Pixels]:
        for frame in super().__iter__():
            is_ready = not self.lent and frame.shape[-1] == 4 and frame.flags.c_contiguous
            yield frame if is_ready else _core.pack(frame)
            self.on_frame()

    def ticks(self, index: int, per_second: int) -> int:
        """How long a frame lasts in a format's unit, rounded so that errors do not add up."""
        return round((index + 1) * per_second / self.fps) - round(index * per_second / self.fps)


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
