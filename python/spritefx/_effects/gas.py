"""The battle-royale gas."""

import math
from functools import lru_cache, partial
from typing import Any

from .._image.pixels import WHITE, Size, size_of
from .._params.parameter import Parameter
from .effect import Effect
from .framing import TIME, common_parameters
from .gas_sprite import GasSprite
from .shaded import Art, TextureLike, as_size
from .world_map import as_map

# Far beyond any map, and small enough that no uniform overflows a 32-bit float when squared.
_WORLD = (-1e12, 1e12)
_LENGTH = (0, 1e12)

_UNIFORMS = [
    Parameter("centerTexCoord", "The safe zone's centre in UV", shape=(2,), range=_WORLD),
    Parameter("range", "Its radius in view heights", range=_LENGTH),
    Parameter("rate", "The view's width over its height", range=(1e-6, 1e6)),
    Parameter("u_softness", "The width of its edge in view heights", range=_LENGTH),
    Parameter("u_edgeColor", "The rim's colour, premultiplied", shape=(4,), range=(0, 1)),
    Parameter("u_edgeWidth", "Its width in view heights", range=_LENGTH),
    Parameter("u_nextCenter", "The next circle's centre in UV", shape=(2,), range=_WORLD),
    Parameter("u_nextRange", "Its radius in view heights", range=_LENGTH),
    Parameter("u_nextWidth", "The width of its line in view heights", range=_LENGTH),
    Parameter("u_tileScale", "The texture's repeats across the view", shape=(2,), range=_LENGTH),
    Parameter("u_tileOffset", "Its UV at the view's top left", shape=(2,), range=_WORLD),
    Parameter("u_tileBorder", "The part of it that hides the seam", shape=(2,), range=(0, 0.5)),
]


class Gas(Effect):
    """Poison gas over the whole view, with a round safe zone cut out of it.

    Parameters
    ----------
    texture : image, sheet frame, Texture or effect, optional
        Stretched over the view, unless `tile` is given. Without one, the gas is a flat,
        half-transparent blue.
    size : (width, height), default (960, 540)
    **parameters
        Defaults for the circle (`center`, `radius`, `softness`, `visible`), the view (`camera`,
        `zoom`, `map`), the rim (`edge_color`, `edge_width`), the next circle (`next_center`,
        `next_radius`), the texture (`tile`, `drift`, `time`), and `tint`, `opacity`, `background`
        and `position`.

    Examples
    --------
    >>> gas = fx.Gas(size=(640, 360), tint="crimson")
    >>> gas.render(center=(400, 200), radius=[150, 100, 50]).shape
    (3, 360, 640, 4)
    """

    def __init__(
        self,
        texture: TextureLike | None = None,
        *,
        size: Size | None = None,
        **parameters: Any,
    ) -> None:
        size = as_size(size, (960, 540))
        common = common_parameters("#285ae6", 0.5) if texture is None else common_parameters()
        sprite = GasSprite(Art.of(WHITE if texture is None else texture, in_atlas=False), size)
        world = size
        if parameters.get("map") is not None:
            parameters["map"] = as_map(parameters["map"])
            world = size_of(parameters["map"].source.images)
        own = [*_parameters(size, world), *common]
        super().__init__(sprite.signature("Gas", own, unlisted_uniforms=_UNIFORMS), parameters)


@lru_cache(maxsize=16)
def _parameters(size: Size, world: Size) -> list[Parameter]:
    """`world` is how far the sliders reach."""
    width, height = size
    point = partial(Parameter, shape=(2,), range=_WORLD, span=(0, max(world)))
    radius = partial(Parameter, range=_LENGTH, span=(0, math.ceil(math.hypot(*world) / 2)))
    pixels = partial(Parameter, range=_LENGTH, span=(0, 200))
    zooms = (min(0.1, width / world[0], height / world[1]), 4)
    return [
        point("center", "The safe zone's centre; the camera unless given", follows="camera"),
        radius("radius", "The safe zone's radius in world units", 0.375 * min(size)),
        point("camera", "The world point at the middle of the frame", (width / 2, height / 2)),
        Parameter("zoom", "Pixels to a world unit", 1.0, range=(1e-6, 1e6), span=zooms),
        Parameter("visible", "Whether any gas is drawn", True, "flag", range=(0, 1)),
        pixels("softness", "The width of the edge in pixels", 0.0),
        Parameter("edge_color", "The rim's colour", "white", "color", (4,), (0, 255)),
        pixels("edge_width", "The pixels over which the rim fades out; 0 is no rim", 0.0),
        point("next_center", "The next circle's centre; center unless given", follows="center"),
        radius("next_radius", "The next circle's radius; 0 is no circle", 0.0),
        Parameter("map", "An image that lies in the world, under the gas", kind="image"),
        Parameter(
            "tile",
            "The world width of one repeat of the texture",
            range=(1e-6, 1e12),
            span=(16, max(world)),
        ),
        point("drift", "The tiles' speed in world units a second", (0.0, 0.0), span=(-100, 100)),
        TIME,
    ]
