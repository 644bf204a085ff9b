"""Reading images: files, Pillow images and arrays all become uint8 RGB or RGBA."""

import errno
import io
import os
import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from .._base.limits import MAX_SIDE
from .pixels import FilePath, Pixels, Size, format_size, size_of, with_alpha

_SHAPES = "(H, W), (H, W, 3) or (H, W, 4)"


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
        return _from_pillow(name, value)
    if isinstance(value, list | tuple) and value:
        images = [as_images(name, item) for item in value]
        if len(shapes := {image.shape[:-1] for image in images}) > 1:
            raise ValueError(f"the images of {name} must be one size, not {sorted(shapes)}")
        return np.stack([with_alpha(image) for image in images])
    raise TypeError(f"{name} must be a path, a Pillow image or an array, not {reprlib.repr(value)}")


def _check_size(name: str, size: Size) -> None:
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise ValueError(f"{name} must be 1 to {MAX_SIDE} pixels a side, not {format_size(size)}")


def _from_array(name: str, array: NDArray[Any]) -> Pixels:
    grey = array.ndim == 2
    if not grey and (array.ndim < 3 or array.shape[-1] not in (3, 4)):
        raise ValueError(f"{name} must have shape {_SHAPES}, not {array.shape}")
    _check_size(name, (array.shape[1], array.shape[0]) if grey else size_of(array))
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


def _from_pillow(name: str, source: FilePath | Image.Image) -> Pixels:
    if not isinstance(source, Image.Image):
        name = f"{name} {os.fspath(source)!r}"
    try:
        if isinstance(source, Image.Image):
            return _decode(name, source)
        with Image.open(source) as image:
            return _decode(name, image)
    except FileNotFoundError as error:
        message = f"no such file for {name.partition(' ')[0]}"
        raise FileNotFoundError(errno.ENOENT, message, error.filename) from None
    except PermissionError:
        raise
    except (OSError, SyntaxError, EOFError, Image.DecompressionBombError) as error:
        raise ValueError(f"{name} is not a readable image: {error}") from error


def _decode(name: str, image: Image.Image) -> Pixels:
    _check_size(name, image.size)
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
