"""The settings of one call, broadcast against each other, and the frames that they describe."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from .parameter import Shape
from .values import Stack

Values = dict[str, Any]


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
