"""Making transparency visible."""

from functools import lru_cache

import numpy as np

from .. import _core
from .pixels import Pixels, Size, size_of

_SQUARE = 8
_GREYS = np.array([(84, 84, 92, 255), (116, 116, 124, 255)], np.uint8)  # a pale glow shows on these


@lru_cache(maxsize=1)
def _checkerboard(size: Size) -> Pixels:
    columns, rows = (np.arange(side) // _SQUARE for side in size)
    board: Pixels = _GREYS[(rows[:, None] + columns) % 2]
    return board


def on_checkerboard(frame: Pixels) -> Pixels:
    return _core.flatten(frame, _checkerboard(size_of(frame)))
