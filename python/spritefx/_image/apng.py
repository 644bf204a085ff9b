"""Encoding an animated PNG."""

import struct
from collections.abc import Iterable
from itertools import chain, islice, pairwise
from typing import BinaryIO

from .._base.parallel import in_parallel
from .pixels import Pixels, size_of
from .png import chunk, chunk_parts, deflated, header, quick_png
from .png_recipe import quick_recipe
from .update import update_between

_LEAVE_IN_PLACE = 0


def write_png(pictures: Iterable[Pixels], fps: float, file: BinaryIO) -> None:
    """The pictures are of one size, and will not change. Just one makes a plain PNG."""
    frames = iter(pictures)
    opening = list(islice(frames, 2))
    if len(opening) == 1:
        file.write(quick_png(opening[0]))
        return
    from fractions import Fraction  # slow to import

    delay = Fraction(1 / fps).limit_denominator(int(min(65535, 65535 * fps)))

    def frame_chunks(step: tuple[int, tuple[Pixels | None, Pixels | None]]) -> list[bytes]:
        number, (previous, frame) = step
        origin, part, shows_through = update_between(previous, frame)
        timing = (delay.numerator, delay.denominator, _LEAVE_IN_PLACE, shows_through)
        control = struct.pack(">5I2H2B", max(2 * number - 1, 0), *size_of(part), *origin, *timing)
        stream = deflated(part, quick_recipe(part, in_strips=False), on_every_core=False)
        if number == 0:
            return [chunk(b"fcTL", control), *chunk_parts(b"IDAT", stream)]
        return [chunk(b"fcTL", control), *chunk_parts(b"fdAT", [(2 * number).to_bytes(4), *stream])]

    start = file.write(header(size_of(opening[0])))
    file.write(_animation_control(0))
    count = 0
    for parts in in_parallel(frame_chunks, enumerate(pairwise(chain([None], opening, frames)))):
        file.writelines(parts)
        count += 1
    file.write(chunk(b"IEND"))
    file.seek(start)
    file.write(_animation_control(count))


def _animation_control(frame_count: int) -> bytes:
    return chunk(b"acTL", struct.pack(">2I", frame_count, 0))
