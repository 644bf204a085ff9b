"""The settings of one call, broadcast against each other, and the frames that they describe."""

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, overload

import numpy as np

from ._images import Pixels
from ._parameters import Shape
from ._values import Stack

Values = dict[str, Any]

_CHUNK_BYTES = 2**21


class Batch:
    """Checked values by parameter name, with the leading axes of those that have any."""

    __slots__ = ("count", "leading", "shape", "values")

    def __init__(self, values: Values, leading: dict[str, Shape]) -> None:
        self.values = values
        self.leading = leading
        self.shape = broadcast(leading) if leading else ()
        self.count = math.prod(self.shape)

    def take(self, start: int, stop: int) -> Values:
        """The values for a run of frames, each with one leading axis or none."""
        if not self.leading:
            return self.values
        frames = np.unravel_index(np.arange(start, stop), self.shape)

        def narrow(array: Any, leading: Shape) -> Any:
            return np.broadcast_to(array, self.shape + array.shape[len(leading) :])[frames]

        values = self.values.copy()
        for name, leading in self.leading.items():
            value = values[name]
            if isinstance(value, Stack):
                values[name] = replace(value, index=narrow(value.index, leading))
            else:
                values[name] = narrow(value, leading)
        return values


def broadcast(leading: dict[str, Shape]) -> Shape:
    """The shape of several arguments' leading axes together."""
    try:
        return np.broadcast_shapes(*leading.values())
    except ValueError:
        shapes = ", ".join(f"{name} {shape}" for name, shape in leading.items())
        raise ValueError(f"these leading axes do not broadcast together: {shapes}") from None


class Frames(Sequence[Pixels]):
    """The frames of a batch in C order, drawn when they are asked for.

    `Effect.frames` makes one. It can be iterated many times, and indexed.
    """

    def __init__(self, count: int, frame_shape: Shape, draw: Callable[[Pixels, int], None]) -> None:
        self._count = count
        self._frame_shape = frame_shape
        self._draw = draw

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<{self._count} frames of shape {self._frame_shape}>"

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

    def _run(self, start: int, count: int) -> Pixels:
        out = np.empty((count, *self._frame_shape), np.uint8)
        self._draw(out, start)
        return out
