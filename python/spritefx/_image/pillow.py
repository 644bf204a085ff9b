"""Reading images with Pillow, as other programs would show them."""

import io
from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence

from .arrays import from_array
from .pixels import FilePath, Pixels, check_size, is_animated, with_alpha

_GREY_STEPS = {"L;2": 85, "L;4": 17}


def frames_of(name: str, source: FilePath | Image.Image, *, every: bool) -> Iterator[Pixels]:
    """Unless `every`, only the one that it shows. Raises an OSError for a bomb."""
    try:
        with (
            nullcontext(source) if isinstance(source, Image.Image) else Image.open(source) as image
        ):
            if not (every and is_animated(image)):
                yield _decode(name, image)
                return
            shown = image.tell()
            for frame in ImageSequence.Iterator(image):
                yield _decode(name, frame)
            image.seek(shown)
    except Image.DecompressionBombError as error:
        raise OSError(error) from error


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
        return from_array(name, np.asarray(image))
    if image.mode.startswith("I"):  # deep grey, which Pillow's convert clips instead of scaling
        levels = np.asarray(image)
        pixels = with_alpha(from_array(name, levels.clip(0, 65535).astype(np.uint16)))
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
