"""The glowing moon and its phases."""

from functools import lru_cache, partial
from typing import Any

import numpy as np

from .._image.pixels import Size
from .._params.parameter import Parameter, as_numbers
from .effect import Effect
from .framing import common_parameters
from .moon_fit import HALO, about_disc, find_disc
from .moon_sprite import MoonSprite
from .moon_texture import DISC_SHARE, paint_moon
from .shaded import Art, TextureLike, as_size

_LENGTH = (0, 1e6)
_SHARE = (0, 1)

_UNIFORMS = [
    Parameter("u_moonRadius", "The moon's radius in texture widths", range=_LENGTH),
    Parameter("u_maskRadius", "The mask's radius in texture widths", range=_LENGTH),
    Parameter("u_maskCenter", "The mask's centre in UV", shape=(2,), range=(-1e9, 1e9)),
    Parameter(
        "u_extraHeight", "The texture's height over its width, less 1", range=(-0.99999, 1e5)
    ),
    Parameter("u_ownGlow", "1 to glow in u_glowColor", range=_SHARE),
    Parameter("u_glowColor", "With straight alpha", shape=(4,), range=_SHARE),
    Parameter("u_earthshine", "How much of the dark part shows", range=_SHARE),
    Parameter("u_sunward", "The unit vector towards a ball's lit side", shape=(2,), range=(-1, 1)),
    Parameter("u_lit", "The share of the ball's disc that is lit", range=_SHARE),
]

_BUILT_IN_SIZE = (256, 256)


class Moon(Effect):
    """A moon in a halo, which is uncovered as `phase` goes from 0 to 100.

    Parameters
    ----------
    texture : image, sheet frame, Texture or effect, optional
        Any picture of a moon. The built-in one counts as 256 pixels a side, but is painted as
        finely as `size` needs.
    size : (width, height), default the texture's, once it is fitted
    fit : bool
        Whether to find the disc, take the radii from it, and crop or pad the picture to a square
        about it if it is off centre or its halo has no room.
    **parameters
        Defaults for `phase`, `moon_radius`, `mask_radius`, `angle`, `sphere`, `glow`,
        `earthshine`, `tint`, `opacity`, `background` and `position`.

    Examples
    --------
    >>> fx.Moon(size=(64, 64)).render(phase=np.linspace(0, 100, 60)).shape
    (60, 64, 64, 4)
    """

    def __init__(
        self,
        texture: TextureLike | None = None,
        *,
        size: Size | None = None,
        fit: bool = True,
        **parameters: Any,
    ) -> None:
        if not isinstance(fit, bool | np.bool_):
            raise TypeError(f"fit must be True or False, not {fit!r}")
        if texture is None:
            size = as_size(size, _BUILT_IN_SIZE)
            art, texture_size = Art.of(paint_moon(max(size)), in_atlas=False), _BUILT_IN_SIZE
        else:
            art = Art.of(texture, in_atlas=False)
            texture_size = art.size
        radius = DISC_SHARE * min(texture_size)
        if fit and texture is not None and (disc := find_disc(art)):
            radius = disc.radius
            if "moon_radius" in parameters and "mask_radius" not in parameters:
                parameters["mask_radius"] = HALO * _radii(parameters, "moon_radius", radius)
            art = about_disc(
                art, disc, np.max(_radii(parameters, "mask_radius", HALO * radius), initial=0)
            )
            texture_size = art.size
        sprite = MoonSprite(art, as_size(size, texture_size), texture_size)
        own = [*_parameters(min(texture_size), radius), *common_parameters()]
        super().__init__(sprite.signature("Moon", own, unlisted_uniforms=_UNIFORMS), parameters)
        if {"moon_radius", "mask_radius"} <= parameters.keys():
            sprite.check(self._signature.defaults.values)


def _radii(given: dict[str, Any], name: str, default: float) -> Any:
    return as_numbers(Parameter(name, "", range=_LENGTH), given.get(name, default))


@lru_cache(maxsize=16)
def _parameters(side: int, radius: float) -> list[Parameter]:
    length = partial(Parameter, range=_LENGTH, span=(0, side / 2))
    return [
        Parameter("phase", "From 0 (dark) to 100 (full)", 50.0, range=(0, 100)),
        length("moon_radius", "The disc's radius in texture pixels", radius, at_most="mask_radius"),
        length("mask_radius", "The radius of the mask and of the halo", HALO * radius),
        Parameter(
            "angle",
            "Where the dark side is, in degrees counter-clockwise from the right",
            135.0,
            span=(0, 360),
        ),
        Parameter("sphere", "Whether it is lit as a ball, not masked", False, "flag", range=_SHARE),
        Parameter(
            "glow", "The halo's colour; the centre's unless given", None, "color", (4,), (0, 255)
        ),
        Parameter("earthshine", "How much of the dark part shows", 0.0, range=_SHARE),
    ]
