"""Laying rectangles out on a page, in shelves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .._image.pixels import Size

# How much wider than a square of the same area a page may be tried.
_STRETCHES = (1.0, 1.05, 1.1, 1.15, 1.2, 1.3, 1.4, 1.6, 2.0)


class Layout(NamedTuple):
    size: Size
    places: dict[int, tuple[int, int]]
    """The top left of each rectangle that is on the page, by its index."""


def pack(sizes: Sequence[Size], max_side: int) -> Layout:
    """The smallest page found that holds them all, or else a full one that holds some."""
    order = sorted(range(len(sizes)), key=lambda index: -sizes[index][1])
    square = math.sqrt(sum(width * height for width, height in sizes))
    widest = max(width for width, _ in sizes)
    widths = {min(max(math.ceil(square * each), widest), max_side) for each in _STRETCHES}
    layouts = [_shelve(sizes, order, width, max_side) for width in sorted({*widths, max_side})]
    complete = [each for each in layouts if len(each.places) == len(sizes)]
    if not complete:
        return layouts[-1]
    # A long, thin page wastes memory on a device that rounds sides up, so its sides count too.
    return min(complete, key=lambda each: math.prod(each.size) + max(each.size) ** 2 / 20)


def _shelve(sizes: Sequence[Size], order: list[int], width: int, height: int) -> Layout:
    """Tallest first, each goes on the first shelf that has room."""
    open_shelves: dict[int, int] = {}  # from a shelf's top to its first free column
    narrowest = min(across for across, _ in sizes)
    places = {}
    right = bottom = 0
    for index in order:
        across, down = sizes[index]
        top = next((top for top, free in open_shelves.items() if free + across <= width), None)
        if top is None:
            if bottom + down > height:
                continue
            top, bottom = bottom, bottom + down
        left = open_shelves.get(top, 0)
        places[index] = (left, top)
        right = max(right, left + across)
        open_shelves[top] = left + across
        if left + across + narrowest > width:
            del open_shelves[top]
    return Layout((right, bottom), places)
