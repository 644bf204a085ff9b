"""Reading images: files, Pillow images and arrays all become uint8 RGB or RGBA."""

import errno
import io
import os
import reprlib
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, ImageSequence

from .. import _core
from .frames import Frames
from .pixels import FilePath, Pixels, check_size, size_of, with_alpha
from .pvr import SUFFIXES as PVR_SUFFIXES
from .pvr import read_pvr
from .sheet_frame import SheetFrame

_SHAPES = "(H, W), (H, W, 3) or (H, W, 4)"
_GREY_STEPS = {"L;2": 85, "L;4": 17}
_DAMAGE = (OSError, SyntaxError, EOFError, IndexError, struct.error, Image.DecompressionBombError)


def as_image(name: str, value: object) -> Pixels:
    """One image, of shape (H, W, 3 or 4). It may share memory with `value`."""
    pixels = as_images(name, value)
    if pixels.ndim != 3:
        raise ValueError(f"{name} must be one image of shape {_SHAPES}, not {pixels.shape}")
    return pixels


def as_images(name: str, value: object) -> Pixels:
    """An image or a stack, of shape (..., H, W, 3 or 4). It may share memory with `value`."""
    if isinstance(value, np.ndarray):
        return _from_array(name, np.asarray(value))
    if isinstance(value, str | os.PathLike | Image.Image):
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


def _from_array(name: str, array: NDArray[Any]) -> Pixels:
    grey = array.ndim == 2
    if not grey and (array.ndim < 3 or array.shape[-1] not in (3, 4)):
        raise ValueError(f"{name} must have shape {_SHAPES}, not {array.shape}")
    check_size(name, (array.shape[1], array.shape[0]) if grey else size_of(array))
    pixels = _to_bytes(name, array)
    return np.broadcast_to(pixels[..., None], (*pixels.shape, 3)) if grey else pixels


def _to_bytes(name: str, array: NDArray[Any]) -> Pixels:
    kind = (array.dtype.kind, array.dtype.itemsize)
    if kind == ("u", 1):
        return array
    if kind == ("u", 2):
        return ((array.astype(np.uint32) + 128) // 257).astype(np.uint8)
    if array.dtype.kind != "f":
        raise TypeError(f"{name} must be uint8, uint16 or floats from 0 to 1, not {array.dtype}")
    low, high = float(array.min(initial=1)), float(array.max(initial=0))
    if not (low > -1e-5 and high < 1 + 1e-5):  # resampling leaves rounding errors
        raise ValueError(f"{name} holds floats, which must be from 0 to 1, not {low} to {high}")
    scaled = np.multiply(array, 255, dtype=np.float32)
    pixels: Pixels = np.rint(scaled, out=scaled).astype(np.uint8)
    return pixels


def every_frame(name: str, source: FilePath | Image.Image) -> Iterator[Pixels]:
    """The frames of an animated file or Pillow image, or the one picture of any other."""
    if _is_pvr(source):
        yield as_image(name, source)
        return
    with _opened(name, source) as (label, image):
        if not is_animated(image):
            yield _decode(label, image)
            return
        shown = image.tell()
        for frame in ImageSequence.Iterator(image):
            yield _decode(label, frame)
        image.seek(shown)


def is_animated(image: Image.Image) -> bool:
    """Pillow also calls a camera's thumbnail and Photoshop's layers frames."""
    return image.format not in ("MPO", "PSD") and bool(getattr(image, "is_animated", False))


def as_stored(name: str, source: FilePath | Image.Image) -> tuple[Pixels, bool]:
    """A file's pixels, and whether it says that they are premultiplied. Only a PVR can."""
    if not isinstance(source, Image.Image) and _is_pvr(source):
        with _worded(name, source) as label, Path(source).open("rb") as file:
            return read_pvr(label, file)
    with _opened(name, source) as (label, image):
        return _decode(label, image), False


def _is_pvr(source: FilePath | Image.Image) -> bool:
    return not isinstance(source, Image.Image) and Path(source).suffix.lower() in PVR_SUFFIXES


@contextmanager
def _opened(name: str, source: FilePath | Image.Image) -> Iterator[tuple[str, Image.Image]]:
    with (
        _worded(name, source) as label,
        nullcontext(source) if isinstance(source, Image.Image) else Image.open(source) as image,
    ):
        yield label, image


@contextmanager
def _worded(name: str, source: FilePath | Image.Image) -> Iterator[str]:
    """Gives what to call the image, and turns a decoder's errors into ones that name it."""
    label = name if isinstance(source, Image.Image) else f"{name} {os.fspath(source)!r}"
    try:
        yield label
    except FileNotFoundError as error:
        raise FileNotFoundError(errno.ENOENT, f"no such file for {name}", error.filename) from None
    except PermissionError:
        raise
    except _DAMAGE as error:
        raise ValueError(f"{label} is not a readable image: {error}") from error


def _decode(name: str, image: Image.Image) -> Pixels:
    check_size(name, image.size)
    _rescale_transparent_color(image)
    try:
        image.load()
    except ValueError as error:  # some of Pillow's decoders report damage this way
        raise OSError(error) from error
    if image.getexif().get(ExifTags.Base.Orientation, 1) != 1:
        image = ImageOps.exif_transpose(image)
    if image.mode == "F":
        return _from_array(name, np.asarray(image))
    if image.mode.startswith("I"):  # deep grey, which Pillow's convert clips instead of scaling
        levels = np.asarray(image)
        pixels = with_alpha(_from_array(name, levels.clip(0, 65535).astype(np.uint16)))
        pixels[levels == image.info.get("transparency", -1), 3] = 0
        return pixels
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        image = _to_srgb(image, profile)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def _rescale_transparent_color(image: Image.Image) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but leaves its transparent colour at the file's."""
    key, tiles = image.info.get("transparency"), getattr(image, "tile", None)
    if key is None or not tiles or image.format != "PNG":
        return
    stored_as = tiles[0][3]
    if stored_as in _GREY_STEPS and key * _GREY_STEPS[stored_as] <= 255:
        image.info["transparency"] = key * _GREY_STEPS[stored_as]
    elif stored_as == "RGB;16B":
        image.info["transparency"] = tuple(channel >> 8 for channel in key)


def _to_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """Inks have no colour of their own: only the file's profile says how they look."""
    from PIL import ImageCms

    srgb = ImageCms.createProfile("sRGB")
    try:
        return (
            ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
        )
    except ImageCms.PyCMSError as error:
        raise OSError(f"its colour profile is damaged ({error})") from error
