"""A made-up battle-royale map, and a cloud to gas it with."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

SIZE = (1280, 560)

TERRAIN = {  # colours by height
    0.00: (22, 74, 118),
    0.30: (40, 122, 160),
    0.37: (104, 190, 196),
    0.38: (232, 216, 166),
    0.42: (214, 202, 142),
    0.44: (132, 178, 92),
    0.70: (78, 138, 74),
    0.88: (128, 134, 100),
    1.00: (206, 204, 192),
}
TOWNS = [(330, 300), (560, 190), (700, 360), (900, 230), (1010, 350)]
ROADS = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 4), (3, 4)]
ROOFS = ["#b5533c", "#d9d2c0", "#6d7683", "#c98a4b"]


def fractal(size: tuple[int, int], seed: int, octaves: int) -> NDArray[np.float64]:
    """Smooth noise from 0 to 1."""
    rng = np.random.default_rng(seed)
    total = np.zeros(size[::-1])
    for octave in range(octaves):
        grid = rng.random((3 * 2**octave + 1, 7 * 2**octave + 1), np.float32)
        total += (
            np.asarray(Image.fromarray(grid).resize(size, Image.Resampling.BICUBIC)) / 2**octave
        )
    return (total - total.min()) / np.ptp(total)


def cloud() -> NDArray[np.float64]:
    density = fractal((640, 280), seed=5, octaves=5)[..., None]
    return np.array([0.30, 0.06, 0.52, 0.58]) + density * np.array([0.48, 0.26, 0.46, 0.16])


def fumes(side: int = 256) -> NDArray[np.float64]:
    """A cloud that repeats without a seam."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side, 1 / side)] * 2))
    noise = np.fft.fft2(np.random.default_rng(8).normal(size=(side, side)))
    field = np.fft.ifft2(noise / (3 + frequency) ** 2.3).real
    density = (0.5 + 0.5 * np.tanh((field - field.mean()) / field.std() * 0.7))[..., None]
    return np.array([0.22, 0.03, 0.42, 0.56]) + density * np.array([0.56, 0.24, 0.56, 0.26])


def island() -> Image.Image:
    """Reduced, for smooth edges."""
    return large_island().reduce(2)


@cache
def large_island() -> Image.Image:
    width, height = size = (2 * SIZE[0], 2 * SIZE[1])
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    land = 0.52 * fractal(size, seed=11, octaves=6) + 0.52 * (1 - x**2 - y**2) + 0.02
    color = np.dstack(
        [np.interp(land, list(TERRAIN), c) for c in zip(*TERRAIN.values(), strict=True)]
    )
    color *= 1 + 34 * (sum(np.gradient(land)) * (land > 0.42))[..., None]
    picture = Image.fromarray(color.clip(0, 255).astype(np.uint8))

    draw, rng = ImageDraw.Draw(picture), np.random.default_rng(3)
    woods = fractal(size, seed=2, octaves=4)
    for px, py in rng.integers(0, size, (14000, 2)).tolist():
        if 0.47 < land[py, px] < 0.84 and woods[py, px] > 0.56:
            draw.circle((px + 2, py + 3), 7, "#2c5a38")
            draw.circle((px, py), 6, "#3f7d45")
    towns = 2 * np.array(TOWNS)
    along = np.linspace(0, 1, 40)[:, None]
    for start, end in ROADS:
        bend = 26 * np.sin(along * 2 * np.pi) * rng.uniform(-1, 1, 2)
        path = (towns[start] + (towns[end] - towns[start]) * along + bend).ravel().tolist()
        draw.line(path, "#8a7c5c", 13, joint="curve")
        draw.line(path, "#dcd0ac", 8, joint="curve")
    for town in towns:
        for cell in rng.choice(25, 13, replace=False):
            corner = town + 27 * (np.array(divmod(cell, 5)) - 2.4)
            box = np.array([*corner, *(corner + rng.integers(14, 23, 2))])
            draw.rectangle((box + 4).tolist(), "#35503a")
            draw.rectangle(box.tolist(), str(rng.choice(ROOFS)))
    return picture
