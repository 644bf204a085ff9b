"""Turning what a user gives for a parameter into what the renderer takes."""

import errno
import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .. import _core
from .._image.decode import as_images
from .._image.frames import Frames
from .._image.pixels import Pixels, Size, with_alpha
from .._image.sheet_frame import SheetFrame
from .colors import as_colors, parse_css
from .parameter import Numbers, Parameter, Shape, as_numbers

_LARGEST_KEPT_FILE = 64 * 2**20


@dataclass(frozen=True)
class Stack:
    """Images of one size, and which one each frame uses. Only `index` is ever broadcast."""

    images: Pixels
    index: Numbers
    is_color: bool = False
    _textures: dict[int, _core.Texture] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, pixels: Pixels, *, is_color: bool = False) -> Self:
        if pixels.ndim == 3:
            return cls(pixels[None], 0.0, is_color)
        leading = pixels.shape[:-3]
        index = np.arange(math.prod(leading), dtype=np.float64).reshape(leading)
        return cls(pixels.reshape(index.size, *pixels.shape[-3:]), index, is_color)

    def copy(self) -> Self:
        """Packed as RGBA, which the renderer reads fastest."""
        return replace(self, images=np.array(with_alpha(self.images), order="C"), _textures={})

    def as_given(self) -> Pixels:
        """The images or colours, with the leading axes that they came with."""
        one = (4,) if self.is_color else self.images.shape[1:]
        index = np.asarray(self.index)
        distinct = self.images.reshape(_unbroadcast(index, index.ndim).shape + one)
        return np.broadcast_to(distinct, index.shape + one)

    def texture(self) -> _core.Texture:
        """The texture of a stack that has been narrowed to one frame. The latest is kept."""
        chosen = int(np.ravel(self.index)[0])
        if (texture := self._textures.get(chosen)) is None:
            self._textures.clear()
            texture = self._textures[chosen] = _core.Texture(self.images[chosen])
        return texture

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.images, self.index, self.is_color)


class ImageReader:
    """`as_images`, except that a file given on every call is not decoded on every call.

    It goes by the file's bytes, since a time stamp can miss a change.
    """

    def __init__(self) -> None:
        self._latest: tuple[bytes, Pixels] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def __call__(self, name: str, value: object) -> Pixels:
        path = Path(value) if isinstance(value, str | os.PathLike) else None
        if not (path and path.is_file() and path.stat().st_size <= _LARGEST_KEPT_FILE):
            return as_images(name, value)
        data, latest = path.read_bytes(), self._latest
        if latest is None or latest[0] != data:
            latest = self._latest = data, with_alpha(as_images(name, value))
        return latest[1]


def convert(
    parameter: Parameter, value: object, size: Size, read: ImageReader
) -> tuple[Numbers | Stack, Shape]:
    """The checked value, and its leading axes. Numbers are copied; images may not be."""
    if parameter.kind in ("image", "background"):
        if parameter.kind == "background" and _names_colors(value, size):
            colors = np.rint(as_colors(parameter.name, value)).astype(np.uint8)
            stack = Stack.of(colors[..., None, None, :], is_color=True)
        elif isinstance(value, np.ndarray) and 0 in value.strides[:-3]:
            stack = Stack.of(read(parameter.name, _unbroadcast(value, value.ndim - 3)))
            stack = replace(stack, index=np.broadcast_to(stack.index, value.shape[:-3]))
        else:
            stack = Stack.of(read(parameter.name, value))
        return stack, getattr(stack.index, "shape", ())
    if parameter.kind == "color":
        numbers: Numbers = as_colors(parameter.name, value)
    else:
        numbers = as_numbers(parameter, value)
    if isinstance(numbers, float):
        return numbers, ()
    return numbers, numbers.shape[: numbers.ndim - len(parameter.shape)]


def _unbroadcast(array: NDArray[Any], axes: int) -> NDArray[Any]:
    """Without the repeats along its first axes, which a copy would turn into real memory."""
    return array[*(slice(None if stride else 1) for stride in array.strides[:axes]), ...]


def _names_colors(background: object, size: Size) -> bool:
    if isinstance(background, str):
        if parse_css(background) is not None:
            return True
        path = Path(background)
        if not path.suffix and not path.exists():
            raise _NeitherColorNorFileError(
                errno.ENOENT, "background is neither a CSS colour nor a file", background
            )
        return False
    if isinstance(background, np.ndarray):
        if background.ndim == 2 and background.dtype.kind != "U":
            # Rows of 3 or 4 numbers are colours, unless they are just the shape of a grey image.
            return background.shape[1] in (3, 4) and background.shape != size[::-1]
        return background.ndim < 2 or background.dtype.kind == "U"
    if isinstance(background, Frames | SheetFrame):
        return False
    if isinstance(background, Sequence) and background:
        return _names_colors(background[0], size)
    return not isinstance(background, os.PathLike | Image.Image)


class _NeitherColorNorFileError(FileNotFoundError, ValueError):
    """A bare word could be a slip for either, so it is caught as either."""
