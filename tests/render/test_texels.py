"""A pixel that lies on one texel reads just that texel. Any other is filtered."""

import numpy as np
import pytest

import spritefx as fx

from ..support import ROOT, creator_effect, error, glsl, noise

SIZE = (301, 77)  # no UV of it is a round number
VERTEX = (ROOT / "shaders/sprite.vert").read_text()
READ = "texture2D(CC_Texture0, v_texCoord)"
SAMPLERS = {2: "texture", 3: "cc_spriteTexture"}


@pytest.fixture
def holes(rng):
    texture = noise(rng, SIZE)
    texture[..., 3] = rng.choice([0, 255], SIZE[::-1])
    return texture


def clear_where(read, before="", declarations=""):
    """White where the read has no alpha at all."""
    return glsl(f"{before} gl_FragColor = vec4({read}.a == 0.0);", declarations)


def effect(value, version=3, head=""):
    sampler = SAMPLERS[version]
    return creator_effect(
        value.format(sampler), f"uniform sampler2D {sampler};\n{head}", version=version
    )


def is_white(frame):
    return frame[..., 0] == 255


@pytest.mark.parametrize(
    "source",
    [
        clear_where(READ),
        clear_where("texture2D(CC_Texture0, v_texCoord.xy)"),
        clear_where("texture2D(CC_Texture0, b)", "vec2 a = v_texCoord; vec2 b = a.st;"),
        clear_where(f"({READ} + u * texture2D(CC_Texture0, -v_texCoord))", "", "uniform float u;"),
        effect("vec4(texture({}, uv).a == 0.0)"),
        effect("vec4(texture2D({}, uv).a == 0.0)", version=2),
        effect(
            "vec4(CCSampleWithAlphaSeparated({}, uv).a == 0.0)", head="#include <embedded-alpha>"
        ),
    ],
)
def test_a_clear_texel_beside_a_solid_one_is_wholly_clear(holes, source):
    assert (is_white(fx.Shader(source, holes).render()) == (holes[..., 3] == 0)).all()


def test_with_a_copy_of_the_engines_vertex_shader(holes):
    frame = fx.Shader(clear_where(READ), holes, vertex=VERTEX).render()
    assert (is_white(frame) == (holes[..., 3] == 0)).all()


def test_flipped_and_through_a_render_texture(holes):
    shader = fx.Shader(clear_where(READ), fx.Texture(fx.Scene(SIZE, {"art": holes})))
    frame = fx.Scene(SIZE, {"it": fx.Sprite(shader, flip_x=True)}).render()
    assert (is_white(frame) == (holes[:, ::-1, 3] == 0)).all()


def assert_filtered(source, texture, *, vertex=None, **settings):
    """Against the same shader with a bias of 0 in its reads, which keeps them from being known."""
    plain = source.replace("/*bias*/", ", 0.0")
    assert plain != source
    frames = [
        fx.Shader(each, picture, vertex=vertex).render(**settings)
        for each, picture in (
            (source, texture),
            (plain, texture),
            (plain, fx.Texture(texture, filter="nearest")),
        )
    ]
    assert error(frames[0], frames[1]) <= 1
    assert error(frames[0], frames[2]) > 30


@pytest.mark.parametrize(
    ("body", "declarations"),
    [
        ("vec2 uv = v_texCoord; uv.x += 0.001; C = AT(uv);", ""),
        ("vec2 uv = v_texCoord; move(uv); C = AT(uv);", "void move(inout vec2 p) { p *= 0.9; }"),
        ("v_texCoord *= 0.9; C = AT(v_texCoord);", ""),
        ("vec2 uv = v_texCoord * 0.9; { vec2 v_texCoord = uv; C = AT(v_texCoord); }", ""),
        ("C = at(v_texCoord * 0.9);", "vec4 at(vec2 v_texCoord) { return AT(v_texCoord); }"),
        ("C = AT(v_texCoord.yx);", ""),
        (
            "C = far(CC_Texture0, v_texCoord);",
            "vec4 far(sampler2D s, vec2 p) { return texture2D(s, p * 0.9 /*bias*/); }",
        ),
    ],
)
def test_a_read_elsewhere_is_filtered(rng, body, declarations):
    source = glsl(body, declarations).replace("C =", "gl_FragColor =")
    for place in ("uv", "v_texCoord", "v_texCoord.yx"):
        source = source.replace(f"AT({place})", f"texture2D(CC_Texture0, {place} /*bias*/)")
    assert_filtered(source, noise(rng, SIZE, 3))


SHOW = glsl("gl_FragColor = texture2D(CC_Texture0, v_texCoord /*bias*/);")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= a_texCoord;", "= a_texCoord * 0.9;"),
        ("= a_texCoord;", "= a_texCoord; v_texCoord.x *= 0.9;"),
        ("= a_texCoord;", "= a_texCoord; if (a_color.r > 0.5) v_texCoord *= 0.9;"),
        ("v_texCoord = a", "v_texCoord = 0.9 * a_texCoord; vec2 v_texCoord = a"),
        ("v_texCoord = a", "v_texCoord = 0.9 * a_texCoord; return; v_texCoord = a"),
        ("* a_position;", "* a_position; gl_Position.x *= 0.9;"),
        ("* a_position;", "* (a_position + vec4(0.5, 0.0, 0.0, 0.0));"),
        ("* a_position;", "* vec4(a_position.xyz, 1.1);"),
    ],
)
def test_a_vertex_stage_that_moves_anything_is_filtered(rng, old, new):
    assert_filtered(SHOW, noise(rng, SIZE, 3), vertex=VERTEX.replace(old, new))


@pytest.mark.parametrize("vertex", [None, VERTEX])
def test_a_given_projection_is_filtered(rng, vertex):
    zoomed = np.diag([2.6 / SIZE[0], 2.6 / SIZE[1], 1, 1])
    zoomed[:2, 3] = -1
    assert_filtered(SHOW, noise(rng, SIZE, 3), vertex=vertex, CC_PMatrix=zoomed)


def test_each_frame_of_a_batch_is_judged_alone(rng):
    texture = noise(rng, SIZE, 3)
    scene = fx.Scene((302, 77), {"it": fx.Shader(SHOW, texture)})
    whole, half, next_whole = scene.render(it={"at": [(x, 38.5) for x in (150.5, 151, 151.5)]})
    assert (whole[:, :-1, :3] == texture).all()
    assert (next_whole[:, 1:, :3] == texture).all()
    assert error(half[:, 1:-1, :3], texture[:, 1:] / 2 + texture[:, :-1] / 2) <= 0.6


def test_each_sampler_is_judged_by_its_own_size(rng):
    both = f"gl_FragColor = vec4({READ}.r, texture2D(u_ramp, v_texCoord).r, 0.0, 1.0);"
    texture, ramp = noise(rng, SIZE, 3), np.uint8([[0, 255]])
    frame = fx.Shader(glsl(both, "uniform sampler2D u_ramp;"), texture).render(u_ramp=ramp)
    expected = np.clip((np.arange(SIZE[0]) + 0.5) / SIZE[0] * 2 - 0.5, 0, 1) * 255
    assert (frame[..., 0] == texture[..., 0]).all()
    assert error(frame[0, :, 1], expected) <= 0.6


def test_a_vertex_stage_may_use_up_the_varyings():
    many = "varying vec4 v_many[26];"
    writes = "".join(f"v_many[{i}] = a_color * {i}.0;" for i in range(26))
    vertex = VERTEX.replace("void main()\n{", f"{many} void main() {{ {writes}")
    uniforms = "".join(f"uniform vec4 u{i};" for i in range(8))
    terms = [f"v_many[{i}]" for i in range(26)] + [f"u{i}" for i in range(8)]
    source = glsl(f"gl_FragColor = ({' + '.join(terms)}) / 325.0;", many + uniforms)
    assert (fx.Shader(source, size=(3, 3), vertex=vertex).render() == 255).all()
