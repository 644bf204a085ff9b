"""An image in memory: uint8 RGB or RGBA with straight alpha, top row first."""

import os
import sys
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard, Union

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.limits import MAX_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

Pixels = NDArray[np.uint8]
Size = tuple[int, int]
FilePath = str | os.PathLike[str]
ImageLike: TypeAlias = Union[FilePath, "Image", NDArray[Any]]

WHITE: Pixels = np.full((1, 1, 4), 255, np.uint8)


def is_pillow_image(value: object) -> TypeGuard["Image"]:
    """Without importing Pillow, which is slow to."""
    return isinstance(value, getattr(sys.modules.get("PIL.Image"), "Image", ()))


def with_alpha(pixels: Pixels) -> Pixels:
    """RGBA pixels as they are, and RGB ones made opaque."""
    if pixels.shape[-1] == 4:
        return pixels
    if pixels.ndim == 3 and pixels.size:
        return _core.pack(pixels)
    rgba = np.full((*pixels.shape[:-1], 4), 255, np.uint8)
    rgba[..., :3] = pixels
    return rgba


def size_of(pixels: Pixels) -> Size:
    return pixels.shape[-2], pixels.shape[-3]


def format_size(size: Size) -> str:
    return f"{size[0]}x{size[1]}"


def check_size(name: str, size: Size) -> None:
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise ValueError(f"{name} must be 1 to {MAX_SIDE} pixels a side, not {format_size(size)}")


def is_animated(image: "Image") -> bool:
    """Pillow also calls a camera's thumbnail and Photoshop's layers frames."""
    return image.format not in ("MPO", "PSD") and bool(getattr(image, "is_animated", False))
