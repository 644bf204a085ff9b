"""A contact sheet of whatever users call frames."""

import math
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from .._image.animation import Animation, FramesLike
from .._image.contact_sheet import contact_sheet, sheet_size
from .._image.frames import Frames
from .._image.pixels import Pixels, size_of
from .._image.sheet_frame import SheetFrame
from .._params.parameter import Parameter, as_single

_COLUMNS = Parameter("columns", "", kind="integer", range=(1, 2**31))


def grid(
    frames: FramesLike | Mapping[Any, Any],
    labels: Iterable[Any] | None = None,
    columns: int | None = None,
) -> Pixels:
    """One image that holds them all: a contact sheet.

    Parameters
    ----------
    frames : array of shape (..., H, W, 4), `Frames`, list of images, dict of images, or `Sheet`
        Two leading axes, or a list of rows, become rows and columns. Those of a list or a dict may
        differ in size.
    labels : texts or numbers, optional
        One for each frame, flat or by rows. Those of a dict or a sheet are its keys unless given.
    columns : int, optional

    Returns
    -------
    ndarray of uint8, shape (H, W, 4)
        The frames as they are, 4 transparent pixels apart.

    Examples
    --------
    >>> phases = [20, 50, 80]
    >>> fx.grid(fx.Moon(size=(64, 64)).render(phase=phases), labels=phases, columns=3).shape
    (82, 200, 4)
    """
    columns = axis_of_columns(frames) if columns is None else int(as_single(_COLUMNS, columns))
    if isinstance(frames, Mapping):
        frames, labels = list(frames.values()), map(str, frames) if labels is None else labels
    pictures: list[Pixels] = []
    expected = math.prod(leading_axes(frames))
    for picture in _pictures(frames):
        pictures.append(picture.copy())
        # Too large a grid is refused before its frames fill the memory.
        sheet_size(max(len(pictures), expected), size_of(pictures[0]), columns)
    if not pictures:
        raise ValueError("frames is empty")
    return contact_sheet(pictures, None if labels is None else _texts(labels, pictures), columns)


def axis_of_columns(frames: object) -> int | None:
    """The length of the last leading axis, if there are several."""
    axes = leading_axes(frames)
    return axes[-1] if len(axes) > 1 else None


def leading_axes(frames: object) -> tuple[int, ...]:
    """As far as they can be told without reading any frame."""
    if isinstance(frames, np.ndarray | Frames):
        return frames.shape[:-3]
    if isinstance(frames, list | tuple):
        inner = set(map(leading_axes, frames))
        return (len(frames), *(inner.pop() if len(inner) == 1 else ()))
    return ()


def _pictures(frames: object) -> Iterator[Pixels]:
    if isinstance(frames, SheetFrame):
        yield frames.image()
    elif isinstance(frames, list | tuple):
        for each in frames:
            yield from _pictures(each)
    else:
        yield from Animation("frames", frames)


def _texts(labels: object, pictures: list[Pixels]) -> list[str]:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise TypeError(
            f"labels must be a list with one for each frame, not {reprlib.repr(labels)}"
        )
    found = list(labels)
    if len(found) != len(pictures):
        found = [each for row in found for each in np.ravel(np.asarray(row, object))]
    if len(found) != len(pictures):
        raise ValueError(f"there are {len(found)} labels for {len(pictures)} frames")
    return [f"{each:.4g}" if isinstance(each, float | np.floating) else str(each) for each in found]
