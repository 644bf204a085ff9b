"""Encoding a PNG."""

import io
from collections.abc import Mapping

from PIL import Image, PngImagePlugin

from .pixels import Pixels


def quick_png(pixels: Pixels) -> bytes:
    """For a picture that somebody is waiting for."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()


def small_png(pixels: Pixels, text: Mapping[str, str] | None = None) -> bytes:
    """For a picture that is kept in a repository, or shipped."""
    file, info = io.BytesIO(), PngImagePlugin.PngInfo()
    for key, value in (text or {}).items():
        info.add_text(key, value)
    Image.fromarray(pixels).save(file, "PNG", pnginfo=info)
    return file.getvalue()
