"""Comparing two pictures or animations, pixel by pixel."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._image.animation import Animation, FramesLike
from .._image.checkerboard import on_checkerboard
from .._image.decode import as_image
from .._image.pixels import Pixels, format_size, with_alpha
from .._image.png import quick_png
from .._params.parameter import Parameter, as_single

Mask = NDArray[np.bool_]
Box = tuple[int, int, int, int]

TOLERANCE = Parameter(
    "tolerance", "Levels by which a channel may differ", 1, "integer", (), (0, 255)
)
MAX_PIXELS = Parameter("max_pixels", "Pixels that may be beyond it", 0, "integer", (), (0, 2**53))

_SLIGHT, _SEVERE = np.array([255, 220, 0]), np.array([255, 0, 64])


class MismatchError(ValueError):
    """Two things cannot be compared, for their sizes or their numbers of frames differ."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """How two pictures or animations differ. It is true if they match.

    Attributes
    ----------
    ok : bool
    max_error : int
        The largest difference in any channel, from 0 to 255.
    count : int
        The pixels beyond the tolerance, in all frames together.
    bbox : (left, top, right, bottom) or None
        Around those, with right and bottom excluded, as Pillow's ``crop`` takes it.
    counts : tuple of int
        The same count for each frame.
    diff : ndarray
        The worst frame as expected, dimmed, with those pixels from yellow (slight) to red (severe).
    """

    max_error: int
    counts: tuple[int, ...]
    bbox: Box | None
    tolerance: int
    _actual: Pixels = field(repr=False)
    _expected: Pixels = field(repr=False)
    _ignore: Mask | None = field(repr=False)

    @property
    def count(self) -> int:
        return sum(self.counts)

    @property
    def ok(self) -> bool:
        return self.count == 0

    def __bool__(self) -> bool:
        return self.ok

    @cached_property
    def diff(self) -> Pixels:
        errors = np.zeros(self._actual.shape[:2], np.uint8)
        if not self.ok:
            _core.compare(self._actual, self._expected, self.tolerance, self._ignore, errors)
        expected = with_alpha(self._expected)
        picture = np.full_like(expected, 255, order="C")
        brightness = expected[..., 1].astype(np.uint16) * expected[..., 3]
        picture[..., :3] = (24 + brightness // 1024)[..., None]
        beyond = errors > self.tolerance
        severity = np.minimum(errors[beyond] / 64, 1)[:, None]
        picture[beyond, :3] = _SLIGHT + severity * (_SEVERE - _SLIGHT)
        return picture

    def __str__(self) -> str:
        if self.bbox is None:
            return (
                f"no pixel differs by more than {self.tolerance} (largest error {self.max_error})"
            )
        left, top, right, bottom = self.bbox
        total = self._actual.shape[0] * self._actual.shape[1] * len(self.counts)
        summary = (
            f"{self.count:,} of {total:,} pixels ({100 * self.count / total:.3g}%) "
            f"differ{'s' * (self.count == 1)} by more than {self.tolerance}, "
            f"by up to {self.max_error}, within x {left}..{right - 1}, y {top}..{bottom - 1}"
        )
        if len(self.counts) == 1:
            return summary
        failed, worst = sum(map(bool, self.counts)), self.counts.index(max(self.counts))
        return f"{summary}, in {failed} of {len(self.counts)} frames; the worst is frame {worst}"

    def _repr_png_(self) -> bytes:
        """Expected, actual and their difference, side by side."""
        panels = [on_checkerboard(self._expected), on_checkerboard(self._actual), self.diff]
        gap = np.zeros((len(self.diff), 4, 4), np.uint8)
        return quick_png(np.hstack([panels[0], gap, panels[1], gap, panels[2]]))

    def _repr_html_(self) -> str:
        from base64 import b64encode

        picture = b64encode(self._repr_png_()).decode()
        return f'<p>Expected, actual, diff: {self}</p><img src="data:image/png;base64,{picture}">'


def compare(
    actual: FramesLike, expected: FramesLike, tolerance: int = 1, *, ignore: Any = None
) -> Comparison:
    """Compare every channel of every pixel of every frame. Colour under zero alpha does not count.

    Parameters
    ----------
    actual, expected : image, animated file or batch
        Of one size and number of frames. An RGB image counts as opaque.
    tolerance : int
        How many levels a channel may differ by.
    ignore : boolean array of shape (H, W), or a black and white image, optional
        True or white where pixels are left out.

    Examples
    --------
    >>> black = np.zeros((2, 3), np.uint8)
    >>> print(fx.compare(black + np.uint8([0, 1, 9]), black))
    2 of 6 pixels (33.3%) differ by more than 1, by up to 9, within x 2..2, y 0..1
    """
    tolerance = int(as_single(TOLERANCE, tolerance))
    first, second = Animation("actual", actual), Animation("expected", expected)
    if first.size != second.size:
        raise MismatchError(
            f"actual is {format_size(first.size)} but expected is {format_size(second.size)}"
        )
    mask = as_mask(ignore, first.first)
    worst, worst_count, largest = (first.first, second.first), 0, 0
    counts, boxes = [], []
    for one, other in _in_pairs(first, second):
        max_error, count, box = _core.compare(one, other, tolerance, mask, None)
        largest = max(largest, max_error)
        counts.append(count)
        if count:
            boxes.append(box)
        if count > worst_count:
            # The diff is drawn on demand, by when the caller may have reused its arrays.
            worst, worst_count = (one.copy(), other.copy()), count
    return Comparison(largest, tuple(counts), _around(boxes), tolerance, *worst, mask)


def _in_pairs(actual: Animation, expected: Animation) -> Iterator[tuple[Pixels, Pixels]]:
    pairs = zip_longest(actual, expected)
    for shared, (one, other) in enumerate(pairs):
        if one is None or other is None:
            longer = shared + 1 + sum(1 for _ in pairs)
            has, wanted = (shared, longer) if one is None else (longer, shared)
            raise MismatchError(
                f"actual has {has} frame{'s' * (has > 1)} but expected has {wanted}"
            )
        yield one, other


def _around(boxes: list[Box]) -> Box | None:
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def assert_close(
    actual: FramesLike,
    expected: FramesLike,
    tolerance: int = 1,
    *,
    max_pixels: int = 0,
    ignore: Any = None,
) -> None:
    """Raise an AssertionError if any frame has more than `max_pixels` beyond the tolerance."""
    __tracebackhide__ = True
    allowed = as_single(MAX_PIXELS, max_pixels)
    try:
        result = compare(actual, expected, tolerance, ignore=ignore)
    except MismatchError as error:
        raise AssertionError(str(error)) from None
    if max(result.counts) > allowed:
        raise AssertionError(str(result))


def as_mask(ignore: Any, frame: Pixels) -> Mask | None:
    if ignore is None:
        return None
    if isinstance(ignore, np.ndarray) and ignore.ndim == 2 and ignore.dtype.kind in "biu":
        mask = ignore != 0
    else:
        image = with_alpha(as_image("ignore", ignore))
        mask = (image[..., :3].max(axis=-1) > 127) & (image[..., 3] > 127)
    if mask.shape != frame.shape[:2]:
        raise ValueError(f"ignore must have the frame's shape {frame.shape[:2]}, not {mask.shape}")
    if mask.all():
        raise ValueError("ignore covers every pixel, so the comparison could never fail")
    return np.ascontiguousarray(mask)
