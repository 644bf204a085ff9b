"""A sprite's triangles, as they are and flipped."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .._image.pixels import Size
from .._image.sheet_frame import Mesh

Meshes = NDArray[np.float64]
"""Of shape (4, N, 4): plain, flipped in x, flipped in y, and flipped in both."""

IDENTITY = np.array([1.0, 0, 0, 0, 1, 0])

_QUAD_CORNERS = 4


@lru_cache(maxsize=64)
def whole_meshes(size: Size, order: tuple[int, ...], *, bottom_row_first: bool = False) -> Meshes:
    """For a sprite that shows all of its texture, upright."""
    corners = np.array([(0, 0, 0, 1), (1, 0, 1, 1), (0, 1, 0, 0), (1, 1, 1, 0)], np.float64)
    if bottom_row_first:
        corners[:, 3] = corners[:, 1]
    return with_flips(corners * (*size, 1, 1), size, order)


def with_flips(mesh: Mesh, size: Size, order: tuple[int, ...]) -> Meshes:
    """`order` makes triangles of a quad.

    As in the engine, a flip mirrors the picture within the sprite's box, and leaves the triangles
    facing as they did.
    """
    variants = []
    for flips in range(4):
        flipped = np.array([flips & 1, flips >> 1], bool)
        mirrored = mesh.copy()
        mirrored[:, :2] = np.where(flipped, size - mesh[:, :2], mesh[:, :2])
        if len(mesh) == _QUAD_CORNERS:
            variants.append(mirrored[np.bitwise_xor(order, flips)])
        else:
            variants.append(mirrored[::-1] if flipped.sum() == 1 else mirrored)
    return np.array(variants)
