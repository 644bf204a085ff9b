"""Lossless WebP, still or animated."""

from collections.abc import Iterable
from typing import BinaryIO

from PIL import Image

from .._image.pixels import Pixels, format_size
from .clip import Clip

_MAX_SIDE = 16383


class _Reel(Image.Image):
    """Looks like a file of many frames to Pillow, which then never holds more than one."""

    def __init__(self, frames: Iterable[Pixels], count: int) -> None:
        super().__init__()
        self.n_frames = count
        self._frames = iter(frames)
        self._index = -1
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame > self._index:  # Pillow also rewinds when it is done, which we need not
            current = Image.fromarray(next(self._frames))
            self.im, self._mode, self._size = current.im, current.mode, current.size
            self._index = frame

    def tell(self) -> int:
        return self._index


def write_webp(clip: Clip, file: BinaryIO) -> None:
    if max(clip.size) > _MAX_SIDE:
        raise ValueError(f"WebP stops at {_MAX_SIDE} pixels a side, not {format_size(clip.size)}")
    frames: Iterable[Pixels] = clip
    if (count := clip.count) is None:  # Pillow asks for the count first
        count = len(frames := list(clip))
    _Reel(frames, count).save(
        file,
        "WEBP",
        save_all=count > 1,
        lossless=True,
        quality=25,  # for lossless files this is effort: more takes far longer and saves little
        method=0 if count > 1 else 1,
        kmin=0,  # no key frames, each of which is encoded twice over
        kmax=0,
        duration=[clip.ticks(index, 1000) for index in range(count)],
        background=(0, 0, 0, 0),
    )
