"""From the gas's parameters to its uniforms."""

import math
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from .. import uv
from .._image.pixels import Size
from .._image.sheet_frame import SheetFrame
from .._image.stack import Sampling, Stack
from .._params.batch import Part
from .._params.parameter import Numbers
from .._params.signature import Signature
from .._params.subject import Node, Values
from .._params.texture import Texture
from .._render.canvas import Canvas
from .built_in import Band, BuiltIn, HoleShape, is_in_use
from .shaded import Art
from .world_map import as_map, check_map, map_in_view

_HIDING_RANGE = 1.2  # what games use; too small for screens wider than 2.18:1
_LINE_PIXELS = 2
_ORIGIN = np.zeros(2)
_NO_BORDER = 1e-6  # above 0, so that the shader still does the repeating


class GasSprite(BuiltIn):
    solid = MappingProxyType(
        {"centerTexCoord": (0.5, 0.5), "range": 0, "rate": 1, "u_softness": 0}
        | {"u_edgeColor": (0, 0, 0, 0), "u_edgeWidth": 0}
        | {"u_nextCenter": (0, 0), "u_nextRange": 0, "u_nextWidth": 0}
    )

    def __init__(self, art: Art, size: Size) -> None:
        super().__init__("gas", art, size)
        self._extent = np.array(size, np.float64)
        self._usual_view = self._view(1.0)

    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        width, height = self.size
        # Working from the camera keeps the view's size exact however far out it is.
        offset = _ORIGIN if values["center"] is None else values["center"] - values["camera"]
        zoom, visible = values["zoom"], values["visible"]
        view = self._usual_view if isinstance(zoom, float) and zoom == 1 else self._view(zoom)
        center, radius, rate = uv.gas_uniforms(offset, values["radius"], view)
        softness = values["softness"] / height
        if not isinstance(visible, float) or not visible:
            to_corner = math.hypot(width / height, 1) / 2
            hiding = _HIDING_RANGE if to_corner < _HIDING_RANGE else 1.01 * to_corner
            center = np.where(np.expand_dims(visible, -1), center, 0.5)
            radius = np.where(visible, radius, hiding)
            softness = softness * visible
        uniforms = {"centerTexCoord": center, "range": radius, "rate": rate, "u_softness": softness}

        if is_in_use(values["edge_width"]):
            uniforms["u_edgeColor"] = _premultiplied(values["edge_color"])
            uniforms["u_edgeWidth"] = values["edge_width"] / height
        if is_in_use(next_radius := values["next_radius"]):
            if values["next_center"] is not None:
                offset = values["next_center"] - values["camera"]
            center, radius, _ = uv.gas_uniforms(offset, next_radius, view)
            uniforms["u_nextCenter"], uniforms["u_nextRange"] = center, radius
            uniforms["u_nextWidth"] = (next_radius > 0) * visible * (_LINE_PIXELS / height)
        if values["tile"] is not None:
            uniforms |= self._tiling(values, view)
        if self.is_upside_down:
            for name in uniforms.keys() & {"centerTexCoord", "u_nextCenter"}:
                uniforms[name] = uniforms[name] * (1, -1) + (0, 1)
        return uniforms

    def hole(self, uniforms: Values) -> HoleShape:
        radius, inward = uniforms["range"], uniforms["u_softness"] / 2
        outward = (
            np.maximum(inward, uniforms["u_edgeWidth"]) if "u_edgeWidth" in uniforms else inward
        )
        edge, line = Band(uniforms["centerTexCoord"], radius - inward, radius + outward), None
        if "u_nextWidth" in uniforms:
            radius, reach = uniforms.get("u_nextRange", 0.0), 0.75 * uniforms["u_nextWidth"]
            line = Band(uniforms.get("u_nextCenter", _ORIGIN), radius - reach, radius + reach)
        return HoleShape(uniforms["rate"], 1.0, math.inf, edge, line)

    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        super().paint(values, canvas, node)
        if values["map"] is not None:
            canvas.map = map_in_view(values, self.size, canvas.size, node)

    def has_backdrop(self, values: Values) -> bool:
        return values["map"] is not None or super().has_backdrop(values)

    def check(self, values: Values) -> None:
        if values["map"] is not None:
            check_map(values["map"])

    def adopt_image(self, value: object) -> object:
        return as_map(value) if isinstance(value, SheetFrame | Texture) else value

    def texture_for(self, values: Values) -> Stack | Part[Signature]:
        if values["tile"] is None or self.is_upside_down:
            return super().texture_for(values)
        return self._tile[0]

    def standby_uniforms(self, values: Values) -> Values:
        return {"u_edgeColor": _premultiplied(values["edge_color"])}

    def game_settings(self, values: Values) -> Values:
        names = ["center", "radius", "camera", "zoom", "softness", "edge_width", "next_center"]
        names += ["next_radius", "tile", "drift", "time"]
        width, height = self.art.size
        return {name: values[name] for name in names} | {
            "size": self.size,
            "visible": bool(values["visible"]),
            "tile_shape": height / width,
        }

    def _view(self, zoom: Numbers) -> NDArray[np.float64]:
        view: NDArray[np.float64] = uv.view_rect(_ORIGIN, self._extent, zoom)
        return view

    def _tiling(self, values: Values, view: NDArray[np.float64]) -> Values:
        """One repeat has its bottom left at the world's origin, at time 0."""
        width, height = self.art.size
        tile = np.multiply.outer(values["tile"], (1, height / width))
        time = 0.0 if values["time"] is None else values["time"]
        camera = values["camera"] - values["drift"] * np.expand_dims(time, -1)
        if self.is_upside_down:
            corner = camera + view[..., :2]
        else:
            corner = (camera + view[..., ::3]) * (1, -1)
        return {
            "u_tileScale": (view[..., 2:] - view[..., :2]) / tile,
            "u_tileOffset": corner / tile % 2,  # a mirrored texture starts again after two
            "u_tileBorder": self._tile[1],
        }

    @cached_property
    def _tile(self) -> tuple[Stack | Part[Signature], NDArray[np.float64]]:
        """The texture for tiling, and its border in UV.

        WebGL 1 and phones repeat only textures whose sides are powers of 2. So the shader does it,
        and a border lets the filter blend across the seam.
        """
        source = self.art.source
        sampling = source.sampling or Sampling()
        if sampling.wrap != Sampling().wrap:
            return source, _ORIGIN
        if not isinstance(source, Stack):
            return source, np.full(2, _NO_BORDER)
        if sampling.mipmaps:
            repeating = sampling._replace(wrap=("repeat", "repeat"))
            return replace(source, sampling=repeating, uploads={}), _ORIGIN
        images = np.pad(source.images, ((0, 0), (1, 1), (1, 1), (0, 0)), mode="wrap")
        return replace(source, images=images, uploads={}), 1 / np.add(self.art.size, 2)


def _premultiplied(color: NDArray[np.float64]) -> NDArray[np.float64]:
    shares = color / 255
    shares[..., :3] *= shares[..., 3:]
    return shares
