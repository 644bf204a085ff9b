"""Reading the commonest kind of PNG, several times as fast as Pillow does."""

import struct
from collections.abc import Iterator

from isal import isal_zlib

from .. import _core
from .._base.limits import MAX_SIDE
from .pixels import Pixels
from .png import SIGNATURE

_CHANNELS = {2: 3, 6: 4}  # by colour type
_MOST_PIXELS = 2**26  # under Pillow's guard against bombs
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
    channels, inflater = _CHANNELS[kind], isal_zlib.decompressobj()
    size = height * (width * channels + 1)
    try:
        rows = inflater.decompress(
            b"".join(part for name, part in found if name == b"IDAT"), size + 1
        )
    except isal_zlib.error:  # type: ignore[misc]
        return None
    if len(rows) != size or not inflater.eof:
        return None
    pixels = _core.unfilter_rows(rows, width, channels)
    return None if pixels is None else pixels[:-1].reshape(height, width, channels)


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
