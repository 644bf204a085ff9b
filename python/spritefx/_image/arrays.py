"""Arrays of any allowed shape and type, as bytes of RGB or RGBA."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .pixels import Pixels, check_size, size_of

SHAPES = "(H, W), (H, W, 3) or (H, W, 4)"


def from_array(name: str, array: NDArray[Any]) -> Pixels:
    grey = array.ndim == 2
    if not grey and (array.ndim < 3 or array.shape[-1] not in (3, 4)):
        raise ValueError(f"{name} must have shape {SHAPES}, not {array.shape}")
    check_size(name, (array.shape[1], array.shape[0]) if grey else size_of(array))
    pixels = _to_bytes(name, array)
    return np.broadcast_to(pixels[..., None], (*pixels.shape, 3)) if grey else pixels


def _to_bytes(name: str, array: NDArray[Any]) -> Pixels:
    kind = (array.dtype.kind, array.dtype.itemsize)
    if kind == ("u", 1):
        return array
    if kind == ("u", 2):
        return ((array.astype(np.uint32) + 128) // 257).astype(np.uint8)
    if array.dtype.kind != "f":
        raise TypeError(f"{name} must be uint8, uint16 or floats from 0 to 1, not {array.dtype}")
    low, high = float(array.min(initial=1)), float(array.max(initial=0))
    if not (low > -1e-5 and high < 1 + 1e-5):  # resampling leaves rounding errors
        raise ValueError(f"{name} holds floats, which must be from 0 to 1, not {low} to {high}")
    scaled = np.multiply(array, 255, dtype=np.float32)
    pixels: Pixels = np.rint(scaled, out=scaled).astype(np.uint8)
    return pixels
