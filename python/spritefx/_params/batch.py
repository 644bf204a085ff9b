"""The settings of one call, broadcast against each other."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np

from .._image.stack import Sampling, Stack
from .names import DEFINE
from .parameter import Shape
from .subject import Values

AnySignature = TypeVar("AnySignature")


class Batch:
    """Checked values by parameter name, with the leading axes of those that have any."""

    __slots__ = ("count", "leading", "parts", "shape", "values")

    def __init__(self, values: Values, leading: dict[str, Shape], parts: tuple[str, ...]) -> None:
        self.values = values
        self.leading = leading
        self.parts = parts
        """The names of the values that are a `Part`."""
        self.shape = broadcast(leading) if leading else ()
        self.count = math.prod(self.shape)

    def take(self, start: int, stop: int) -> Values:
        """The values for a run of frames, each with one leading axis or none."""
        if not self.leading:
            return self.values
        return self._narrowed(self.shape, np.unravel_index(np.arange(start, stop), self.shape))

    def stacks(self) -> Iterator[Stack]:
        """Its own, and those of its parts."""
        yield from (value for value in self.values.values() if type(value) is Stack)
        for name in self.parts:
            yield from self.values[name].batch.stacks()

    def changes_more_than_numbers(self) -> bool:
        """Whether its frames differ in a macro, or in what a sampler reads."""
        return any(name.startswith(DEFINE) for name in self.leading) or any(
            value.batch.changes_more_than_numbers() if type(value) is Part else value.sampling
            for value in map(self.values.get, self.leading)
            if type(value) is Part or type(value) is Stack
        )

    def with_lone_images_copied(self) -> "Batch":
        values = self.values.copy()
        for name, value in self.values.items():
            if type(value) is Part:
                values[name] = replace(value, batch=value.batch.with_lone_images_copied())
            elif type(value) is Stack and len(value.images) == 1:
                values[name] = value.owned()
        return Batch(values, self.leading, self.parts)

    def _narrowed(self, shape: Shape, frames: tuple[Any, ...]) -> Values:
        def narrow(array: Any, leading: Shape) -> Any:
            return np.broadcast_to(array, shape + array.shape[len(leading) :])[frames]

        values = self.values.copy()
        for name, leading in self.leading.items():
            value = values[name]
            if type(value) is Part:
                inner: Batch = value.batch
                narrowed = Batch(Batch._narrowed(inner, shape, frames), {}, inner.parts)
                values[name] = replace(value, batch=narrowed)
            elif type(value) is Stack:
                values[name] = replace(value, index=narrow(value.index, leading))
            else:
                values[name] = narrow(value, leading)
        return values


@dataclass(frozen=True)
class Part(Generic[AnySignature]):
    """One effect within another, as a texture or a sprite, with the values that it is drawn by."""

    signature: AnySignature
    batch: Batch
    sampling: Sampling = Sampling(filter=("nearest", "nearest"))  # noqa: RUF009 (it is a tuple)
    padding: int = 0


def broadcast(leading: dict[str, Shape]) -> Shape:
    """The shape of several arguments' leading axes together."""
    try:
        return np.broadcast_shapes(*leading.values())
    except ValueError:
        shapes = ", ".join(f"{name.rstrip('.')} {shape}" for name, shape in leading.items())
        raise ValueError(f"these leading axes do not broadcast together: {shapes}") from None
