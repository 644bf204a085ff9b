"""Pictures for notebooks, with transparency made visible."""

import io
from dataclasses import dataclass, field

from PIL import Image

from .._formats.clip import Clip
from .._image.animation import FramesLike
from .._image.apng import write_png
from .._image.checkerboard import on_checkerboard
from .._image.glance import still as still
from .._image.pixels import Pixels, Size, format_size, size_of
from .contact import grid, leading_axes

_LARGEST_BYTES = 64 * 2**20


def draft(frame: Pixels) -> bytes:
    """On the checkerboard as a JPEG, which is several times quicker than a PNG."""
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


def show(frames: FramesLike, fps: float = 30) -> Preview:
    """A frame or a looping animation, over a checkerboard, to leave at the end of a cell.

    Frames with two leading axes are shown as a `grid`. Elsewhere in a cell, pass the result to
    ``display``.
    """
    clip = Clip(grid(frames) if len(leading_axes(frames)) == 2 else frames, fps)
    file = _CappedFile()
    write_png(map(on_checkerboard, clip), clip.fps, file)
    return Preview(file.getvalue(), clip.size)
