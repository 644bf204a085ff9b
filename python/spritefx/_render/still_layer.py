"""Not shading again the sprites at the bottom of a scene that stay as they were.

Their picture becomes the background of the rest. If it is opaque, that changes no pixel.
"""

from itertools import takewhile
from typing import Any

import numpy as np

from .. import _core
from .._image.pixels import Pixels
from .canvas import Draw, Pass


class StillLayer:
    def __init__(self) -> None:
        self._latest: Pass | None = None
        """The draws of the last call that could have been kept."""
        self._latest_count = 0
        """How many of those were still."""
        self._kept: Pass | None = None
        self._pixels: Pixels | None = None
        """Of `_kept`, unless they let something show through."""

    def shortened(self, whole: Pass, frame_count: int, renderer: _core.Renderer) -> Pass:
        """A pass for the same frames, with as few draws as may be."""
        if whole.is_partial or whole.map or np.size(whole.background_index) > 1:
            return whole
        fixed = whole._replace(draws=list(takewhile(_can_be_kept, whole.draws[:-1])))
        count = len(fixed.draws) if frame_count > 1 else _shared_draws(fixed, self._latest)
        kept = len(self._kept.draws) if self._kept else 0
        if _shared_draws(fixed, self._kept) < kept:
            kept = 0
        if count > kept and (not kept or count == self._latest_count):
            self._keep(fixed._replace(draws=fixed.draws[:count], is_partial=True), renderer)
            kept = count
        self._latest, self._latest_count = _with_own_color(fixed), count
        if not kept or self._pixels is None:
            return whole
        return Pass(whole.size, whole.draws[kept:], self._pixels, is_partial=True)

    def _keep(self, bottom: Pass, renderer: _core.Renderer) -> None:
        self._kept = self._pixels = None
        pixels = np.empty((1, *bottom.size[::-1], 4), np.uint8)
        renderer.render(pixels, [bottom], None)  # its draws are numbered as in the whole pass
        self._kept = _with_own_color(bottom)
        self._pixels = pixels if pixels[..., 3].min() == 255 else None


def _with_own_color(given: Pass) -> Pass:
    """A background of one pixel is compared by value, so that must not be the user's to change."""
    below = given.backgrounds
    return given if below is None or below.size > 4 else given._replace(backgrounds=below.copy())


def _can_be_kept(draw: Draw) -> bool:
    """It must be the same in every frame, read no other pass, and leave nothing but colour."""
    _, inputs, mesh, transform, tint, opacity, author = draw
    return (
        (np.ndim(mesh), np.size(transform), np.size(tint), np.size(opacity)) == (2, 6, 4, 1)
        and author.shader.depth is None
        and all(
            np.size(inputs[name]) == size if size else type(inputs[name]) is _core.Texture
            for name, size in author.input_sizes.items()
        )
    )


def _shared_draws(one: Pass, other: Pass | None) -> int:
    """How many at the start are the same, on the same background."""
    if other is None or one.size != other.size or not _have_one_background(one, other):
        return 0
    pairs = zip(one.draws, other.draws, strict=False)
    return sum(1 for _ in takewhile(lambda pair: _are_one_draw(*pair), pairs))


def _have_one_background(one: Pass, other: Pass) -> bool:
    """A picture that its owner could have changed comes as a new array in each call."""
    a, b = one.backgrounds, other.backgrounds
    are_colors = a is not None and b is not None and a.size <= 4 and b.size <= 4
    is_same = a is b or (are_colors and _are_equal(a, b))
    return is_same and _are_equal(one.background_index, other.background_index)


def _are_one_draw(one: Draw, other: Draw) -> bool:
    return (
        one[0] is other[0]
        and all(map(_are_equal, one[2:6], other[2:6]))
        and all(_are_equal(one[1][name], other[1][name]) for name in one[6].input_sizes)
    )


def _are_equal(a: Any, b: Any) -> bool:
    return a is b or (type(a) is not _core.Texture and np.ravel(a).tolist() == np.ravel(b).tolist())
