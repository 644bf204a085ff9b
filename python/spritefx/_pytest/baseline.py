"""Reading and writing a baseline: an ordinary RGBA PNG, with text that names its renderer.

Its last chunk of text is a digest of its pixels and of all that comes before in the file. So a
frame that is exactly the same can pass without decoding it, and any edit or damage ends that.
"""

import io
from functools import cache
from pathlib import Path

from xxhash import xxh3_128

from .._core import BackendError
from .._image.decode import as_image
from .._image.pixels import Pixels, is_animated, size_of
from .._image.plain_png import read_plain_png
from .._image.png import chunk, header, small_png, text_chunk
from .._render.runtime import info

FORMAT_VERSION = "1"

_RENDERER_KEY = "spritefx.renderer"
_DIGEST_KEY = "spritefx.digest"
_END = chunk(b"IEND")
_ENDING_BYTES = len(text_chunk(_DIGEST_KEY, xxh3_128().hexdigest()) + _END)
_LFS_POINTER = b"version https://git-lfs"


class UnusableBaselineError(Exception):
    """`replaceable` is false if an update would throw away a baseline that may be good."""

    def __init__(self, message: str, *, replaceable: bool = True) -> None:
        super().__init__(message)
        self.replaceable = replaceable


@cache
def current_renderer() -> str:
    try:
        found = info()
    except BackendError:  # frames need not come from us
        return "no OpenGL"
    return f"{found.backend}, {found.renderer}, {found.gl_version}"


def read(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        raise UnusableBaselineError(
            "the baseline is missing. Create it with: pytest --snapshot-update"
        ) from None
    if data.startswith(_LFS_POINTER):
        raise UnusableBaselineError(
            "the baseline is a Git LFS pointer, not a picture. Fetch it with: git lfs pull",
            replaceable=False,
        )
    return data


def is_exactly(data: bytes, frame: Pixels) -> bool:
    """False also if the file cannot vouch for it. The frame is packed RGBA."""
    body = memoryview(data)[:-_ENDING_BYTES]
    return data.startswith(header(size_of(frame))) and data.endswith(_ending(body, frame))


def decode(data: bytes) -> Pixels:
    if (pixels := read_plain_png(data)) is not None:
        return pixels
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
            if is_animated(image):
                raise UnusableBaselineError(
                    "the baseline is an animation, but each frame has a file of its own. "
                    "Replace it with: pytest --snapshot-update"
                )
            return as_image("it", image)
    except (OSError, ValueError, Image.DecompressionBombError):
        raise UnusableBaselineError(
            "the baseline is corrupt: it is not a whole PNG file. "
            "Restore it, or replace it with: pytest --snapshot-update"
        ) from None


def renderer_of(data: bytes) -> str | None:
    """Of a file that decodes."""
    from PIL import Image

    with Image.open(io.BytesIO(data), formats=["PNG"]) as image:
        return image.info.get(_RENDERER_KEY)


def encode(frame: Pixels) -> bytes:
    png = small_png(frame, {"spritefx.format": FORMAT_VERSION, _RENDERER_KEY: current_renderer()})
    body = png.removesuffix(_END)
    return body + _ending(body, frame)


def _ending(body: bytes | memoryview, frame: Pixels) -> bytes:
    digest = xxh3_128(body)
    digest.update(frame.data)
    return text_chunk(_DIGEST_KEY, digest.hexdigest()) + _END
