"""GIF, written a frame at a time, each with its own palette.

A GIF pixel is opaque or invisible. Only alpha 0 becomes invisible: anything else is laid over
black, since a threshold would make a translucent gas vanish or turn solid.
"""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from PIL import GifImagePlugin, Image

from .._images import Pixels
from .clip import Clip, bounding_box, changes, in_parallel, over_black

_FASTEST_FPS = 50  # viewers slow anything faster down to 10
_INVISIBLE = 255
_LEAVE_IN_PLACE, _CLEAR_AFTERWARDS = 1, 2


class _Step(NamedTuple):
    number: int
    frame: Pixels
    showing: Pixels | None
    """The frame before, if it is still on the screen."""
    clear_afterwards: bool


def write_gif(clip: Clip, file: BinaryIO) -> None:
    if clip.fps > _FASTEST_FPS:
        raise ValueError(
            f"fps must be at most {_FASTEST_FPS} for a GIF, not {clip.fps:g}; try .webp"
        )

    def compress(step: _Step) -> list[bytes]:
        return _compress(step, milliseconds=10 * clip.ticks(step.number, 100))

    header, _ = GifImagePlugin.getheader(
        Image.new("P", clip.size), info={"loop": 0, "transparency": _INVISIBLE}
    )
    file.writelines(header)
    for blocks in in_parallel(compress, _steps(clip)):
        file.writelines(blocks)
    file.write(b";")


def _steps(clip: Clip) -> Iterator[_Step]:
    """A frame is cleared away only if the next has holes that it would show through."""
    frames = iter(clip)
    frame, showing, number = next(frames), None, 0
    while True:
        following = next(frames, None)
        after = clip.first if following is None else following
        clear = bool(((after[..., 3] == 0) & (frame[..., 3] != 0)).any())
        yield _Step(number, frame, showing, clear)
        if following is None:
            return
        frame, showing, number = following, None if clear else frame, number + 1


def _compress(step: _Step, milliseconds: int) -> list[bytes]:
    visible = step.frame[..., 3] != 0
    drawn = visible if step.showing is None else visible & changes(step.frame, step.showing)
    left, top, right, bottom = bounding_box(visible if step.clear_afterwards else drawn)
    if step.number == 0:  # some viewers take the first frame's box for the canvas
        left, top, (bottom, right) = 0, 0, visible.shape
    part = Image.fromarray(over_black(step.frame[top:bottom, left:right])).convert("RGB")
    indexed = part.quantize(_INVISIBLE, Image.Quantize.FASTOCTREE)
    palette = indexed.getpalette() or []
    indexed.putpalette(palette[: 3 * _INVISIBLE] + [0] * (768 - len(palette[: 3 * _INVISIBLE])))
    indexed.paste(_INVISIBLE, mask=Image.fromarray(~drawn[top:bottom, left:right]))
    return GifImagePlugin.getdata(
        indexed,
        (left, top),
        duration=milliseconds,
        disposal=_CLEAR_AFTERWARDS if step.clear_afterwards else _LEAVE_IN_PLACE,
        transparency=_INVISIBLE,
        include_color_table=True,
    )
