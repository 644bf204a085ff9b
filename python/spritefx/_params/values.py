"""Turning what a user gives for a parameter into what the renderer takes."""

import errno
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from .._image.decode import as_images
from .._image.frames import Frames
from .._image.pixels import Pixels, Size, is_pillow_image, with_alpha
from .._image.sheet_frame import SheetFrame
from .._image.stack import Sampling, Stack, unbroadcast
from .colors import as_colors, holds_text, parse_css
from .parameter import Numbers, Parameter, Shape, as_numbers
from .texture import HasSignature, Texture

_LARGEST_KEPT_FILE = 64 * 2**20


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
        stack = _as_stack(parameter, value, size, read)
        return stack, getattr(stack.index, "shape", ())
    if parameter.kind == "color":
        numbers: Numbers = as_colors(parameter.name, value)
    elif parameter.kind == "choice":
        numbers = _as_indexes(parameter, value)
    elif parameter.also == "color" and holds_text(value):
        numbers = as_numbers(
            parameter, as_colors(parameter.name, value)[..., : parameter.shape[-1]] / 255
        )
    elif parameter.also == "number":
        numbers = _as_pairs(parameter, value)
    else:
        numbers = as_numbers(parameter, value)
    if isinstance(numbers, float):
        return numbers, ()
    return numbers, numbers.shape[: numbers.ndim - len(parameter.shape)]


def _as_indexes(parameter: Parameter, value: object) -> Numbers:
    words = np.asarray(value, str)
    if unknown := set(words.ravel().tolist()).difference(parameter.choices):
        raise ValueError(parameter.refusal(repr(unknown.pop())))
    indexes = np.vectorize(parameter.choices.index, [np.float64])(words)
    return np.asarray(indexes) if words.ndim else float(indexes)


def _as_pairs(parameter: Parameter, value: object) -> Numbers:
    """A last axis of 2 is a pair, and one of 1 stands for both. Any other leads."""
    numbers = np.asarray(as_numbers(replace(parameter, shape=()), value))
    if numbers.shape[-1:] not in ((1,), (2,)):
        numbers = numbers[..., None]
    return np.broadcast_to(numbers, (*numbers.shape[:-1], 2)).copy()


def _as_stack(parameter: Parameter, value: object, size: Size, read: ImageReader) -> Stack:
    is_sampler = parameter.kind == "image"
    if is_sampler and isinstance(value, SheetFrame):
        value = Texture(value)
    if is_sampler and isinstance(value, Texture) and isinstance(value.source, Stack):
        return value.source
    if isinstance(value, Texture | HasSignature):
        raise TypeError(
            f"{parameter.name} must be a colour or an image, not {value!r}: "
            "make that the first sprite of a Scene"
        )
    if not is_sampler and _names_colors(value, size):
        colors = np.rint(as_colors(parameter.name, value)).astype(np.uint8)
        return Stack.of(colors[..., None, None, :], is_color=True, lent=False)
    sampling = Sampling() if is_sampler else None
    if isinstance(value, np.ndarray) and 0 in value.strides[:-3]:
        stack = Stack.of(
            read(parameter.name, unbroadcast(value, value.ndim - 3)), sampling=sampling
        )
        return replace(stack, index=np.broadcast_to(stack.index, value.shape[:-3]))
    return Stack.of(read(parameter.name, value), sampling=sampling)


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
    return not (isinstance(background, os.PathLike) or is_pillow_image(background))


class _NeitherColorNorFileError(FileNotFoundError, ValueError):
    """A bare word could be a slip for either, so it is caught as either."""
