"""How much a picture tells about the shader that drew it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._image.pixels import Pixels, size_of

TELLING = 0.25
"""From this score on, a picture is worth showing."""

_JUDGED_SIDE = 64
_NOTICED = 10  # levels
_PLAIN_TO_SEE = 0.08  # of the pixels
_DARK = 40


class Judgement(NamedTuple):
    score: float
    """From 0 to 1."""
    flaw: str
    """Why it is not telling, as words that can follow "the picture is"."""


class Judge:
    """It likes a clear change to the plain sprite that leaves that sprite recognisable."""

    def __init__(self, plain: Pixels, *, is_of_sprite: bool) -> None:
        self._is_of_sprite = is_of_sprite
        self._plain = _reduced(plain)
        self._plain_variety = _variety(_solid(self._plain))

    def __call__(self, frame: Pixels) -> Judgement:
        pixels = _reduced(frame)
        visible = pixels[pixels[:, 3] > _NOTICED]
        if len(visible) < 0.002 * len(pixels):
            return Judgement(0, "blank")
        changed = _share(pixels, self._plain)
        if changed < 0.006:
            return Judgement(0.1, "the plain sprite")
        if (variety := _variety(pixels)) < 0.002:
            return Judgement(0.05 if visible[0, :3].max() < _DARK else 0.15, "one flat colour")
        if self._plain_variety > 0.02 > _variety(solid := _solid(pixels)):
            is_dark = solid[:, :3].mean(axis=0).max() < _DARK
            return Judgement(0.2, "a black shape") if is_dark else Judgement(0.5, "")
        score = min(changed / _PLAIN_TO_SEE, 1) * min(variety / (4 * _PLAIN_TO_SEE), 1)
        if self._is_of_sprite:
            distance = np.abs(pixels - self._plain).mean()
            score *= float(np.interp(distance, (12, 100), (1, 0.5)))
        return Judgement(TELLING + (1 - TELLING) * score, "")


def differ(first: Pixels, second: Pixels) -> bool:
    """So that somebody would see it."""
    return _share(_reduced(first), _reduced(second)) >= 0.002


def _reduced(frame: Pixels) -> NDArray[np.int16]:
    """Some of its pixels in a row, premultiplied so that what cannot be seen does not count."""
    across, down = (max(1, side // _JUDGED_SIDE) for side in size_of(frame))
    some = np.ascontiguousarray(frame[down // 2 :: down, across // 2 :: across])
    return _core.premultiply(some).reshape(-1, 4).astype(np.int16)


def _solid(pixels: NDArray[np.int16]) -> NDArray[np.int16]:
    """Without the soft edge of a shape."""
    solid: NDArray[np.int16] = pixels[pixels[:, 3] >= pixels[:, 3].max() - _NOTICED]
    return solid


def _share(pixels: NDArray[np.int16], other: NDArray[np.int16]) -> float:
    """Of the pixels that differ."""
    return np.count_nonzero((np.abs(pixels - other) > _NOTICED).view(np.uint32)) / len(pixels)


def _variety(pixels: NDArray[np.int16]) -> float:
    """The share of the pixels that are not of the usual colour."""
    return _share(pixels, np.sort(pixels, axis=0, kind="stable")[len(pixels) // 2])
