"""An image as its .meta file says that the engine has it."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from ..._image.decode import as_image
from ..._image.pixels import Pixels
from ..._image.stack import Filter, Sampling, Stack, Wrap
from .effect_file import Node

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff", ".gif", ".psd")
TEXTURE_ID, SPRITE_FRAME_ID = "6c48a", "f9941"  # of an image's sub-assets in Creator 3
WRAP_NAMES: dict[Wrap, str] = {
    "clamp": "clamp-to-edge",
    "repeat": "repeat",
    "mirror": "mirrored-repeat",
}

_NEIGHBOURS = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


def meta_of(asset: Path) -> Path:
    return asset.with_name(f"{asset.name}.meta")


def read_meta(asset: Path) -> Node:
    """Empty if there is none."""
    path = meta_of(asset)
    try:
        return Node(json.loads(path.read_bytes()) if path.is_file() else None, 1)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not valid JSON: {error}") from None


def imported_image(path: Path) -> Stack:
    pixels, meta = as_image("texture", path), read_meta(path)
    settings = meta.get("subMetas").get(TEXTURE_ID).get("userData")
    if settings.value is None:
        sampling = _sampling_2(meta)
    else:
        sampling = _sampling_3(settings)
        if meta.get("userData").get("flipVertical").value is True:
            pixels = pixels[::-1]
        if meta.get("userData").get("fixAlphaTransparencyArtifacts").value is True:
            pixels = _bled(pixels)
    premultiply = meta.get("premultiplyAlpha").value is True
    return Stack.of(pixels, lent=False, sampling=sampling, premultiply=premultiply)


def _wrap(word: Any) -> Wrap:
    return next((wrap for wrap, name in WRAP_NAMES.items() if word == name), "clamp")


def _filter(word: Any) -> Filter:
    return "nearest" if word in ("nearest", "point") else "linear"


def _sampling_2(meta: Node) -> Sampling:
    wrap, smoothing = _wrap(meta.get("wrapMode").value), _filter(meta.get("filterMode").value)
    mipmaps: Filter | None = "linear" if meta.get("genMipmaps").value is True else None
    return Sampling((wrap, wrap), (smoothing, smoothing), mipmaps)


def _sampling_3(settings: Node) -> Sampling:
    s, t, shrinking, enlarging, mipmaps = (
        settings.get(key).value
        for key in ("wrapModeS", "wrapModeT", "minfilter", "magfilter", "mipfilter")
    )
    levels = _filter(mipmaps) if mipmaps in ("nearest", "linear") else None
    return Sampling((_wrap(s), _wrap(t)), (_filter(shrinking), _filter(enlarging)), levels)


def _bled(pixels: Pixels) -> Pixels:
    """Each clear pixel takes the colour of its first neighbour that is not, as on import."""
    if pixels.shape[-1] == 3:
        return pixels
    height, width, _ = pixels.shape
    around, result = np.pad(pixels, ((1, 1), (1, 1), (0, 0))), pixels.copy()
    waiting = pixels[..., 3] == 0
    for dy, dx in _NEIGHBOURS:
        neighbour = around[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
        takes = waiting & (neighbour[..., 3] > 0)
        result[takes, :3] = neighbour[takes, :3]
        waiting &= ~takes
    return result
