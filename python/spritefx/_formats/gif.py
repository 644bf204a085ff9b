"""GIF, written a frame at a time, each with its own palette.

A GIF pixel is opaque or invisible, so alpha is dithered. A threshold would make a translucent gas
vanish or turn solid, and a matte would put a dark rim around a glow.
"""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from .. import _core
from .._base.parallel import in_parallel
from .._image.pixels import Pixels, Size
from .clip import Clip, bounding_box, changes

_FASTEST_FPS = 50  # viewers slow anything faster down to 10
_INVISIBLE = 255
_LEAVE_IN_PLACE, _CLEAR_AFTERWARDS = 1, 2


class _Step(NamedTuple):
    number: int
    frame: Pixels
    drawn: NDArray[np.bool_]
    """The visible pixels that are not on the screen already."""
    to_clear: NDArray[np.bool_] | None
    """All the visible pixels, if they must be gone before the next frame."""


def write_gif(clip: Clip, file: BinaryIO) -> None:
    if clip.fps > _FASTEST_FPS:
        raise ValueError(
            f"fps must be at most {_FASTEST_FPS} for a GIF, not {clip.fps:g}; try .webp"
        )

    def compress(step: _Step) -> list[bytes]:
        return _compress(step, 10 * clip.ticks(step.number, 100), is_animated=clip.count != 1)

    header, _ = GifImagePlugin.getheader(
        Image.new("P", clip.size), info={"loop": 0, "transparency": _INVISIBLE}
    )
    file.writelines(header)
    for blocks in in_parallel(compress, _steps(clip)):
        file.writelines(blocks)
    file.write(b";")


def _steps(clip: Clip) -> Iterator[_Step]:
    """A frame is cleared away only if the next has holes that it would show through."""
    thresholds = _bayer(clip.size)
    frames = ((frame, frame[..., 3] > thresholds) for frame in clip)
    first = next(frames)
    (frame, visible), drawn = first, first[1]
    for number, (following, next_visible) in enumerate(chain(frames, [first])):
        clear = bool((visible & ~next_visible).any())
        yield _Step(number, frame, drawn, visible if clear else None)
        drawn = next_visible if clear else next_visible & (changes(following, frame) | ~visible)
        frame, visible = following, next_visible


def _bayer(size: Size) -> Pixels:
    """Thresholds for an ordered dither, which stays still from frame to frame."""
    tile = np.zeros((1, 1), int)
    for _ in range(3):
        tile = np.block([[4 * tile, 4 * tile + 2], [4 * tile + 3, 4 * tile + 1]])
    columns, rows = (np.arange(side) % len(tile) for side in size)
    thresholds: Pixels = (4 * tile + 2).astype(np.uint8)[np.ix_(rows, columns)]
    return thresholds


def _compress(step: _Step, milliseconds: int, is_animated: bool) -> list[bytes]:
    left, top, right, bottom = bounding_box(step.drawn if step.to_clear is None else step.to_clear)
    if step.number == 0:  # some viewers take the first frame's box for the canvas
        left, top, (bottom, right) = 0, 0, step.drawn.shape
    drawn = np.ascontiguousarray(step.drawn[top:bottom, left:right])
    part = np.ascontiguousarray(step.frame[top:bottom, left:right])
    # Some readers take whether an animation has alpha at all from its first frame.
    needs_invisible = is_animated or not drawn.all()
    indexes, colors = _core.quantize(part, drawn, _INVISIBLE if needs_invisible else 256)
    indexed = Image.fromarray(indexes)
    indexed.putpalette(colors)
    return GifImagePlugin.getdata(
        indexed,
        (left, top),
        duration=milliseconds,
        disposal=_LEAVE_IN_PLACE if step.to_clear is None else _CLEAR_AFTERWARDS,
        include_color_table=True,
        **({"transparency": _INVISIBLE} if needs_invisible else {}),
    )
