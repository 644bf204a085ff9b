"""Pictures for notebooks, with transparency made visible."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from PIL import Image

from . import _core
from ._formats.clip import Clip
from ._formats.png import write_png
from ._images import ImageLike, Pixels, Size, format_size, size_of, to_png

_SQUARE = 8
_GREYS = np.array([(84, 84, 92, 255), (116, 116, 124, 255)], np.uint8)  # a pale glow shows on these
_LARGEST_BYTES = 64 * 2**20


@lru_cache(maxsize=1)
def _checkerboard(size: Size) -> Pixels:
    columns, rows = (np.arange(side) // _SQUARE for side in size)
    board: Pixels = _GREYS[(rows[:, None] + columns) % 2]
    return board


def on_checkerboard(frame: Pixels) -> Pixels:
    return _core.flatten(frame, _checkerboard(size_of(frame)))


def still(frame: Pixels) -> bytes:
    """A frame on the checkerboard, as a PNG."""
    return to_png(on_checkerboard(frame), compress_level=2)


def draft(frame: Pixels) -> bytes:
    """The same as a JPEG, which is several times quicker to make and to send."""
    file = io.BytesIO()
    picture = Image.frombuffer("RGBX", size_of(frame), on_checkerboard(frame), "raw", "RGBX", 0, 1)
    picture.save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


@dataclass(frozen=True)
class Preview:
    """A PNG, animated or not, that a notebook shows and keeps when it is saved."""

    png: bytes = field(repr=False)
    size: Size

    def _repr_png_(self) -> bytes:
        return self.png

    def __repr__(self) -> str:
        return f"<preview {format_size(self.size)}>"


class _CappedFile(io.BytesIO):
    def write(self, data: bytes, /) -> int:  # type: ignore[override]
        if self.tell() + len(data) > _LARGEST_BYTES:
            raise ValueError(
                f"frames take over {_LARGEST_BYTES >> 20} MiB, which is too much for a notebook: "
                "show fewer or smaller ones, or use fx.save"
            )
        return super().write(data)


def show(frames: ImageLike | Iterable[ImageLike], fps: float = 30) -> Preview:
    """A frame or a looping animation, over a checkerboard, to leave at the end of a cell.

    Elsewhere in a cell, pass the result to ``display``.
    """
    clip = Clip(frames, fps)
    file = _CappedFile()
    write_png(Clip(map(on_checkerboard, clip), fps), file, compress_level=3)
    return Preview(file.getvalue(), clip.size)
