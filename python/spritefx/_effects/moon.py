"""The glowing moon and its phases."""

from functools import lru_cache
from typing import Any

import numpy as np

from .. import uv
from .._cocos.classic import load_shipped
from .._image.pixels import Size
from .._params.parameter import Parameter
from .._params.subject import Node, Values
from .effect import Effect
from .framing import common_parameters
from .moon_texture import DISC_SHARE, paint_moon
from .shaded import Art, HoleShape, Shaded, TextureLike, as_size

_LENGTH = (0, 1e6)

_UNIFORMS = [
    Parameter("u_moonRadius", "The moon's radius in texture widths", range=_LENGTH),
    Parameter("u_maskRadius", "The mask's radius in texture widths", range=_LENGTH),
    Parameter("u_maskCenter", "The mask's centre in UV", shape=(2,), range=(-1e9, 1e9)),
    Parameter(
        "u_extraHeight", "The texture's height over its width, less 1", range=(-0.99999, 1e5)
    ),
]
_NO_HOLE = {"u_maskCenter": (1e12, 0.5)}

_BUILT_IN_SIZE = (256, 256)
_HALO_SHARE = 125 / 256

# Over this share of its width the glow, being a cube, stays under half a level and rounds to 0.
_UNSEEN_GLOW = 0.12
_NARROWEST_GLOW = 1e-4  # TINY in moon.frag


class Moon(Effect):
    """A moon in a halo, which a round mask uncovers as `phase` goes from 0 to 100.

    Parameters
    ----------
    texture : image, sheet frame, Texture or effect, optional
        A disc in the middle of the picture. The built-in one counts as 256 pixels a side, but is
        painted as finely as `size` needs.
    size : (width, height), default the texture's
    **parameters
        Defaults for `phase`, `moon_radius`, `mask_radius`, `angle`, `tint`, `opacity`,
        `background` and `position`.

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
        **parameters: Any,
    ) -> None:
        if texture is None:
            texture_size = _BUILT_IN_SIZE
            size = as_size(size, texture_size)
            art = Art.of(paint_moon(max(size)), in_atlas=False)
        else:
            art = Art.of(texture, in_atlas=False)
            texture_size, size = art.size, as_size(size, art.size)
        sprite = _MoonSprite(art, size, texture_size)
        own = [*_parameters(min(texture_size)), *common_parameters()]
        super().__init__(sprite.signature("Moon", own, unlisted_uniforms=_UNIFORMS), parameters)
        if {"moon_radius", "mask_radius"} <= parameters.keys():
            sprite.check(self._signature.defaults.values)


class _MoonSprite(Shaded):
    solid = _NO_HOLE

    def __init__(self, art: Art, size: Size, texture_size: Size) -> None:
        super().__init__("moon", load_shipped("moon.frag"), art, size)
        self._texture_size = texture_size

    def check(self, values: Values) -> None:
        moon_name, moon = self._radius(values, "moon_radius", "u_moonRadius")
        mask_name, mask = self._radius(values, "mask_radius", "u_maskRadius")
        too_small = mask < moon
        if too_small is not False and np.any(too_small):
            moon, mask = (np.extract(too_small, r)[0] for r in np.broadcast_arrays(moon, mask))
            raise ValueError(
                f"{mask_name} must be at least {moon_name}, "
                f"but they come to {mask:g} and {moon:g} texture pixels"
            )

    def _radius(self, values: Values, parameter: str, uniform: str) -> tuple[str, Any]:
        if values[uniform] is None:
            return parameter, values[parameter]
        return uniform, values[uniform] * self._texture_size[0]

    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        width, height = self._texture_size
        mask_radius = values["mask_radius"] / width
        center = uv.moon_mask_center(values["phase"], mask_radius, values["angle"])
        if width != height:
            center[..., 1] = 0.5 + (center[..., 1] - 0.5) * width / height
        return {
            "u_moonRadius": values["moon_radius"] / width,
            "u_maskRadius": mask_radius,
            "u_maskCenter": center,
            "u_extraHeight": height / width - 1,
        }

    def hole(self, uniforms: Values) -> HoleShape:
        moon, mask = uniforms["u_moonRadius"], uniforms["u_maskRadius"]
        unseen = _UNSEEN_GLOW * (mask - moon)
        return HoleShape(
            center=uniforms["u_maskCenter"],
            scale_u=1.0,
            scale_v=1 + uniforms["u_extraHeight"],
            inner=moon + unseen,
            outer=mask + _NARROWEST_GLOW,
            reach=mask - unseen,
        )


@lru_cache(maxsize=16)
def _parameters(side: int) -> list[Parameter]:
    radii = (0, side / 2)
    return [
        Parameter("phase", "From 0 (covered) to 100 (full)", 50.0, range=(0, 100)),
        Parameter(
            "moon_radius",
            "The disc's radius in texture pixels",
            DISC_SHARE * side,
            range=_LENGTH,
            span=radii,
            at_most="mask_radius",
        ),
        Parameter(
            "mask_radius",
            "The radius of the mask and of the halo, in texture pixels",
            _HALO_SHARE * side,
            range=_LENGTH,
            span=radii,
        ),
        Parameter(
            "angle",
            "Where the mask moves to, in degrees counter-clockwise from the right",
            135.0,
            span=(0, 360),
        ),
    ]
