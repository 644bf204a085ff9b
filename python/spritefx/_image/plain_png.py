"""Reading the commonest kind of PNG, several times as fast as Pillow does."""

import math
import struct
from collections.abc import Iterator

import numpy as np
from isal import igzip_lib, isal_zlib

from .. import _core
from .._base.limits import MAX_SIDE
from .pixels import Pixels
from .png import SIGNATURE

_CHANNELS = {2: 3, 6: 4}  # by colour type
_MOST_PIXELS = 2**26  # under Pillow's guard against bombs
_STRIP_BYTES = 2**18
_BAND = 16  # the rows that csrc/pixels/png_unfilter.c takes together
_HARMLESS = {b"IHDR", b"IDAT", b"IEND", b"pHYs", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"sBIT"}
_HARMLESS |= {b"bKGD", b"tIME", b"tEXt", b"iTXt"}


def read_plain_png(data: bytes) -> Pixels | None:
    """None unless it is a sound, still, upright picture of 8-bit RGB or RGBA, not interlaced."""
    if not data.startswith(SIGNATURE + b"\0\0\0\x0dIHDR") or len(data) < 33:
        return None
    width, height, depth, kind, *methods = struct.unpack_from(">2I5B", data, 16)
    fits = 0 < width * height <= _MOST_PIXELS and max(width, height) <= MAX_SIDE
    if not fits or depth != 8 or kind not in _CHANNELS or any(methods):
        return None
    found = list(_chunks(data))
    if not found or found[-1][0] != b"IEND" or not all(_is_harmless(*each) for each in found):
        return None
    pixels = np.empty((height, width, _CHANNELS[kind]), np.uint8)
    try:
        is_sound = _fill(pixels, b"".join(part for name, part in found if name == b"IDAT"))
    except (igzip_lib.IsalError, EOFError):  # type: ignore[misc]
        return None
    return pixels if is_sound else None


def _fill(pixels: Pixels, stream: bytes) -> bool:
    """Whether the stream holds just that picture. A strip at a time stays in the cache."""
    height, row_bytes = len(pixels), pixels[0].size + 1
    rows = _BAND * math.ceil(_STRIP_BYTES / (_BAND * row_bytes))
    inflater = igzip_lib.IgzipDecompressor(igzip_lib.DECOMP_ZLIB)
    for top in range(0, height, rows):
        bottom = min(top + rows, height)
        strip = inflater.decompress(b"" if top else stream, (bottom - top) * row_bytes)
        if not _core.unfilter_rows(strip, pixels, top, bottom):
            return False
    if not inflater.eof and inflater.decompress(b"", 1):
        return False
    return inflater.eof


def _chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Up to the first that is damaged."""
    start, view = len(SIGNATURE), memoryview(data)
    while start + 12 <= len(data):
        end = start + 8 + int.from_bytes(view[start : start + 4])
        if isal_zlib.crc32(view[start + 4 : end]).to_bytes(4) != view[end : end + 4]:
            return
        yield data[start + 4 : start + 8], view[start + 8 : end]
        start = end + 4


def _is_harmless(name: bytes, content: memoryview) -> bool:
    """Text may say that the picture is to be turned."""
    text = bytes(content) if name in (b"tEXt", b"iTXt") else b""
    return name in _HARMLESS and b"exif" not in text[:80] and b"Orientation" not in text
