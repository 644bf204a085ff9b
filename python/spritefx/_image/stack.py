"""The images that a call's frames use, and how a shader samples them."""

import math
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .pixels import Pixels, with_alpha

Wrap = Literal["clamp", "repeat", "mirror"]
Filter = Literal["linear", "nearest"]


class Sampling(NamedTuple):
    wrap: tuple[Wrap, Wrap] = ("clamp", "clamp")
    filter: tuple[Filter, Filter] = ("linear", "linear")
    """When the texture is shrunk, and when it is enlarged."""
    mipmaps: Filter | None = None


@dataclass(frozen=True, eq=False)
class Stack:
    """Images of one size, and which one each frame uses. Only `index` is ever broadcast."""

    images: Pixels
    index: float | NDArray[np.float64]
    is_color: bool = False
    lent: bool = True
    """Whether `images` may be the user's own memory."""
    sampling: Sampling | None = None
    """None for a background."""
    premultiply: bool | None = None
    """On upload. None leaves it to the engine."""
    uploads: dict[Any, Any] = field(default_factory=dict)
    """For the renderer to keep what it has made of the images."""

    @classmethod
    def of(cls, pixels: Pixels, **fields: Any) -> Self:
        if pixels.ndim == 3:
            return cls(pixels[None], 0.0, **fields)
        leading = pixels.shape[:-3]
        index = np.arange(math.prod(leading), dtype=np.float64).reshape(leading)
        return cls(pixels.reshape(index.size, *pixels.shape[-3:]), index, **fields)

    def owned(self) -> Self:
        """With images that will not change. A copy is RGBA, which the renderer reads fastest."""
        if not self.lent:
            return self
        if len(self.images) == 1:
            images = _core.pack(self.images[0])[None]
        else:
            images = np.array(with_alpha(self.images), order="C")
        return replace(self, images=images, lent=False, uploads={})

    def as_given(self) -> Pixels:
        """The images or colours, with the leading axes that they came with."""
        one = (4,) if self.is_color else self.images.shape[1:]
        index = np.asarray(self.index)
        distinct = self.images.reshape(unbroadcast(index, index.ndim).shape + one)
        return np.broadcast_to(distinct, index.shape + one)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "uploads": {}}


def unbroadcast(array: NDArray[Any], axes: int) -> NDArray[Any]:
    """Without the repeats along its first axes, which a copy would turn into real memory."""
    return array[*(slice(None if stride else 1) for stride in array.strides[:axes]), ...]
