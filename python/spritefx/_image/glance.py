"""The pictures by which frames and sheets show themselves: small, however large those are."""

import io
from collections.abc import Callable, Sequence

import numpy as np

from .apng import write_png
from .checkerboard import on_checkerboard
from .contact_sheet import contact_sheet, shrunk
from .pixels import Pixels, with_alpha
from .png import quick_png

_MOST_PLAYED, _PLAYED_SIDE, _FRAME_MILLISECONDS = 60, 480, 33
_MOST_ROWS, _MOST_NAMED, _CELL_SIDE = 8, 96, 128


def still(picture: Pixels) -> bytes:
    """On the checkerboard, as a PNG."""
    return quick_png(on_checkerboard(with_alpha(picture)))


def played(count: int, frame: Callable[[int], Pixels]) -> bytes:
    """An animated PNG of frames from the first to the last."""
    pictures = (shrunk(frame(index), _PLAYED_SIDE) for index in _spread(count, _MOST_PLAYED))
    file = io.BytesIO()
    write_png(map(on_checkerboard, pictures), 1000 / _FRAME_MILLISECONDS, file)
    return file.getvalue()


def tabled(rows: int, columns: int, frame: Callable[[int], Pixels]) -> bytes:
    """Frames that have two axes, with their indexes."""
    shown_columns = _spread(columns, _MOST_ROWS)
    places = [(row, column) for row in _spread(rows, _MOST_ROWS) for column in shown_columns]
    pictures = [shrunk(frame(row * columns + column), _CELL_SIDE) for row, column in places]
    labels = [f"{row}, {column}" for row, column in places]
    return still(contact_sheet(pictures, labels, len(shown_columns)))


def named(names: Sequence[str], picture: Callable[[str], Pixels]) -> bytes:
    """The first of them with their names, and how many more there are."""
    labels = list(names[:_MOST_NAMED])
    pictures = [shrunk(picture(name), _CELL_SIDE) for name in labels]
    if more := len(names) - len(labels):
        labels.append(f"and {more:,} more")
        pictures.append(np.zeros((1, 1, 4), np.uint8))
    return still(contact_sheet(pictures, labels, min(len(labels), _MOST_ROWS)))


def _spread(count: int, most: int) -> list[int]:
    return [round(index) for index in np.linspace(0, count - 1, min(count, most))]
