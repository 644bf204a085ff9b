"""What an effect takes as its texture."""

import os
from pathlib import Path

from .decode import as_image
from .pixels import Pixels


def as_texture(texture: object) -> Pixels:
    """A private copy of an image, or of a sheet's frame on its own."""
    if isinstance(texture, str | os.PathLike) and Path(texture).suffix.lower() == ".plist":
        raise ValueError(
            f"texture is a sprite sheet: pick a frame with fx.Sheet({str(texture)!r})[name]"
        )
    return as_image("texture", texture).copy()
