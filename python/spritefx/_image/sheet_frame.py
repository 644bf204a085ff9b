"""One frame of a sprite sheet: where it lies in its atlas, and the picture that it holds."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .pixels import Pixels, Size, size_of, with_alpha

Mesh = NDArray[np.float64]
"""Of shape (N, 4): x and y in the sprite's pixels (y up), then u and v.

Four vertices are a quad: bottom left, bottom right, top left, top right. Any other number are
triangles.
"""


@dataclass(frozen=True, eq=False)
class SheetFrame:
    """One frame of a `Sheet`, for use as an effect's texture."""

    name: str
    atlas: Pixels = field(repr=False)
    rect: tuple[int, int, int, int]
    """Left and top in the atlas, then the trimmed width and height before any rotation."""
    rotated: bool
    offset: tuple[float, float]
    """Of the trimmed frame's middle from the untrimmed one's, y up."""
    size: Size
    """Before trimming."""
    premultiplied: bool = False
    """Whether the atlas is."""
    triangles: Mesh | None = field(default=None, repr=False)
    """Those of a polygon frame, whose neighbours may reach into its rectangle."""

    @property
    def extent(self) -> Size:
        """The width and height that it takes up in the atlas."""
        _, _, width, height = self.rect
        return (height, width) if self.rotated else (width, height)

    def mesh(self) -> Mesh:
        """The vertices that the engine draws."""
        if self.triangles is not None:
            return self.triangles
        x, y, _, _ = self.rect
        across, down = self.extent
        width, height = size_of(self.atlas)
        u0, u1, v0, v1 = x / width, (x + across) / width, y / height, (y + down) / height
        if self.rotated:
            uvs = ((u0, v0), (u0, v1), (u1, v0), (u1, v1))
        else:
            uvs = ((u0, v1), (u1, v1), (u0, v0), (u1, v0))
        left, bottom = self._lower_left
        right, top = left + self.rect[2], bottom + self.rect[3]
        return np.hstack([((left, bottom), (right, bottom), (left, top), (right, top)), uvs])

    def image(self) -> Pixels:
        """The frame as it was before packing: upright, straight, and with its margin restored."""
        x, y, _, height = self.rect
        across, down = self.extent
        packed = with_alpha(self.atlas[y : y + down, x : x + across])
        left, bottom = self._lower_left
        left, top = round(left), round(self.size[1] - bottom - height)
        # Hand-edited offsets can push a frame past its source size.
        rows = slice(max(0, -top), max(0, self.size[1] - top))
        columns = slice(max(0, -left), max(0, self.size[0] - left))
        part = (np.rot90(packed) if self.rotated else packed)[rows, columns]
        image = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        image[max(0, top) :, max(0, left) :][: part.shape[0], : part.shape[1]] = part
        if self.triangles is not None:
            image[~_covered(self.triangles, self.size)[::-1]] = 0
        return _core.straighten(image) if self.premultiplied else image

    def _repr_png_(self) -> bytes:
        from .glance import still

        return still(self.image())

    @property
    def _lower_left(self) -> tuple[float, float]:
        return (
            self.offset[0] + (self.size[0] - self.rect[2]) / 2,
            self.offset[1] + (self.size[1] - self.rect[3]) / 2,
        )


def _covered(triangles: Mesh, size: Size) -> NDArray[np.bool_]:
    """Which pixels have their centre in a triangle, bottom row first."""
    covered = np.zeros(size[::-1], bool)
    for corners in triangles[:, :2].reshape(-1, 3, 2):
        left, bottom = np.floor(corners.min(axis=0)).clip(0, size).astype(int)
        right, top = np.ceil(corners.max(axis=0)).clip(0, size).astype(int)
        x, y = np.arange(left, right) + 0.5, np.arange(bottom, top)[:, None] + 0.5
        edges = np.roll(corners, -1, axis=0) - corners
        turn = np.sign(edges[0, 0] * edges[1, 1] - edges[0, 1] * edges[1, 0])
        inside = np.full((top - bottom, right - left), turn != 0)
        for (start_x, start_y), (dx, dy) in zip(corners, edges * turn, strict=True):
            side = dx * (y - start_y) - dy * (x - start_x)
            # As in a rasteriser, a centre on an edge belongs to only one of its two sides.
            inside &= side >= 0 if dy < 0 or (dy == 0 and dx < 0) else side > 0
        covered[bottom:top, left:right] |= inside
    return covered
