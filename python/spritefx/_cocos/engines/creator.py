"""Cocos Creator 2 and 3, with the camera that a new scene's Canvas has."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._image.pixels import Size
from ..blend import BLENDS
from .engine import Attributes, BuiltIn, Engine, Numbers, Portability

_Matrix = NDArray[np.float64]

_FRAMES_A_SECOND = 60


class _Camera(NamedTuple):
    """It is orthographic, and looks straight down at the middle of the screen."""

    height_above: Callable[[Size], float]
    near: float
    far: float

    def position(self, screen: Size) -> tuple[float, float, float]:
        return screen[0] / 2, screen[1] / 2, self.height_above(screen)

    def view(self, screen: Size) -> _Matrix:
        matrix = np.eye(4)
        matrix[:3, 3] = np.negative(self.position(screen))
        return matrix

    def projection(self, screen: Size) -> _Matrix:
        depth = self.far - self.near
        matrix = np.diag([2 / screen[0], 2 / screen[1], -2 / depth, 1])
        matrix[2, 3] = -(self.far + self.near) / depth
        return matrix

    def both(self, screen: Size) -> _Matrix:
        return self.projection(screen) @ self.view(screen)


def _of_screen(glsl_type: str, function: Callable[[Size], Any]) -> BuiltIn:
    kept = lru_cache(maxsize=16)(lambda screen: np.array(function(screen), np.float64))
    return BuiltIn(glsl_type, lambda screen, time, node: kept(screen))


def _fixed(value: Any) -> BuiltIn:
    return _of_screen("mat4" if np.ndim(value) == 2 else "vec4", lambda screen: value)


def _inverse(function: Callable[[Size], _Matrix]) -> BuiltIn:
    return _of_screen("mat4", lambda screen: np.linalg.inv(function(screen)))


def _matrices(camera: _Camera) -> dict[str, BuiltIn]:
    return {
        "cc_matView": _of_screen("mat4", camera.view),
        "cc_matProj": _of_screen("mat4", camera.projection),
        "cc_matViewProj": _of_screen("mat4", camera.both),
        "cc_matViewInv": _inverse(camera.view),
    }


def _clock(time: Numbers, last: float) -> _Matrix:
    value: _Matrix = np.multiply.outer(time, (1, 0, _FRAMES_A_SECOND, last))
    value[..., 1] = 1 / _FRAMES_A_SECOND
    value[..., 2] = np.rint(value[..., 2])
    return value


_CAMERA_2 = _Camera(lambda screen: screen[1] / 1.1547005383792515, near=1, far=4096)
_CAMERA_3 = _Camera(lambda screen: 1000, near=0, far=2000)

_NO_MATRIX, _NO_VECTOR = _fixed(np.zeros((4, 4))), _fixed(np.zeros(4))
_SIZES = _of_screen("vec4", lambda screen: (*screen, 1 / screen[0], 1 / screen[1]))

CREATOR_2 = Engine(
    name="creator2",
    attributes=Attributes(position="a_position", color="a_color", uv="a_uv0"),
    quad_order=(0, 1, 2, 1, 3, 2),
    built_ins={
        **_matrices(_CAMERA_2),
        "cc_time": BuiltIn("vec4", lambda screen, time, node: _clock(time, last=0)),
        "cc_cameraPos": _of_screen("vec4", lambda screen: (*_CAMERA_2.position(screen), 0)),
        **dict.fromkeys(("cc_matWorld", "cc_matWorldIT"), _fixed(np.eye(4))),
        # It declares these, and never fills them in.
        **dict.fromkeys(("cc_matProjInv", "cc_matViewProjInv"), _NO_MATRIX),
        **dict.fromkeys(("cc_screenSize", "cc_nativeSize", "cc_screenScale"), _NO_VECTOR),
    },
    sprite_sampler="texture",
    prelude={},
    premultiplies=False,
    blend=BLENDS["straight"],
    tint_follows_blend=True,
    projection="cc_matViewProj",
    time="cc_time.x",
    meanings={
        "cc_matViewProj": "{projection}",
        "cc_matProj": "{projection}",
        "cc_matView": "mat4(1.0)",
        "cc_matWorld": "mat4(1.0)",
        "cc_time": "vec4({time}, 1.0 / 60.0, floor({time} * 60.0 + 0.5), 0.0)",
    },
    portability=Portability(runs_on_webgl=True, needs_blocks=True),
)

CREATOR_3 = replace(
    CREATOR_2,
    name="creator3",
    attributes=CREATOR_2.attributes._replace(uv="a_texCoord"),
    built_ins={
        **_matrices(_CAMERA_3),
        "cc_matProjInv": _inverse(_CAMERA_3.projection),
        "cc_matViewProjInv": _inverse(_CAMERA_3.both),
        "cc_time": BuiltIn("vec4", lambda screen, time, node: _clock(time, last=1)),
        "cc_cameraPos": _of_screen("vec4", lambda screen: (*_CAMERA_3.position(screen), 3)),
        **dict.fromkeys(("cc_screenSize", "cc_nativeSize"), _SIZES),
        "cc_screenScale": _fixed(np.ones(4)),
        "cc_nearFar": _fixed((_CAMERA_3.near, _CAMERA_3.far, 0, 0)),
        "cc_viewPort": _of_screen("vec4", lambda screen: (0, 0, *screen)),
        # A sprite has none, so a shader that applies one draws nothing.
        **dict.fromkeys(("cc_matWorld", "cc_matWorldIT"), _NO_MATRIX),
    },
    sprite_sampler="cc_spriteTexture",
    tint_follows_blend=False,
    meanings={
        **CREATOR_2.meanings,
        "cc_time": "vec4({time}, 1.0 / 60.0, floor({time} * 60.0 + 0.5), {time})",
    },
)
