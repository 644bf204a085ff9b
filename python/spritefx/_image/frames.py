"""Frames that are drawn on demand."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from .._base.limits import MAX_BATCH_BYTES
from .pixels import Pixels

_CHUNK_BYTES = 2**21


def allocate(shape: tuple[int, ...], dtype: type[np.generic] = np.uint8) -> NDArray[Any]:
    """An array for a batch of frames, unless it would be too large."""
    if (
        size := math.prod(shape) * (1 if dtype is np.uint8 else np.dtype(dtype).itemsize)
    ) > MAX_BATCH_BYTES:
        raise ValueError(
            f"a batch of shape {shape} takes {size / 2**30:.1f} GiB, and the limit is "
            f"{MAX_BATCH_BYTES >> 30} GiB: use frames(), which draws one at a time"
        )
    return np.empty(shape, dtype)


class Frames(Sequence[Pixels]):
    """The frames of a batch in C order, drawn when they are asked for.

    `Effect.frames` makes one. It can be iterated many times, and indexed.

    Attributes
    ----------
    shape : tuple of int
        That of the array which `render` would give.
    """

    def __init__(
        self,
        leading: tuple[int, ...],
        frame_shape: tuple[int, ...],
        draw: Callable[[Pixels, int], None],
    ) -> None:
        self.shape = leading + frame_shape
        self._count = math.prod(leading)
        self._frame_shape = frame_shape
        self._draw = draw

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<{self._count} frames of shape {self._frame_shape}>"

    def _repr_png_(self) -> bytes | None:
        from . import glance

        if self._count <= 1:
            return glance.still(self[0]) if self else None
        if len(leading := self.shape[:-3]) == 2:
            return glance.tabled(leading[0], leading[1], self.__getitem__)
        return glance.played(self._count, self.__getitem__)

    @overload
    def __getitem__(self, index: int) -> Pixels: ...
    @overload
    def __getitem__(self, index: slice) -> list[Pixels]: ...
    def __getitem__(self, index: int | slice) -> Pixels | list[Pixels]:
        if isinstance(index, slice):
            return [self[i] for i in range(self._count)[index]]
        if not -self._count <= operator.index(index) < self._count:
            raise IndexError(f"there is no frame {index} among {self._count}")
        frame: Pixels = self._run(index % self._count, 1)[0]
        return frame

    def __iter__(self) -> Iterator[Pixels]:
        # Small frames are drawn a few at a time, to share the cost of a call.
        step = max(1, min(64, _CHUNK_BYTES // math.prod(self._frame_shape)))
        for start in range(0, self._count, step):
            yield from self._run(start, min(step, self._count - start))

    def __array__(self, dtype: None = None, copy: bool | None = None) -> Pixels:
        return self._run(0, self._count)

    def _run(self, start: int, count: int) -> Pixels:
        out = allocate((count, *self._frame_shape))
        if count:
            self._draw(out, start)
        return out
