"""Where the classic engines differ from each other."""

import numpy as np
import pytest

import spritefx as fx

from ..support import PASS_THROUGH, ROOT, error, glsl, noise

VERTEX = (ROOT / "shaders/sprite.vert").read_text()
V4_VERTEX = "uniform mat4 u_MVPMatrix;\n" + VERTEX.replace("CC_PMatrix *", "u_MVPMatrix *")
V4_FRAGMENT = "uniform sampler2D u_texture;\n" + PASS_THROUGH.replace("CC_Texture0", "u_texture")
AXMOL_FRAGMENT = """#version 310 es
precision highp float;
layout(location = COLOR0) in vec4 v_color;
layout(location = TEXCOORD0) in vec2 v_texCoord;
layout(binding = 0) uniform sampler2D u_tex0;
layout(std140) uniform fs_ub { float u_gain; };
layout(location = SV_Target0) out vec4 FragColor;
void main() { FragColor = v_color * texture(u_tex0, v_texCoord) * u_gain; }
"""
AXMOL_VERTEX = """#version 310 es
layout(location = POSITION) in vec4 a_position;
layout(location = TEXCOORD0) in vec2 a_texCoord;
layout(location = COLOR0) in vec4 a_color;
layout(location = COLOR0) out vec4 v_color;
layout(location = TEXCOORD0) out vec2 v_texCoord;
layout(std140) uniform vs_ub { mat4 u_MVPMatrix; };
void main() { gl_Position = u_MVPMatrix * a_position; v_color = a_color; v_texCoord = a_texCoord; }
"""


@pytest.mark.parametrize(
    "precision", ["high", pytest.param("mobile", marks=pytest.mark.half_floats)]
)
@pytest.mark.parametrize(
    ("fragment", "options"),
    [
        (V4_FRAGMENT, {"vertex": V4_VERTEX}),
        (V4_FRAGMENT, {"engine": "cocos2d-x-4"}),
        (AXMOL_FRAGMENT, {"u_gain": 1}),
        (AXMOL_FRAGMENT, {"u_gain": 1, "vertex": AXMOL_VERTEX, "engine": "axmol"}),
    ],
    ids=["v4", "v4 fragment", "axmol fragment", "axmol"],
)
def test_later_engines_draw_a_sprite(fragment, options, precision, rng):
    art, look = noise(rng, (8, 6)), {"tint": "gold", "opacity": 0.6, "background": "navy"}
    shader = fx.Shader(fragment, art, precision=precision, **options)
    assert error(shader.render(**look), fx.Shader(PASS_THROUGH, art).render(**look)) <= 1
    assert not shader.parameters.keys() & {"u_texture", "u_tex0", "u_MVPMatrix"}


def test_version_4_declares_nothing():
    with pytest.raises(fx.ShaderError, match="CC_Texture0"):
        fx.Shader(PASS_THROUGH, engine="cocos2d-x-4")


@pytest.mark.parametrize(("engine", "left"), [("cocos2d-js", 3), ("cocos2d-x", 6)])
def test_the_native_engine_moves_a_sprite_twice_under_mvp(engine, left):
    vertex = VERTEX.replace("CC_PMatrix *", "CC_MVPMatrix *")
    shader = fx.Shader(PASS_THROUGH, size=(2, 2), vertex=vertex, engine=engine)
    frame = fx.Scene((10, 2), [fx.Sprite(shader, at=(3, 0), anchor=(0, 0))]).render()
    assert np.flatnonzero(frame[0, :, 3]).tolist() == [left, left + 1]


@pytest.mark.parametrize(
    ("engine", "channels", "red"),
    [("cocos2d-js", 3, 128), ("cocos2d-x", 4, 128), ("cocos2d-x", 3, 64)],
)
def test_the_native_engine_blends_a_picture_with_no_alpha_as_straight(engine, channels, red):
    shader = fx.Shader(glsl("gl_FragColor = vec4(0.5);"), np.ones((1, 1, channels)), engine=engine)
    assert error(shader.render(background="black")[0, 0, 0], red) <= 1


def test_an_unknown_engine():
    with pytest.raises(ValueError, match="did you mean 'axmol'"):
        fx.Shader(PASS_THROUGH, engine="axmoll")
