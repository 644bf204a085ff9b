"""All that an export needs to know of a sprite, with one value for each parameter."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._cocos.blend import Blend
from .._cocos.passes import Loaded, Macros, ShaderPass
from .._image.pixels import Size, size_of
from .._image.sheet_frame import SheetFrame
from .._image.stack import Stack

Files = dict[str, bytes]
"""Contents by name."""


class TunedPass(NamedTuple):
    shader: ShaderPass
    blend: Blend
    premultiplies_color: bool
    values: Mapping[str, Any]
    """For each uniform that it reads, an array of that uniform's own type, or a Stack.

    A sampler that reads the sprite's texture has none."""


class Tuned(NamedTuple):
    name: str
    loaded: Loaded
    macros: Macros
    """Those that were set from outside."""
    passes: list[TunedPass]
    properties: Mapping[str, Any]
    """The values by the names of an effect's properties, before they reach any pass."""
    texture: Stack
    frame: SheetFrame | None
    size: Size
    color: tuple[int, ...]
    """The node's red, green, blue and opacity, from 0 to 255."""
    time: float
    has_own_blend: bool
    game_settings: Mapping[str, Any] | None
    """For the gas or the moon: the parameters that its script for the game starts from."""

    @property
    def texture_file(self) -> str:
        return f"{self.name}-texture.png"

    @property
    def shown(self) -> SheetFrame:
        """The part of the texture that the sprite shows, which may be all of it."""
        size = size_of(self.texture.images)
        whole = SheetFrame(self.name, self.texture.images[0], (0, 0, *size), False, (0, 0), size)
        return self.frame or whole

    def is_premultiplied(self, picture: Stack) -> bool:
        """Whether the shader sees it so."""
        chosen = picture.premultiply
        return self.loaded.engine.premultiplies if chosen is None else chosen
