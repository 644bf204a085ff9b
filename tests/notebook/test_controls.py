"""The widget's controls fit the shader."""

import numpy as np
import pytest

import spritefx as fx

from ..support import creator_effect, glsl
from .driving import assert_all_agree, controls, move

BLUR = "for (int i = 0; i < 4; i++) gl_FragColor += texture2D(CC_Texture0, v_texCoord);"


def shader_with(declaration, more=""):
    name = declaration.split(";")[0].split("=")[0].split()[-1]
    body = f"gl_FragColor = vec4({name}); {more}"
    return name, fx.Shader(glsl(body, declaration), size=(100, 50))


@pytest.mark.parametrize(
    ("declaration", "more", "span"),
    [
        ("uniform float u; // 0..8", "", (0, 8)),
        ("uniform float u; // how far, from -1.5 to 2", "", (-1.5, 2)),
        ("uniform float u; /* [0, 0.05] */", "", (0, 0.05)),
        ("uniform float u; // range(2, 5, 0.5)", "", (0, 5)),
        ("uniform float u = 3.0; // min=2 max=5", "", (2, 5)),
        ("uniform float u; // 0-100", "", (0, 100)),
        ("uniform float u; // \u8303\u56f40~30", "", (0, 30)),
        ("// -4 .. 4\nuniform float u;", "", (-4, 4)),
        ("uniform float u; // since 2014-10-12, as in v1.2-3.4", "", (0, 1)),
        ("uniform float u = 0.01;", "", (0, 0.02)),
        ("uniform float u = 30.0;", "", (0, 100)),
        ("uniform float u = -3.0;", "", (-10, 10)),
        ("uniform float u_alpha = 1.0;", "", (0, 1)),
        ("uniform float u_angle;", "", (0, 6.3)),
        ("uniform float u_angle;", "gl_FragColor.r = radians(u_angle);", (0, 360)),
        ("uniform float u_radius;", BLUR, (0, 0.05)),
        ("uniform float blurRadius;", f"{BLUR} gl_FragColor.r += gl_FragCoord.x;", (0, 16)),
        ("uniform float outlineSize;", "", (0, 0.05)),
        ("uniform float u;", "gl_FragColor.r = u / 255.0;", (0, 255)),
        ("uniform int u_count;", "", (0, 16)),
    ],
)
def test_a_sliders_ends(interact, declaration, more, span):
    name, shader = shader_with(declaration, more)
    assert tuple(controls(interact(shader))[name]["span"]) == span


def test_a_guess_gives_way_to_the_value_and_all_to_ranges(interact):
    _, guessed = shader_with("uniform float u;")
    _, stated = shader_with("uniform float u; // 0..8")
    assert controls(interact(guessed, u=0.004))["u"]["span"] == [0, 0.01]
    assert controls(interact(stated, u=0.004))["u"]["span"] == [0, 8]
    assert controls(interact(stated, ranges={"u": (2, 3)}))["u"]["span"] == [2, 3]


@pytest.mark.parametrize(
    ("ranges", "error", "message"),
    [
        ({"phse": (0, 1)}, TypeError, "did you mean 'phase'"),
        ({"phase": (5, 5)}, ValueError, r"range of phase must be \(low, high\)"),
        ({"phase": (0, 200)}, ValueError, "from 0 to 100"),
        ({"phase": 3}, ValueError, "2 finite numbers"),
        ({"tint": (0, 1)}, ValueError, "no slider"),
        ([(0, 1)], TypeError, "ranges must be a dict"),
    ],
)
def test_bad_ranges(ranges, error, message):
    with pytest.raises(error, match=message):
        fx.Moon().interact(ranges=ranges)


def test_editor_hints_and_macros(interact):
    settings = """properties: { glow: { value: [1, 0, 0, 1], editor: { type: color } },
        width: { value: 2, editor: { range: [1, 9, 0.5], tooltip: Wide } } }"""
    declared = "uniform U { vec4 glow; float width; };"
    value = "glow\n#if WIDE\n* width / 4.0\n#endif\n"
    effect = fx.Shader(creator_effect(value, declared, settings=settings), size=(2, 2))
    tuner = interact(effect)
    assert controls(tuner)["glow"]["kind"] == "color"
    assert "width" not in controls(tuner)
    move(tuner, {"defines.WIDE": 1})
    width = controls(tuner)["width"]
    assert (width["span"], width["step"], width["help"]) == ([1, 9], 0.5, "Wide")
    assert_all_agree(tuner, effect, effect.render(defines={"WIDE": True}))


def test_colours_arrays_and_matrices(interact):
    declared = (
        "uniform vec3 u_glowColor, u_normal; uniform float w[3]; uniform mat2 m; uniform bool b;"
    )
    body = "gl_FragColor = vec4(u_glowColor + u_normal + vec3(0, w[2] + m[1][0] * float(b), 0), 1);"
    shader = fx.Shader(glsl(body, declared), size=(1, 1))
    tuner = interact(shader)
    found = {name: (each["kind"], each["shape"]) for name, each in controls(tuner).items()}
    assert found["u_glowColor"] == ("color", [1, 3])
    assert (found["u_normal"], found["w"]) == (("number", [1, 3]), ("number", [3, 1]))
    move(tuner, {"u_glowColor": (1, 0, 0), "w": (0, 0, 0.2), "m": (0, 0.4, 0, 0), "b": 1})
    assert_all_agree(tuner, shader, [[[255, 153, 0, 255]]])


@pytest.mark.parametrize(
    ("source", "has_time"),
    [
        (glsl("gl_FragColor = vec4(1);", "uniform float u_time;"), False),
        (glsl("gl_FragColor = vec4(u_time);", "uniform float u_time;"), True),
        (glsl("gl_FragColor = CC_SinTime;"), True),
        (creator_effect("vec4(1.0)", "#include <cc-global>"), False),
        (creator_effect("cc_time", "#include <cc-global>"), True),
        (
            creator_effect("vec4(1.0)\n#if ON\n* time\n#endif\n", "uniform U { float time; };"),
            False,
        ),
    ],
)
def test_time_appears_only_when_it_is_used(interact, source, has_time):
    shader = fx.Shader(source, size=(2, 2))
    assert ("time" in controls(interact(shader))) == has_time
    assert ("time" in controls(interact(fx.Scene((4, 4), [shader])))) == has_time


def test_the_gas_has_a_time_once_it_drifts(interact):
    tuner = interact(fx.Gas(np.eye(4), size=(8, 8), tile=4))
    assert "time" not in controls(tuner)
    move(tuner, {"drift": (3, 0)})
    assert "time" in controls(tuner)


def test_the_moons_radii_push_each_other(interact):
    tuner = interact(fx.Scene((64, 64), {"moon": fx.Moon()}))
    for name, radius in (("moon.mask_radius", 50), ("moon.moon_radius", 90)):
        move(tuner, {name: radius})
        assert tuner.settings["moon.mask_radius"] == tuner.settings["moon.moon_radius"] == radius
        assert not tuner.error


def test_what_has_no_default_can_be_set_and_unset(interact):
    moon = fx.Moon(size=(32, 32))
    tuner = interact(moon)
    assert controls(tuner)["glow"]["isOptional"]
    move(tuner, {"glow": (255, 0, 0, 255), "background": (0, 0, 128, 255)})
    assert_all_agree(tuner, moon, moon.render(glow="red", background="navy"))
    move(tuner, {"glow": None})
    assert_all_agree(tuner, moon, moon.render(background="navy"))
