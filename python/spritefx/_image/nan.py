"""Showing where a shader wrote NaN, which each GPU turns into a colour of its own."""

import numpy as np
from numpy.typing import NDArray

from .pixels import Pixels

_MAGENTA = np.array([255, 0, 255, 255], np.uint8)


def nan_pixels(raw: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Of shape (..., H, W)."""
    return np.asarray(np.isnan(raw).view(np.uint32)[..., 0], bool)


def nan_marks(where: NDArray[np.bool_]) -> Pixels:
    """To lay over the picture."""
    return where[..., None] * _MAGENTA
