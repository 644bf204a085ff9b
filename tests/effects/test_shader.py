"""fx.Shader gives a shader what the engine would."""

import numpy as np
import pytest

import spritefx as fx

from .. import reference
from ..support import PASS_THROUGH, ROOT, SAMPLES, error, glsl, noise

VERTEX = (ROOT / "shaders/sprite.vert").read_text()


def color_of(expression, declarations="", **parameters):
    """The RGB, from 0 to 1, that a vec3 expression has in the top-left pixel."""
    shader = fx.Shader(glsl(f"gl_FragColor = vec4({expression}, 1.0);", declarations), size=(8, 4))
    return pytest.approx((shader.render(**parameters)[0, 0, :3] / 255).tolist(), abs=0.003)


def test_the_engines_clock():
    t = 0.2
    assert color_of("CC_Time.xzw", time=t) == [t / 10, 2 * t, 4 * t]
    assert color_of("CC_SinTime.xzw", time=1) == [1 / 8, 1 / 2, np.sin(1)]
    assert color_of("CC_CosTime.yzw", time=1) == [1 / 4, 1 / 2, np.cos(1)]


def test_random_numbers_depend_on_the_time_alone():
    shader = fx.Shader(glsl("gl_FragColor = CC_Random01;"))
    numbers = shader.uniforms(time=[0, 1, 0])["CC_Random01"]
    assert numbers[0].tolist() == numbers[2].tolist() != numbers[1].tolist()
    assert ((numbers >= 0) & (numbers < 1)).all()


@pytest.mark.parametrize("name", ["time", "u_time", "iTime", "iGlobalTime", "uTime"])
def test_conventional_time(name):
    assert color_of(f"vec3({name})", f"uniform float {name};", time=0.4) == [0.4] * 3
    given = {"time": 0.4, "uniforms": {name: 0.8}}
    assert color_of(f"vec3({name})", f"uniform float {name};", **given) == [0.8] * 3


@pytest.mark.parametrize("name", ["resolution", "u_resolution", "iResolution", "u_screenSize"])
def test_conventional_resolution(name):
    declared = f"uniform vec3 {name};"
    assert color_of(f"{name} / 10.0", declared) == [0.8, 0.4, 0.1]
    assert color_of(f"{name} / 10.0", declared, **{name: (2, 2, 2)}) == [0.2] * 3


@pytest.mark.parametrize("vertex", [None, VERTEX])
def test_y_is_up_for_derivatives_and_faces(vertex):
    body = (
        "gl_FragColor = vec4(dFdy(gl_FragCoord.y), -4.0 * dFdy(v_texCoord.y), gl_FrontFacing, 1);"
    )
    assert error(fx.Shader(glsl(body), size=(4, 4), vertex=vertex).render(), 255) == 0


@pytest.mark.parametrize(
    ("declared", "expression", "value"),
    [
        ("float u", "u, u * 2.0, u * 3.0", 0.2),
        ("vec3 u", "u", (0.2, 0.4, 0.6)),
        ("ivec3 u", "vec3(u) / -5.0", (-1, -2, -3)),
        ("bool u", "u ? vec3(0.2, 0.4, 0.6) : vec3(0)", True),
        ("bvec2 u", "u.x ? 0.2 : 0.0, u.y ? 0.0 : 0.4, 0.6", (True, False)),
        ("float u[3]", "u[0], u[1], u[2]", (0.2, 0.4, 0.6)),
        ("vec2 u[N]", "u[0], u[1].y", [(0.2, 0.4), (0, 0.6), (1, 1), (1, 1)]),
        ("mat3 u", "u * vec3(1, 0, 0)", [(0.2, 9, 9), (0.4, 9, 9), (0.6, 9, 9)]),
        ("mat2x3 u", "u * vec2(0, 1)", [(9, 0.2), (9, 0.4), (9, 0.6)]),
    ],
)
def test_uniform_types(declared, expression, value):
    declarations = f"#define N 4\nuniform {declared};"
    assert color_of(expression, declarations, u=value) == [0.2, 0.4, 0.6]
    shader = fx.Shader(glsl(f"gl_FragColor = vec4({expression}, 1);", declarations), size=(1, 1))
    assert shader.parameters["u"].shape == np.shape(value)
    assert shader.render(u=[value, value]).tolist() == [[[[51, 102, 153, 255]]]] * 2


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"u_count": 1.5}, ValueError, "u_count must be a whole number"),
        ({"u_shift": 1}, ValueError, "u_shift must be 2 finite numbers"),
        ({"u_shift": (1e39, 0)}, ValueError, r"2 finite numbers, not 1e\+39, which is too large$"),
        ({"rotation": 9}, TypeError, r"'rotation'; it belongs to a sprite in a scene"),
        ({"motion": 9}, TypeError, "'motion'; choose from"),
        ({"u_mask": 3}, TypeError, "u_mask must be a path"),
        ({"u_shfit": 1}, TypeError, "did you mean 'u_shift'"),
        ({"u_unused": (1, 2)}, ValueError, "u_unused must be 3"),
    ],
)
def test_uniforms_are_checked_by_type(arguments, error, message):
    declared = """uniform int u_count; uniform vec2 u_shift;
        uniform sampler2D u_mask; uniform vec3 u_unused;"""
    shader = fx.Shader(
        glsl("gl_FragColor = texture2D(u_mask, u_shift) * float(u_count);", declared)
    )
    with pytest.raises(error, match=message):
        shader.render(**arguments)


def test_a_dropped_uniform_is_accepted_but_not_listed():
    assert color_of("vec3(1)", "uniform float a, b[2];", a=1, b=(1, 2)) == [1, 1, 1]
    assert "a" not in fx.Shader(glsl("gl_FragColor = vec4(1);", "uniform float a;")).parameters


def test_dropped_members_and_elements_are_accepted_too():
    declared = "struct L { float a, b; vec2 c[2]; }; uniform L l[2]; uniform sampler2D s[2];"
    uniforms = {"l[0].a": 0.2, "l[0].b": 1, "l[1].c": np.eye(2), "s[1]": np.ones((1, 1))}
    assert color_of("vec3(l[0].a)", declared, uniforms=uniforms) == [0.2] * 3


def test_structs_initialisers_and_clashing_names():
    declared = """struct L { float power; }; uniform L light;
        uniform mat2 m = mat2(0, .4, 0, 0); uniform float opacity;"""
    uniforms = {"light.power": 0.2, "opacity": 0.6}
    assert color_of("light.power, m[0][1], opacity", declared, uniforms=uniforms) == [0.2, 0.4, 0.6]


def test_effects_that_share_a_program_keep_their_own_uniforms():
    assert color_of("vec3(u)", "uniform float u;", u=1) == [1, 1, 1]
    assert color_of("vec3(u)", "uniform float u;") == [0, 0, 0]


@pytest.mark.parametrize(
    ("name", "declared"),
    [
        ("u_mask", "uniform sampler2D u_mask;"),
        ("CC_Texture1", ""),
        ("u[1]", "uniform sampler2D u[2];"),
    ],
)
def test_samplers(name, declared, rng):
    sprite, *masks = (noise(rng, (5, 3), 3) for _ in range(3))
    shader = fx.Shader(glsl(f"gl_FragColor = texture2D({name}, v_texCoord);", declared), sprite)
    assert np.array_equal(shader.render()[..., :3], sprite)
    assert np.array_equal(shader.render(uniforms={name: masks})[..., :3], masks)
    assert np.array_equal(shader.uniforms(uniforms={name: masks})[name][..., :3], masks)
    assert np.array_equal(shader.render()[..., :3], sprite)


@pytest.mark.parametrize(
    "matrix", ["CC_PMatrix", "CC_MVPMatrix", "CC_PMatrix * CC_MVMatrix", "u_MVPMatrix"]
)
def test_custom_vertex_shaders(matrix, rng):
    moved = f"{matrix} * (a_position + vec4(u_shift, 0, 0))"
    vertex = "uniform vec2 u_shift; uniform mat4 u_MVPMatrix;\n" + VERTEX.replace(
        "CC_PMatrix * a_position", moved
    )
    texture = noise(rng, (8, 6), 3)
    frame = fx.Shader(PASS_THROUGH, texture, vertex=vertex).render(u_shift=[(0, 0), (2, 1)])[1]
    assert error(frame[:5, 2:, :3], texture[1:, :6]) <= 1
    assert not frame[5].any()
    assert not frame[:, :2].any()


@pytest.mark.parametrize(
    ("blend", "formula"),
    [
        ("normal", lambda s, d: s + d * (1 - s[..., 3:])),
        ("add", lambda s, d: s * s[..., 3:] + d),
        ("multiply", lambda s, d: s * d + d * (1 - s[..., 3:])),
        ("screen", lambda s, d: s + d * (1 - s)),
        (
            ("SRC_ALPHA", "GL_ONE_MINUS_SRC_ALPHA"),
            lambda s, d: s * s[..., 3:] + d * (1 - s[..., 3:]),
        ),
        (("ZERO", "SRC_COLOR"), lambda s, d: s * d),
    ],
)
def test_blends(blend, formula, rng):
    texture, background = noise(rng, (40, 6)), noise(rng, (44, 9), 3)
    source = PASS_THROUGH.replace("{", "{ if (gl_FragCoord.x < 5.0) discard;")
    frame = fx.Shader(source, texture, blend=blend).render(background=background, position=(2, 1))
    expected = np.dstack([background / 255, np.ones((9, 44))])
    expected[1:7, 5:42] = formula(reference.uploaded(texture), expected[1:7, 2:42])[:, 3:]
    assert error(frame[..., :3], expected[..., :3].clip(0, 1) * 255) <= 1.5
    assert (frame[..., 3] == 255).all()


def test_light_with_no_alpha_adds_to_the_background():
    shader = fx.Shader(glsl("gl_FragColor = vec4(0.8, 0.2, 0, 0);"), size=(70, 1))
    assert error(shader.render(background=(100, 100, 100)), (255, 151, 100, 255)) == 0


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"blend": "ad"}, ValueError),
        ({"blend": ("ONE", "TWO")}, ValueError),
        ({"blend": 1}, TypeError),
        ({"precision": "low"}, ValueError),
    ],
)
def test_bad_options(options, error):
    with pytest.raises(error, match=next(iter(options))):
        fx.Shader(PASS_THROUGH, **options)


@pytest.mark.parametrize("size", [(64, 64), (37, 21)])
def test_a_batch_equals_its_single_frames_even_for_sine_noise(size):
    body = """vec2 p = v_texCoord + gl_FragCoord.xy;
        float n = fract(sin(dot(p, vec2(12.9, 78.2)) + time) * 43758.5);
        if (n < 0.2) discard; gl_FragColor = vec4(n, fwidth(n), 0, 1);"""
    shader, times = fx.Shader(glsl(body, "uniform float time;"), size=size), np.arange(150)
    assert np.array_equal(shader.render(time=times), [shader.render(time=t) for t in times])


def test_the_blur_is_a_box_filter(rng):
    texture = noise(rng, (16, 16), 3)
    padded = np.pad(texture, ((1, 1), (1, 1), (0, 0)), mode="edge")
    expected = np.mean([padded[y : y + 16, x : x + 16] for y in range(3) for x in range(3)], axis=0)
    assert (
        error(fx.Shader(SAMPLES / "blur.fsh", texture).render(u_radius=1 / 16)[..., :3], expected)
        <= 1
    )


def test_light_with_no_alpha_survives_without_a_background():
    source = glsl("gl_FragColor = vec4(1.0, 0.5, 0.0, 0.0) * v_texCoord.x;")
    shader = fx.Shader(source, size=(70, 1))
    over_black = shader.render(background="black")[..., :3]
    for frame in (
        shader.render(),
        shader.render(background="transparent"),
        fx.Scene((70, 1), [shader, np.zeros((1, 1, 4))]).render(),
    ):
        assert error(reference.premultiplied(frame)[..., :3] * 255, over_black) <= 1


def test_position_is_the_place_on_the_screen():
    body = "gl_FragColor = vec4(gl_FragCoord.xy, resolution);"
    shader = fx.Shader(glsl(body, "uniform vec2 resolution;"), size=(2, 2))
    raw = shader.raw(background=np.ones((7, 9)), position=(3, 1))
    assert raw[1, 3].tolist() == [3.5, 5.5, 9, 7]
    assert np.count_nonzero(raw[..., 0]) == 4


def test_raw_is_what_the_shader_wrote():
    body = """if (gl_FragCoord.x < 1.0) discard;
        for (int i = 0; float(i) < u; i++) {}
        gl_FragColor = vec4(-2.5 * u, 1.0 / zero, sqrt(-u), 0.001);"""
    shader = fx.Shader(glsl(body, "uniform float u, zero;"), size=(2, 1), blend="add")
    raw = shader.raw(u=[1, 400], background="red")
    assert raw.dtype == np.float32
    assert not raw[:, 0, 0].any()
    expected = np.float32([(-2.5, np.inf, np.nan, 0.001), (-1000, np.inf, np.nan, 0.001)])
    assert np.array_equal(raw[:, 0, 1], expected, equal_nan=True)


@pytest.mark.parametrize(
    ("defines", "color"),
    [
        (None, [0, 0, 51]),
        ({"RED": True, "GREEN": 2}, [255, 255, 51]),
        ({"RED": False, "GREEN": False, "BLUE": 1.0}, [0, 0, 255]),
        ({"BLUE": "0.2 * 2.0"}, [0, 0, 102]),
    ],
)
def test_defines(defines, color, tmp_path):
    lines = "\n#ifdef RED\nc.r = 1.0;\n#endif\n#if GREEN > 1\nc.g = 1.0;\n#endif\n"
    source = glsl(f"vec4 c = vec4(0, 0, BLUE, 1);{lines}gl_FragColor = c;", "#define BLUE 0.2")
    shader = fx.Shader(source, size=(1, 1), defines=defines)
    shader.export(tmp_path)
    for each in (shader, fx.Shader(tmp_path / "shader.frag", size=(1, 1))):
        assert each.render()[0, 0, :3].tolist() == color


@pytest.mark.parametrize(
    "defines", [["A"], {"A B": 1}, {"A": None}, {"A": np.nan}, {"A": "1\n#if"}]
)
def test_bad_defines(defines):
    with pytest.raises((TypeError, ValueError), match="defines"):
        fx.Shader(PASS_THROUGH, defines=defines)


def test_a_vector_takes_a_css_colour():
    assert color_of("u", "uniform vec3 u;", u="#336699") == [0.2, 0.4, 0.6]
    assert color_of("u.aaa", "uniform vec4 u;", u="#00000033") == [0.2] * 3


def test_a_uniform_named_like_a_parameter_is_never_missed_in_silence():
    shader = fx.Shader(
        glsl("gl_FragColor = vec4(opacity) * v_fragmentColor;", "uniform float opacity;")
    )
    with pytest.raises(TypeError, match=r"uniforms=\{'opacity'"):
        shader.render(opacity=1)
    assert shader.render(opacity=0.4, uniforms={"opacity": 0.5})[0, 0, 3] == 51


@pytest.mark.parametrize(
    ("step", "default"), [("1.0 / u_texSize", (8, 4)), ("2.0 * u_texSize", (0, 0))]
)
def test_a_texture_size_is_filled_in_only_where_that_is_plainly_meant(step, default):
    source = glsl(f"gl_FragColor = vec4(v_texCoord + {step}, 0, 1);", "uniform vec2 u_texSize;")
    assert fx.Shader(source, np.ones((4, 8))).parameters["u_texSize"].default == default
