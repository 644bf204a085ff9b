"""Encoding a PNG, always as RGBA. A large picture is compressed in strips, on every core."""

import math
import struct
from collections.abc import Mapping

from zlib_ng import zlib_ng

from .. import _core
from .._base.parallel import all_at_once
from .pixels import Pixels, Size, size_of
from .png_recipe import Recipe, quick_recipe, small_recipe

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_ZLIB_HEADER = b"\x78\x9c"
_WINDOW_BYTES = 2**15
_STRIP_BYTES = 2**19  # so that a strip stays in the cache
_WORTH_A_THREAD_NS = 4e5
_ADLER_BASE = 65521


def quick_png(pixels: Pixels) -> bytes:
    """For a picture that somebody is waiting for."""
    return b"".join(png_parts(pixels, quick_recipe(pixels, in_strips=pixels.size > _STRIP_BYTES)))


def small_png(pixels: Pixels, text: Mapping[str, str] | None = None) -> bytes:
    """For a picture that is kept in a repository, or shipped."""
    head, *rest = png_parts(pixels, small_recipe(pixels))
    return b"".join([head, *(text_chunk(*each) for each in (text or {}).items()), *rest])


def png_parts(pixels: Pixels, recipe: Recipe) -> list[bytes]:
    """The header first."""
    stream = deflated(pixels, recipe, on_every_core=True)
    return [header(size_of(pixels)), *chunk_parts(b"IDAT", stream), chunk(b"IEND")]


def header(size: Size) -> bytes:
    return SIGNATURE + chunk(b"IHDR", struct.pack(">2I5B", *size, 8, 6, 0, 0, 0))


def text_chunk(key: str, value: str) -> bytes:
    return chunk(b"tEXt", f"{key}\0{value}".encode("latin-1", "replace"))


def chunk(kind: bytes, data: bytes = b"") -> bytes:
    return b"".join(chunk_parts(kind, [data]))


def chunk_parts(kind: bytes, parts: list[bytes]) -> list[bytes]:
    crc = zlib_ng.crc32(kind)
    for part in parts:
        crc = zlib_ng.crc32(part, crc)
    return [sum(map(len, parts)).to_bytes(4) + kind, *parts, crc.to_bytes(4)]


def deflated(pixels: Pixels, recipe: Recipe, *, on_every_core: bool) -> list[bytes]:
    """The zlib stream of a picture, in parts. Its bytes do not depend on the number of cores."""
    height, row_bytes = len(pixels), 4 * pixels.shape[1] + 1
    is_long = recipe.cost * height * row_bytes > _WORTH_A_THREAD_NS
    strips = math.ceil(height * row_bytes / _STRIP_BYTES)
    strips += is_long and strips % 2
    rows = math.ceil(height / strips) if recipe.takes_strips else height

    def compress(top: int) -> tuple[bytes, int, int]:
        bottom = min(top + rows, height)
        known = {}
        if recipe.looks_back and top:
            first = max(0, top - math.ceil(_WINDOW_BYTES / row_bytes))
            known["zdict"] = _core.filter_rows(pixels, recipe.filter, first, top, 1)
        compressor = recipe.make_compressor(**known)
        data = _core.filter_rows(pixels, recipe.filter, top, bottom, 1)
        ending = zlib_ng.Z_FINISH if bottom == height else zlib_ng.Z_SYNC_FLUSH
        return (
            compressor.compress(data) + compressor.flush(ending),
            zlib_ng.adler32(data),
            len(data),
        )

    tops = range(0, height, rows)
    parts, low, high = [_ZLIB_HEADER], 1, 0
    for part, adler, length in (all_at_once if on_every_core and is_long else map)(compress, tops):
        parts.append(part)
        high = (high + (adler >> 16) + length * (low - 1)) % _ADLER_BASE
        low = (low + (adler & 0xFFFF) - 1) % _ADLER_BASE
    return [*parts, (high << 16 | low).to_bytes(4)]
