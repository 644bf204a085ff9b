"""The battle-royale gas."""

import math
from typing import Any

import numpy as np

from .. import uv
from .._cocos.classic import load_shipped
from .._image.pixels import WHITE, Size
from .._params.parameter import Parameter
from .._params.subject import Node, Values
from .effect import Effect
from .framing import common_parameters
from .shaded import Art, HoleShape, Shaded, TextureLike, as_size

# Far beyond any map, and small enough that no uniform overflows a 32-bit float when squared.
_WORLD = (-1e12, 1e12)
_LENGTH = (0, 1e12)

_UNIFORMS = [
    Parameter("centerTexCoord", "The safe zone's centre in UV", shape=(2,), range=_WORLD),
    Parameter("range", "Its radius in view heights", range=_LENGTH),
    Parameter("rate", "The view's width over its height", range=(1e-6, 1e6)),
    Parameter("u_softness", "The width of its edge in view heights", range=_LENGTH),
]
_NO_HOLE = {"centerTexCoord": (0.5, 0.5), "range": 0, "rate": 1, "u_softness": 0}

_HIDING_RANGE = 1.2  # what games use; too small for screens wider than 2.18:1
_ORIGIN = np.zeros(2)


class Gas(Effect):
    """Poison gas over the whole view, with a round safe zone cut out of it.

    Parameters
    ----------
    texture : image, sheet frame, Texture or effect, optional
        Stretched over the view. Without one, the gas is a flat, half-transparent blue.
    size : (width, height), default (960, 540)
    **parameters
        Defaults for `center`, `radius`, `camera`, `zoom`, `visible`, `softness`, `tint`,
        `opacity`, `background` and `position`.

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
        sprite = _GasSprite(Art.of(WHITE if texture is None else texture, in_atlas=False), size)
        own = [*_parameters(size), *common]
        super().__init__(sprite.signature("Gas", own, unlisted_uniforms=_UNIFORMS), parameters)


class _GasSprite(Shaded):
    solid = _NO_HOLE

    def __init__(self, art: Art, size: Size) -> None:
        super().__init__("gas", load_shipped("gas.frag"), art, size)
        self._extent = np.array(size, np.float64)
        self._usual_view = uv.view_rect(_ORIGIN, self._extent, 1.0)

    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        width, height = self.size
        # Working from the camera keeps the view's size exact however far out it is.
        offset = _ORIGIN if values["center"] is None else values["center"] - values["camera"]
        zoom = values["zoom"]
        is_unzoomed = isinstance(zoom, float) and zoom == 1
        view = self._usual_view if is_unzoomed else uv.view_rect(_ORIGIN, self._extent, zoom)
        center, radius, rate = uv.gas_uniforms(offset, values["radius"], view)
        softness = values["softness"] / height

        visible = values["visible"]
        if not isinstance(visible, float) or not visible:
            to_corner = math.hypot(width / height, 1) / 2
            hiding = _HIDING_RANGE if to_corner < _HIDING_RANGE else 1.01 * to_corner
            center = np.where(np.expand_dims(visible, -1), center, 0.5)
            radius = np.where(visible, radius, hiding)
            softness = softness * visible
        return {"centerTexCoord": center, "range": radius, "rate": rate, "u_softness": softness}

    def hole(self, uniforms: Values) -> HoleShape:
        radius, half_band = uniforms["range"], uniforms["u_softness"] / 2
        inner, outer = radius - half_band, radius + half_band
        return HoleShape(uniforms["centerTexCoord"], uniforms["rate"], 1.0, inner, outer, math.inf)


def _parameters(size: Size) -> list[Parameter]:
    width, height = size
    across = (0, max(size))
    return [
        Parameter(
            "center",
            "The safe zone's centre in world units; the camera unless given",
            shape=(2,),
            range=_WORLD,
            span=across,
            follows="camera",
        ),
        Parameter(
            "radius",
            "The safe zone's radius in world units",
            0.375 * min(size),
            range=_LENGTH,
            span=(0, math.ceil(math.hypot(width, height) / 2)),
        ),
        Parameter(
            "camera",
            "The world point at the middle of the frame",
            (width / 2, height / 2),
            shape=(2,),
            range=_WORLD,
            span=across,
        ),
        Parameter("zoom", "Pixels to a world unit", 1.0, range=(1e-6, 1e6), span=(0.1, 4)),
        Parameter("visible", "Whether any gas is drawn", True, "flag", range=(0, 1)),
        Parameter("softness", "The width of the edge in pixels", 0.0, range=_LENGTH, span=(0, 200)),
    ]
