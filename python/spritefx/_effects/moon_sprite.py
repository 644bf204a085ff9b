"""From the moon's parameters to its uniforms."""

from types import MappingProxyType
from typing import Any

import numpy as np

from .. import uv
from .._image.pixels import Size
from .._params.subject import Node, Values
from .built_in import Band, BuiltIn, HoleShape, is_in_use
from .shaded import Art

# Over this share of its width the glow, being a cube, stays under half a level and rounds to 0.
_UNSEEN_GLOW = 0.12
_TINY, _TWILIGHT, _THIN = 1e-4, 0.04, 0.04  # as in moon.frag
_FAR = 64  # so that a circle about a point this far away has a nearly straight edge


class MoonSprite(BuiltIn):
    solid = MappingProxyType(
        {"u_maskCenter": (1e12, 0.5), "u_sunward": (0, 0), "u_lit": 1, "u_earthshine": 0}
    )

    def __init__(self, art: Art, size: Size, texture_size: Size) -> None:
        super().__init__("moon", art, size)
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
        angle = -values["angle"] if self.is_upside_down else values["angle"]
        center = uv.moon_mask_center(values["phase"], mask_radius, angle)
        if width != height:
            center[..., 1] = 0.5 + (center[..., 1] - 0.5) * width / height
        uniforms = {
            "u_moonRadius": values["moon_radius"] / width,
            "u_maskRadius": mask_radius,
            "u_maskCenter": center,
            "u_extraHeight": height / width - 1,
        }
        if values["glow"] is not None:
            uniforms["u_ownGlow"], uniforms["u_glowColor"] = 1.0, values["glow"] / 255
        if is_in_use(values["earthshine"]):
            uniforms["u_earthshine"] = values["earthshine"]
        if is_in_use(values["sphere"]):
            uniforms["u_sunward"] = 0.5 - uv.moon_mask_center(50.0, values["sphere"], angle)
            uniforms["u_lit"] = values["phase"] / 100
        return uniforms

    def hole(self, uniforms: Values) -> HoleShape:
        moon, mask = uniforms["u_moonRadius"], uniforms["u_maskRadius"]
        unseen, scale_v = _UNSEEN_GLOW * (mask - moon), 1 + uniforms["u_extraHeight"]
        edge = Band(uniforms["u_maskCenter"], moon + unseen, mask + _TINY)
        if "u_sunward" in uniforms:
            edge = _around_terminator(uniforms, edge, scale_v)
        if "u_earthshine" in uniforms:
            edge = edge._replace(inner=edge.inner * (uniforms["u_earthshine"] == 0))
        return HoleShape(1.0, scale_v, mask - unseen, edge)

    def game_settings(self, values: Values) -> Values:
        names = ("phase", "angle", "moon_radius", "mask_radius", "earthshine")
        return {name: values[name] for name in names} | {
            "sphere": bool(values["sphere"]),
            "texture_size": self._texture_size,
        }


def _around_terminator(uniforms: Values, of_mask: Band, scale_v: Any) -> Band:
    """A strip, with the full moon on its sunward side and nothing on the other."""
    moon, mask, sunward = uniforms["u_moonRadius"], uniforms["u_maskRadius"], uniforms["u_sunward"]
    lit = uniforms.get("u_lit", 0.0)
    bulge = (1 - 2 * lit) * moon  # of the terminator, towards the sun
    length = np.hypot(sunward[..., 0], sunward[..., 1])
    is_usual = (abs(length - 1) < 1e-9) & (moon > _TINY) & (mask < 2)
    spread = mask / np.maximum(moon, _TINY)  # the halo takes after the nearest point of the disc
    whole_from = np.maximum(bulge, 0) + _TWILIGHT * (1 - lit) * moon + mask**2 / _FAR + _TINY
    spill = np.maximum((1 - _UNSEEN_GLOW) * (mask - moon), _TWILIGHT * moon) + _TINY
    dark_from = (np.minimum(bulge, 0) - spill) * spread
    outer = np.where(is_usual & (lit >= _THIN), _FAR + whole_from, 2 * _FAR + mask)
    inner = np.where(is_usual, _FAR + dark_from, 0)
    center = 0.5 - _FAR * sunward / np.stack(np.broadcast_arrays(1, scale_v), axis=-1)
    is_ball = length > 0
    return Band(
        np.where(is_ball[..., None], center, of_mask.center),
        np.where(is_ball, inner, of_mask.inner),
        np.where(is_ball, outer, of_mask.outer),
    )
