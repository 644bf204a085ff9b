"""Whatever users call frames, as one stream of images of one size."""

import math
import os
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from .decode import as_image, every_frame
from .frames import Frames
from .pixels import ImageLike, Pixels, format_size, is_animated, is_pillow_image, size_of

FramesLike = ImageLike | Iterable[ImageLike]


class Animation:
    """An image, an animated file, an array with leading axes, or an iterable of any of those.

    It can be iterated once. A frame may share memory with what was given.

    Attributes
    ----------
    shape : tuple of int or None
        The leading axes: () for a lone image, and None if the number of frames is not yet known.
    lent : bool
        Whether a frame may change once the next is asked for, as with ``render(out=...)``.
    """

    def __init__(self, name: str, frames: object) -> None:
        self._name = name
        self.shape, self._rest = _open(name, frames)
        self.lent = not isinstance(frames, np.ndarray | Frames | str | os.PathLike)
        if (first := next(self._rest, None)) is None:
            raise ValueError(f"{name} is empty")
        self.first = first
        self.size = size_of(first)

    @property
    def count(self) -> int | None:
        return None if self.shape is None else math.prod(self.shape)

    def __iter__(self) -> Iterator[Pixels]:
        for number, frame in enumerate(chain([self.first], self._rest)):
            if size_of(frame) != self.size:
                raise ValueError(
                    f"{self._name} must be one size, but frame {number} is "
                    f"{format_size(size_of(frame))} and the first is {format_size(self.size)}"
                )
            yield frame


def _open(name: str, frames: object) -> tuple[tuple[int, ...] | None, Iterator[Pixels]]:
    if isinstance(frames, np.ndarray):
        shape = frames.shape[:-3]
        return shape, (as_image(name, frames[index]) for index in np.ndindex(shape))
    if isinstance(frames, str | os.PathLike) or is_pillow_image(frames):
        pictures = every_frame(name, frames)
        opening = [picture for _, picture in zip(range(2), pictures, strict=False)]
        return (() if len(opening) == 1 else None), chain(opening, pictures)
    if not isinstance(frames, Iterable) or isinstance(frames, bytes):
        raise TypeError(
            f"{name} must be an image or several, as render() and frames() give them, "
            f"not {reprlib.repr(frames)}"
        )
    if isinstance(frames, Frames):
        return (len(frames),), iter(frames)
    stream = chain.from_iterable(_item(name, item, isinstance(frames, Sequence)) for item in frames)
    if isinstance(frames, Sequence) and all(map(_is_surely_still, frames)):
        return (len(frames),), stream
    return None, stream


def _is_surely_still(item: object) -> bool:
    if isinstance(item, np.ndarray):
        return item.ndim <= 3
    return is_pillow_image(item) and not is_animated(item)


def _item(name: str, item: object, in_sequence: bool) -> Iterator[Pixels]:
    # Pillow's own iterator hands out the whole animated image for each of its frames.
    if is_pillow_image(item) and not in_sequence:
        return iter([as_image(name, item)])
    return _open(name, item)[1]
