"""What an animation has to store of a frame, given the one before."""

from typing import NamedTuple

import numpy as np

from .. import _core
from .pixels import Pixels

_MOST_CHANGED = 0.5  # beyond this, leaving out the rest only adds noise


class Update(NamedTuple):
    """What to draw where, to turn one frame into the next."""

    origin: tuple[int, int]
    pixels: Pixels
    shows_through: bool
    """Whether they are laid over the last frame, rather than put in its place."""


def update_between(previous: Pixels | None, frame: Pixels | None, grid: int = 1) -> Update:
    """Its origin is a multiple of `grid`."""
    assert frame is not None
    if previous is None:
        return Update((0, 0), frame, False)
    (left, top, right, bottom), count, are_opaque = _core.find_changes(frame, previous)
    left, top = left - left % grid, top - top % grid
    box = np.s_[top : max(bottom, 1), left : max(right, 1)]  # no format has empty frames
    if not are_opaque or count > _MOST_CHANGED * frame[box][..., 0].size:
        return Update((left, top), frame[box], False)
    return Update((left, top), _core.keep_changes(frame[box], previous[box]), True)
