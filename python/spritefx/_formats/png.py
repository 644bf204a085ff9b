"""PNG and animated PNG.

Pillow compresses each frame. Its own animation writer keeps every frame in memory and uses one
core, so the chunks are strung together here.
"""

import struct
import zlib
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice, pairwise
from typing import BinaryIO

from .._image.pixels import Pixels
from .._image.png import quick_png
from .clip import Clip, bounding_box, changes, in_parallel

_SIGNATURE_SIZE = 8
_HEADER_SIZE = _SIGNATURE_SIZE + 25  # with the IHDR chunk
_LEAVE_IN_PLACE, _REPLACE_PIXELS = 0, 0  # so that nothing of an earlier frame shows through


def write_png(clip: Clip, file: BinaryIO) -> None:
    frames = iter(clip)
    opening = list(islice(frames, 2))
    if len(opening) == 1:
        file.write(quick_png(opening[0]))
        return

    def compress(pair: tuple[Pixels | None, Pixels | None]) -> tuple[tuple[int, ...], bytes]:
        previous, frame = pair
        assert frame is not None
        box = (0, 0, *clip.size) if previous is None else bounding_box(changes(frame, previous))
        left, top, right, bottom = box
        png = quick_png(frame[top:bottom, left:right])
        return (right - left, bottom - top, left, top), png

    delay = Fraction(1 / clip.fps).limit_denominator(int(min(65535, 65535 * clip.fps)))
    sequence = count = 0
    for place, png in in_parallel(compress, pairwise(chain([None], opening, frames))):
        if count == 0:
            file.write(png[:_HEADER_SIZE] + _animation_control(0))
        timing = (delay.numerator, delay.denominator, _LEAVE_IN_PLACE, _REPLACE_PIXELS)
        file.write(_chunk(b"fcTL", struct.pack(">5I2H2B", sequence, *place, *timing)))
        data = b"".join(_image_data(png))
        if count == 0:
            file.write(_chunk(b"IDAT", data))
        else:
            sequence += 1
            file.write(_chunk(b"fdAT", struct.pack(">I", sequence) + data))
        sequence += 1
        count += 1
    file.write(_chunk(b"IEND", b""))
    file.seek(_HEADER_SIZE)
    file.write(_animation_control(count))


def _animation_control(frame_count: int) -> bytes:
    return _chunk(b"acTL", struct.pack(">2I", frame_count, 0))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _image_data(png: bytes) -> Iterator[bytes]:
    offset = _SIGNATURE_SIZE
    while offset < len(png):
        length, kind = struct.unpack_from(">I4s", png, offset)
        if kind == b"IDAT":
            yield png[offset + 8 : offset + 8 + length]
        offset += length + 12
