"""H.264 video through PyAV, in the form that every player opens."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import BinaryIO

from .. import _core
from .._base.extras import require
from .clip import Clip

_BT709 = 1  # FFmpeg's number for that colour space, its primaries and its transfer curve


class _SecondReader(io.RawIOBase):
    """Reads a file that is being written, as FFmpeg does to move the index. It has no name."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with self._borrowed():
            self._file.seek(offset, whence)
        return self._position

    def read(self, size: int = -1) -> bytes:
        with self._borrowed():
            return self._file.read(size)

    @contextmanager
    def _borrowed(self) -> Iterator[None]:
        writers_position = self._file.tell()
        self._file.seek(self._position)
        yield
        self._position = self._file.tell()
        self._file.seek(writers_position)


def write_mp4(clip: Clip, file: BinaryIO) -> None:
    require("av", extra="video", purpose="Saving an MP4")
    import av
    from av.video.reformatter import ColorRange

    width, height = clip.size
    with av.open(
        file,
        "w",
        format="mp4",
        container_options={"movflags": "+faststart"},  # the index first, so that it plays at once
        io_open=lambda *_: _SecondReader(file),
    ) as container:
        stream = container.add_stream(
            "libx264",
            rate=Fraction(clip.fps).limit_denominator(1001),
            options={"crf": "18", "preset": "veryfast"},
        )
        codec = stream.codec_context
        codec.width, codec.height = width + width % 2, height + height % 2  # for 4:2:0 chroma
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        codec.thread_type = "AUTO"
        for frame in clip:
            picture = av.VideoFrame.from_numpy_buffer(_core.to_yuv(frame), format="yuv420p")
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
