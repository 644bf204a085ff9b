"""The classic engines: Cocos2d-JS, cocos2d-x 3 and 4, and Axmol."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..._image.pixels import Size
from ..blend import BLENDS
from .engine import Attributes, BuiltIn, Engine, Numbers, Portability

_Matrix = NDArray[np.float64]

_HEIGHTS_TO_THE_EYE = 1 / 1.1546999375  # the engine's figure for 1 / (2 tan 30°)
_NEAR = 0.1


@lru_cache(maxsize=64)
def _projection(screen: Size) -> _Matrix:
    """A 60° perspective from above the middle of the screen. At z = 0 a unit is a pixel."""
    width, height = screen
    eye = height * _HEIGHTS_TO_THE_EYE
    far = 2 * eye
    depth, shift = (far + _NEAR) / (_NEAR - far), 2 * far * _NEAR / (_NEAR - far)
    matrix = np.array(
        [
            [2 * eye / width, 0, 0, -eye],
            [0, 2 * eye / height, 0, -eye],
            [0, 0, depth, shift - depth * eye],
            [0, 0, -1, eye],
        ]
    )
    matrix.flags.writeable = False
    return matrix


def _node_matrix(rows: _Matrix) -> _Matrix:
    matrix = np.tile(np.eye(4), (*rows.shape[:-1], 1, 1))
    matrix[..., :2, [0, 1, 3]] = rows.reshape(*rows.shape[:-1], 2, 3)
    return matrix


def _normal_matrix(rows: _Matrix) -> _Matrix:
    return np.asarray(np.linalg.pinv(_node_matrix(rows)[..., :3, :3]), np.float64).swapaxes(-1, -2)


def _wave(time: Numbers, last: Numbers) -> _Matrix:
    """Of CC_SinTime and CC_CosTime, only the last component is a wave."""
    value: _Matrix = np.multiply.outer(time, (1 / 8, 1 / 4, 1 / 2, 0))
    value[..., 3] = last
    return value


def _random(time: Numbers) -> _Matrix:
    """Four numbers from 0 to 1 that depend on the time alone.

    Users' baselines hold these, and NumPy does not promise the same stream in every release.
    """
    from hashlib import blake2s

    times = np.asarray(time + 0.0, "<f8")
    digests = b"".join(blake2s(each.tobytes(), digest_size=16).digest() for each in times.flat)
    return np.frombuffer(digests, "<u4").reshape((*times.shape, 4)).astype(np.float64) / 2**32


PROJECTION = BuiltIn("mat4", lambda screen, time, node: _projection(screen))

# A sprite's vertices are in world space already, so only the projection has anything to do.
_VERSION_3 = {
    "CC_PMatrix": PROJECTION,
    "CC_MVMatrix": BuiltIn("mat4", lambda screen, time, node: np.eye(4)),
    "CC_MVPMatrix": PROJECTION,
    "CC_NormalMatrix": BuiltIn("mat3", lambda screen, time, node: np.eye(3)),
    "CC_Time": BuiltIn("vec4", lambda screen, time, node: np.multiply.outer(time, (0.1, 1, 2, 4))),
    "CC_SinTime": BuiltIn("vec4", lambda screen, time, node: _wave(time, np.sin(time))),
    "CC_CosTime": BuiltIn("vec4", lambda screen, time, node: _wave(time, np.cos(time))),
    "CC_Random01": BuiltIn("vec4", lambda screen, time, node: _random(time)),
}
_VERSION_4 = {"u_MVPMatrix": PROJECTION, "CC_PMatrix": PROJECTION}  # the second is for sprite.vert
_PRELUDE = {name: each.type for name, each in _VERSION_3.items()} | {
    f"CC_Texture{unit}": "sampler2D" for unit in range(4)
}
_ONLY_NATIVE = ("CC_NormalMatrix", "CC_Texture1", "CC_Texture2", "CC_Texture3")

COCOS2D_JS = Engine(
    name="cocos2d-js",
    attributes=Attributes(position="a_position", color="a_color", uv="a_texCoord"),
    quad_order=(2, 0, 3, 1, 3, 0),
    built_ins=_VERSION_3 | _VERSION_4,
    sprite_sampler="CC_Texture0",
    other_sprite_samplers=("u_texture",),
    prelude=_PRELUDE,
    premultiplies=True,
    blend=BLENDS["normal"],
    portability=Portability(
        runs_on_webgl=True,
        runs_natively=False,
        declared_ahead=tuple(name for name in _PRELUDE if name not in _ONLY_NATIVE),
        fragment_precision="highp",
        disabled_extensions=("GL_OES_standard_derivatives",),
    ),
    projection="CC_PMatrix",
    time="CC_Time.y",
    meanings={
        **dict.fromkeys(("CC_PMatrix", "CC_MVPMatrix", "u_MVPMatrix"), "{projection}"),
        "CC_MVMatrix": "mat4(1.0)",
        "CC_NormalMatrix": "mat3(1.0)",
        "CC_Time": "({time} * vec4(0.1, 1.0, 2.0, 4.0))",
        "CC_SinTime": "vec4({time} * vec3(0.125, 0.25, 0.5), sin({time}))",
        "CC_CosTime": "vec4({time} * vec3(0.125, 0.25, 0.5), cos({time}))",
        "CC_Random01": "fract(sin({time} * vec4(91.7, 47.3, 73.1, 19.9)) * 4375.85)",
    },
)

# It hands over the node's matrix too, so a shader that applies it moves the sprite twice.
COCOS2D_X = replace(
    COCOS2D_JS,
    name="cocos2d-x",
    built_ins={
        **COCOS2D_JS.built_ins,
        "CC_MVMatrix": BuiltIn("mat4", lambda screen, time, node: _node_matrix(node)),
        "CC_MVPMatrix": BuiltIn(
            "mat4", lambda screen, time, node: _projection(screen) @ _node_matrix(node)
        ),
        "CC_NormalMatrix": BuiltIn("mat3", lambda screen, time, node: _normal_matrix(node)),
    },
    opaque_blend=BLENDS["straight"],
    portability=Portability(
        runs_on_old_desktop_gl=True,
        declared_ahead=tuple(_PRELUDE),
        moves_twice=("CC_MVPMatrix", "CC_MVMatrix"),
    ),
)

COCOS2D_X_4 = replace(
    COCOS2D_X,
    name="cocos2d-x-4",
    built_ins=_VERSION_4,
    sprite_sampler="u_texture",
    other_sprite_samplers=(),
    prelude={},
    portability=Portability(runs_on_old_desktop_gl=True),
    projection="u_MVPMatrix",
    time=None,
)

AXMOL = replace(
    COCOS2D_X_4,
    name="axmol",
    sprite_sampler="u_tex0",
    portability=Portability(version="310 es", needs_blocks=True),
    color_varying="v_color",
    macros={f"SV_Target{index}": str(index) for index in range(4)},
)
