"""Pictures to try shaders on. Users' baselines hold them, so they must stay as they are."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._image.pixels import Pixels
from .._params.texture import Texture

SIDE = 192

_Field = NDArray[np.floating[Any]]


@cache
def sample_sprite() -> Pixels:
    """A toadstool: several hues, soft shading, hard edges, no symmetry, and a clear margin."""
    y, x = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE
    color, alpha = np.zeros((SIDE, SIDE, 3)), np.zeros((SIDE, SIDE, 1))

    def oval(at_x: float, at_y: float, across: float, down: float) -> _Field:
        """About the distance from its rim, negative inside."""
        radii: _Field = np.hypot((x - at_x) / across, (y - at_y) / down)
        return (radii - 1) * min(across, down)

    def paint(shape: _Field, rgb: tuple[int, int, int], *, is_inked: bool = False) -> None:
        if is_inked:
            paint(shape - 0.014, (44, 30, 48))
        cover = np.clip(0.5 - shape * SIDE, 0, 1)[..., None]
        light = (1.12 - 0.45 * np.hypot(x - 0.35, y - 0.25))[..., None]
        color[...] += cover * (np.multiply(rgb, light) - color)
        alpha[...] += cover * (1 - alpha)

    paint(oval(0.52, 0.84, 0.36, 0.07), (86, 196, 72), is_inked=True)
    paint(oval(0.5, 0.65, 0.2, 0.21), (255, 232, 188), is_inked=True)
    cap = np.maximum(oval(0.5, 0.46, 0.4, 0.36), oval(0.5, 0.2, 0.62, 0.34))
    paint(cap, (232, 52, 48), is_inked=True)
    for spot in ((0.36, 0.27, 0.09, 0.08), (0.66, 0.36, 0.075, 0.07), (0.2, 0.42, 0.045, 0.04)):
        paint(oval(*spot), (255, 250, 240))
    paint(oval(0.58, 0.18, 0.045, 0.03), (255, 214, 64))
    for eye in (0.43, 0.57):
        paint(oval(eye, 0.65, 0.028, 0.05), (36, 84, 200))
        paint(oval(eye - 0.008, 0.63, 0.01, 0.014), (255, 255, 255))
    paint(np.maximum(oval(0.5, 0.74, 0.05, 0.04), 0.745 - y), (150, 50, 60))
    paint(oval(0.8, 0.76, 0.055, 0.055), (64, 170, 255), is_inked=True)
    straight = color / np.maximum(alpha, 1e-6)
    return np.asarray(np.rint(np.dstack([straight, alpha * 255])).clip(0, 255), np.uint8)


@cache
def noise_texture() -> Texture:
    """Clouds that tile, in each channel: for a mask, a displacement or a second picture."""
    y, x = np.mgrid[:SIDE, :SIDE] * (2 * np.pi / SIDE)
    waves = [(1, 2), (2, -1), (3, 1), (-2, 3), (5, 2), (1, -6), (7, 4), (-9, 5), (4, 11), (13, -3)]
    channels = []
    for channel in (1, 2, 3):
        cloud = sum(
            np.sin(across * x + down * y + 2.4 * channel * index**2) / np.hypot(across, down)
            for index, (across, down) in enumerate(waves, 1)
        )
        channels.append((cloud - np.min(cloud)) / np.ptp(cloud))
    return Texture(np.dstack(channels), wrap="repeat")
