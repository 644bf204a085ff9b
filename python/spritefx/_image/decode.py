"""Reading images: files, Pillow images and arrays all become uint8 RGB or RGBA."""

import errno
import os
import reprlib
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .arrays import SHAPES, from_array
from .frames import Frames
from .pixels import FilePath, Pixels, is_pillow_image, with_alpha
from .sheet_frame import SheetFrame

if TYPE_CHECKING:
    from PIL.Image import Image

_DAMAGE = (OSError, SyntaxError, EOFError, IndexError, struct.error)


def as_image(name: str, value: object) -> Pixels:
    """One image, of shape (H, W, 3 or 4). It may share memory with `value`."""
    pixels = as_images(name, value)
    if pixels.ndim != 3:
        raise ValueError(f"{name} must be one image of shape {SHAPES}, not {pixels.shape}")
    return pixels


def as_images(name: str, value: object) -> Pixels:
    """An image or a stack, of shape (..., H, W, 3 or 4). It may share memory with `value`."""
    if isinstance(value, np.ndarray):
        return from_array(name, np.asarray(value))
    if isinstance(value, str | os.PathLike) or is_pillow_image(value):
        pixels, premultiplied = as_stored(name, value)
        return _core.straighten(pixels) if premultiplied else pixels
    if isinstance(value, SheetFrame):
        return value.image()
    if isinstance(value, Frames):
        return np.asarray(value)
    if isinstance(value, Sequence) and value and not isinstance(value, bytes):
        images = [as_images(name, item) for item in value]
        if len(shapes := {image.shape[:-1] for image in images}) > 1:
            raise ValueError(f"the images of {name} must be one size, not {sorted(shapes)}")
        return np.stack([with_alpha(image) for image in images])
    raise TypeError(f"{name} must be a path, a Pillow image or an array, not {reprlib.repr(value)}")


def every_frame(name: str, source: "FilePath | Image") -> Iterator[Pixels]:
    """The frames of an animated file or Pillow image, or the one picture of any other."""
    for pixels, premultiplied in _read(name, source, every=True):
        yield _core.straighten(pixels) if premultiplied else pixels


def as_stored(name: str, source: "FilePath | Image") -> tuple[Pixels, bool]:
    """A file's pixels, and whether it says that they are premultiplied. Only a PVR can."""
    (only,) = _read(name, source, every=False)
    return only


def _read(name: str, source: "FilePath | Image", *, every: bool) -> Iterator[tuple[Pixels, bool]]:
    from .plain_png import read_plain_png
    from .pvr import SUFFIXES, read_pvr

    path = Path(source) if isinstance(source, str | os.PathLike) else None
    suffix = path.suffix.lower() if path else ""
    with _worded(name, source) as label:
        if path and suffix in SUFFIXES:
            with path.open("rb") as file:
                yield read_pvr(label, file)
        elif (
            path and suffix == ".png" and (pixels := read_plain_png(path.read_bytes())) is not None
        ):
            yield pixels, False
        else:
            from .pillow import frames_of

            yield from ((frame, False) for frame in frames_of(label, source, every=every))


@contextmanager
def _worded(name: str, source: object) -> Iterator[str]:
    """Gives what to call the image, and turns a decoder's errors into ones that name it."""
    label = f"{name} {os.fspath(source)!r}" if isinstance(source, str | os.PathLike) else name
    try:
        yield label
    except FileNotFoundError as error:
        raise FileNotFoundError(errno.ENOENT, f"no such file for {name}", error.filename) from None
    except PermissionError:
        raise
    except _DAMAGE as error:
        raise ValueError(f"{label} is not a readable image: {error}") from error
