"""Lossless WebP, still or animated.

Pillow compresses each frame. Its own animation writer merges frames that are alike, keeps the whole
file in memory and uses one core, so the chunks are strung together here.
"""

import io
import struct
from itertools import chain, islice, pairwise
from typing import BinaryIO

from PIL import Image

from .._base.parallel import in_parallel
from .._image.pixels import Pixels, format_size
from .._image.update import update_between
from .clip import Clip

_MAX_SIDE = 16383
_MAX_FILE_BYTES = 2**32 - 2
_RIFF_HEADER_BYTES = 12
_ANIMATED_WITH_ALPHA = 0x12
_BLEND, _REPLACE_PIXELS = 0, 2


def write_webp(clip: Clip, file: BinaryIO) -> None:
    if max(clip.size) > _MAX_SIDE:
        raise ValueError(f"WebP stops at {_MAX_SIDE} pixels a side, not {format_size(clip.size)}")
    frames = iter(clip)
    opening = list(islice(frames, 2))
    if len(opening) == 1:
        file.write(_compress(opening[0], method=1))
        return

    def frame_chunk(step: tuple[int, tuple[Pixels | None, Pixels | None]]) -> bytes:
        number, (previous, frame) = step
        (left, top), part, shows_through = update_between(previous, frame, grid=2)
        header = _triples(left // 2, top // 2, part.shape[1] - 1, part.shape[0] - 1)
        timing = _triples(clip.ticks(number, 1000)) + bytes(
            [_BLEND if shows_through else _REPLACE_PIXELS]
        )
        return _chunk(b"ANMF", header + timing + _compress(part, method=0)[_RIFF_HEADER_BYTES:])

    canvas = _triples(clip.size[0] - 1, clip.size[1] - 1)
    file.write(b"RIFF\0\0\0\0WEBP")
    file.write(_chunk(b"VP8X", struct.pack("<I", _ANIMATED_WITH_ALPHA) + canvas))
    file.write(_chunk(b"ANIM", bytes(6)))  # a transparent background, and an endless loop
    for chunk in in_parallel(frame_chunk, enumerate(pairwise(chain([None], opening, frames)))):
        if file.tell() + len(chunk) > _MAX_FILE_BYTES:
            raise ValueError("a WebP file stops at 4 GiB: save fewer frames, or use .mp4")
        file.write(chunk)
    size = file.tell()
    file.seek(4)
    file.write(struct.pack("<I", size - 8))


def _compress(pixels: Pixels, method: int) -> bytes:
    file = io.BytesIO()
    # For lossless files quality is effort: more takes far longer and saves little.
    Image.fromarray(pixels).save(file, "WEBP", lossless=True, quality=25, method=method)
    return file.getvalue()


def _triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
