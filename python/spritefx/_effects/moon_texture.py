"""The built-in moon, painted from a few seas and craters on a sphere."""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._image.pixels import Pixels

DISC_SHARE = 100 / 256
"""The disc's radius over the texture's side."""

_Field = NDArray[np.floating[Any]]

_HIGHLAND = np.array([250, 243, 214], np.float32)
_SEA = np.array([200, 190, 168], np.float32)

# Each is (x, y, radius) on a disc of radius 1, y down. The middle is left clear: it colours the
# glow.
_SEAS = [
    (-0.42, -0.40, 0.30),
    (-0.62, -0.02, 0.22),
    (0.14, -0.52, 0.20),
    (0.44, -0.26, 0.21),
    (0.70, 0.04, 0.13),
    (-0.34, 0.40, 0.18),
    (0.50, 0.30, 0.15),
    (0.16, 0.52, 0.12),
]
_CRATERS = 46
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def paint_moon(side: int) -> Pixels:
    """The texture for a sprite of that side: 64 to 1024 pixels, in powers of two."""
    return _paint(min(max(64, 1 << (side - 1).bit_length()), 1024))


@cache
def _paint(side: int) -> Pixels:
    axis = ((np.arange(side, dtype=np.float32) + 0.5) / side - 0.5) / np.float32(DISC_SHARE)
    x, y = axis, axis[:, None]
    radius = np.hypot(x, y)
    z = np.sqrt(np.maximum(1 - radius**2, 0))

    darkness = 0.8 * _seas(x, y) + _craters(axis, z)
    colors = (
        light + darkness * (dark - light) for light, dark in zip(_HIGHLAND, _SEA, strict=True)
    )
    alpha = 255 * _ramp(radius, 1, 0.94)  # the rim melts into the glow
    pixels = np.empty((side, side, 4), np.uint8)
    for index, channel in enumerate((*colors, alpha)):
        pixels[..., index] = np.rint(channel.clip(0, 255))
    pixels.flags.writeable = False
    return pixels


def _ramp(value: _Field, zero: float, one: float) -> _Field:
    t = np.minimum(np.maximum((value - zero) / (one - zero), 0), 1)
    smooth: _Field = t * t * (3 - 2 * t)
    return smooth


def _seas(x: _Field, y: _Field) -> _Field:
    for frequency, strength in ((6, 0.06), (13, 0.028), (29, 0.012)):  # ragged shores
        x, y = x + strength * np.sin(frequency * y + 1), y + strength * np.sin(frequency * x + 2)
    depth = np.zeros_like(x)
    for cx, cy, size in _SEAS:
        depth += np.exp(-((x - cx) ** 2 + (y - cy) ** 2) / size**2)
    return _ramp(depth, 0.12, 1.0)


def _craters(axis: _Field, z: _Field) -> _Field:
    darkness = np.zeros_like(z)
    for i in range(2, _CRATERS):
        # A sunflower spiral, jostled, spreads them evenly with no random numbers to keep stable.
        reach, turn = 0.96 * math.sqrt(i / _CRATERS), i * _GOLDEN_ANGLE + 0.12 * math.sin(i * i)
        cx, cy, cz = reach * math.cos(turn), reach * math.sin(turn), math.sqrt(1 - reach**2)
        size = 0.028 + 0.1 * (i * math.sqrt(2) % 1) ** 3
        near = tuple(slice(*axis.searchsorted((c - 1.6 * size, c + 1.6 * size))) for c in (cy, cx))
        dx, dy = (axis[near[1]] - cx) / size, (axis[near[0], None] - cy) / size
        dz = (z[near] - cz) / size
        distance = np.sqrt(dx**2 + dy**2 + dz**2)
        bowl = _ramp(distance, 1, 0.8) * (0.42 + 0.3 * (dx + dy))
        rim = _ramp(abs(distance - 1.08), 0.25, 0)
        darkness[near] += bowl - 0.16 * rim
    return darkness
