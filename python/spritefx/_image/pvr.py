"""Uncompressed PVR textures of version 2 or 3: bare, behind gzip, or in Cocos's CCZ wrapper."""

import struct
import zlib
from typing import BinaryIO, NamedTuple

import numpy as np

from .pixels import Pixels, Size, check_size

SUFFIXES = (".pvr", ".ccz", ".gz")

_HEADER_BYTES = 52
_CCZ_HEADER_BYTES = 16
_PREMULTIPLIED_FLAG = 0x02
_LARGEST_METADATA = 2**20
_ADVICE = "publish it as a PNG, or as a PVR in RGBA8888 or RGBA4444"


class _Layout(NamedTuple):
    """Channels of 8 bits lie in this order. Narrower ones fill a word from its top bit down."""

    channels: str
    bits: tuple[int, ...]


_VERSION_2_LAYOUTS = {
    0x10: _Layout("rgba", (4, 4, 4, 4)),
    0x11: _Layout("rgba", (5, 5, 5, 1)),
    0x12: _Layout("rgba", (8, 8, 8, 8)),
    0x13: _Layout("rgb", (5, 6, 5)),
    0x15: _Layout("rgb", (8, 8, 8)),
    0x16: _Layout("l", (8,)),
    0x17: _Layout("la", (8, 8)),
    0x1A: _Layout("bgra", (8, 8, 8, 8)),
    0x1B: _Layout("a", (8,)),
}
_VERSION_2_COMPRESSIONS = {0x0C: "PVRTC", 0x0D: "PVRTC", 0x18: "PVRTC", 0x19: "PVRTC", 0x36: "ETC1"}
_VERSION_3_COMPRESSIONS = {
    **dict.fromkeys(range(6), "PVRTC"),
    6: "ETC1",
    **dict.fromkeys(range(7, 12), "DXT"),
    **dict.fromkeys(range(22, 27), "ETC2"),
    **dict.fromkeys(range(27, 51), "ASTC"),
}


class _Header(NamedTuple):
    size: Size
    layout: _Layout
    premultiplied: bool = False
    metadata_bytes: int = 0


def read_pvr(name: str, file: BinaryIO) -> tuple[Pixels, bool]:
    """The pixels as they are stored, and whether the file says that they are premultiplied.

    Raises an OSError for what it cannot read, as Pillow does.
    """
    stream = _Unwrapped(file)
    header = _header(stream.read(_HEADER_BYTES))
    check_size(name, header.size)
    stream.read(header.metadata_bytes)
    width, height = header.size
    data = stream.read(width * height * sum(header.layout.bits) // 8)
    return _expand(data, header.layout).reshape(height, width, 4), header.premultiplied


class _Unwrapped:
    """Inflates only as much as is asked for, however much the file would give."""

    def __init__(self, file: BinaryIO) -> None:
        self._pending = data = file.read()
        self._inflater = None
        if data.startswith(b"CCZp"):
            raise OSError("it is encrypted (CCZp); publish it without content protection")
        if data.startswith((b"CCZ!", b"\x1f\x8b")):
            self._pending = data[_CCZ_HEADER_BYTES:] if data.startswith(b"CCZ!") else data
            self._inflater = zlib.decompressobj(32 + zlib.MAX_WBITS)  # 32: zlib or gzip

    def read(self, count: int) -> bytes:
        if self._inflater and count:
            try:
                data = self._inflater.decompress(self._pending, count)
            except zlib.error as error:
                raise OSError(f"its compression is damaged ({error})") from None
            self._pending = self._inflater.unconsumed_tail
        else:
            data, self._pending = self._pending[:count], self._pending[count:]
        if len(data) < count:
            raise OSError("it is cut short")
        return data


def _header(data: bytes) -> _Header:
    if data[44:48] == b"PVR!":
        height, width, _, flags = struct.unpack_from("<4I", data, 4)
        if (code := flags & 0xFF) not in _VERSION_2_LAYOUTS:
            raise _unsupported(_VERSION_2_COMPRESSIONS.get(code), code)
        return _Header((width, height), _VERSION_2_LAYOUTS[code])
    if not data.startswith(b"PVR\3"):
        raise OSError("it holds no PVR texture of version 2 or 3")
    flags, code, _, _, height, width, *_, metadata_bytes = struct.unpack_from("<IQ9I", data, 4)
    layout = _Layout(data[8:12].rstrip(b"\0").decode("latin-1"), tuple(data[12:16].rstrip(b"\0")))
    if layout not in _VERSION_2_LAYOUTS.values():
        raise _unsupported(_VERSION_3_COMPRESSIONS.get(code), code)
    if metadata_bytes > _LARGEST_METADATA:
        raise OSError("its header is damaged")
    return _Header((width, height), layout, bool(flags & _PREMULTIPLIED_FLAG), metadata_bytes)


def _unsupported(compression: str | None, code: int) -> OSError:
    if compression:
        return OSError(f"it is GPU-compressed ({compression}); {_ADVICE}")
    return OSError(f"its pixel format {code:#x} is not supported; {_ADVICE}")


def _expand(data: bytes, layout: _Layout) -> Pixels:
    if set(layout.bits) == {8}:
        planes = list(np.frombuffer(data, np.uint8).reshape(-1, len(layout.bits)).T)
    else:
        words, shift, planes = np.frombuffer(data, "<u2"), 16, []
        for bits in layout.bits:
            shift -= bits
            largest = 2**bits - 1
            planes.append(((words >> shift & largest) * 255 + largest // 2) // largest)
    pixels = np.full((len(planes[0]), 4), (0, 0, 0, 255), np.uint8)
    for channel, plane in zip(layout.channels, planes, strict=True):
        places = [0, 1, 2] if channel == "l" else ["rgba".index(channel)]
        pixels[:, places] = plane[:, None]
    return pixels
