"""Finding the disc in a picture of a moon, and giving its halo room."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from .. import _core
from .._image.pixels import check_size, with_alpha
from .._image.stack import Stack
from .moon_texture import DISC_SHARE
from .shaded import Art

HALO = 1.25
"""Its radius over the disc's."""

_CENTRED = 0.75  # in pixels


class Disc(NamedTuple):
    x: float
    y: float
    radius: float


def find_disc(art: Art) -> Disc | None:
    if not isinstance(art.source, Stack) or not (found := _core.find_disc(art.source.images[0])):
        return None
    x, y, radius, from_alpha = found
    if not from_alpha:  # its outermost pixels are mixed with the surround, and would be a dark seam
        radius -= 0.5 + radius / 200
    # Art that was painted for the usual radius, with a soft rim, keeps it.
    usual = DISC_SHARE * min(art.size)
    return Disc(x, y, usual if -0.015 * usual - 0.75 < radius - usual < 0.5 else round(radius, 2))


def about_disc(art: Art, disc: Disc, halo: float) -> Art:
    """Cropped or padded to a square that just holds the halo, unless it is centred and has room."""
    width, height = art.size
    smallest = max(1, math.ceil(2 * halo - 0.5))  # its last quarter of a pixel is too faint to see
    is_centred = max(abs(disc.x - width / 2), abs(disc.y - height / 2)) <= _CENTRED
    if is_centred and smallest <= min(art.size):
        return art

    def miss(side: int) -> float:
        return math.hypot(*(math.remainder(each - side / 2, 1) for each in disc[:2]))

    side = min(smallest, smallest + 1, key=miss)
    check_size("the moon with its halo", (side, side))
    left, top = (round(each - side / 2) for each in disc[:2])
    assert isinstance(art.source, Stack)
    kept = art.source.images[
        :, max(top, 0) : max(top + side, 0), max(left, 0) : max(left + side, 0)
    ]
    corners = with_alpha(art.source.images[0, [0, 0, -1, -1], [0, -1, 0, -1]])
    images = np.full((1, side, side, 4), np.sort(corners, axis=0)[1])  # more of the surround
    images[:, max(-top, 0) :, max(-left, 0) :][:, : kept.shape[1], : kept.shape[2]] = with_alpha(
        kept
    )
    return Art(replace(art.source, images=images, uploads={}), (side, side))
