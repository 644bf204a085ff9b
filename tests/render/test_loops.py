"""A loop runs to its end, or raises. It never hangs, and is never cut short in silence."""

import contextlib

import numpy as np
import pytest

import spritefx as fx

from ..support import ROOT, counted, glsl

SPIN = "x = fract(x * 1.7 + 0.1);"
ENDLESS = {
    "while": f"while (x >= u_zero) {{ {SPIN} }}",
    "true": f"while (true) {{ {SPIN} }}",
    "for": f"for (;;) {SPIN}",
    "counter": f"for (int i = 0; i < 9; i++) {{ i -= int(u_zero) + 1; {SPIN} }}",
    "do": f"do {{ {SPIN} }} while (x >= u_zero);",
    "nested": f"for (int i = 0; i < 9; i++) while (x >= u_zero) {SPIN}",
    "macro": "FOREVER { x += u_zero; }",
    "keyword macro": f"LOOP (int i = 0; i < 100000; i++) {SPIN}",
    "corner": f"while (v_texCoord.x > 0.9 && v_texCoord.y > 0.9) {{ {SPIN} }}",
    "discard": f"while (x >= u_zero) {{ {SPIN} }} if (x < 2.0) discard;",
}
DECLARED = "uniform float u_zero;\n#define FOREVER while (x < 9.0)\n#define LOOP for"


def counting(loop, **options):
    body = f"highp float n = 0.0; {loop} gl_FragColor = vec4(n == u_turns);"
    return fx.Shader(glsl(body, "uniform highp float u_turns;"), **{"size": (16, 8)} | options)


@pytest.mark.parametrize("loop", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_raises(loop):
    source = glsl(f"float x = v_texCoord.x; {loop} gl_FragColor = vec4(x);", DECLARED)
    with pytest.raises(fx.ShaderError, match=r"<source>:6: .* 65,000 turns"):
        fx.Shader(source, size=(320, 180)).render()
    assert fx.Moon().render().any()


@pytest.mark.parametrize("options", [{}, {"blend": "add"}, {"size": (8, 8), "opacity": [1] * 99}])
def test_little_is_shaded_before_it_raises(options):
    source = glsl(f"float x = 0.0; {ENDLESS['while']} gl_FragColor = vec4(x);", DECLARED)
    shader = fx.Shader(source, **{"size": (3840, 2160)} | options)

    def render():
        with pytest.raises(fx.ShaderError):
            shader.render()

    assert counted("pixels_shaded", render) < 3840 * 2160 / 6


def test_an_endless_loop_in_the_vertex_shader():
    loop = "vec4 p = a_position; while (p.w > 0.0) p.x += 1.0;\n gl_Position = p;//"
    vertex = (ROOT / "shaders/sprite.vert").read_text().replace("gl_Position =", loop)
    with pytest.raises(fx.ShaderError, match=r"<vertex>:12: this loop"):
        fx.Shader(glsl("gl_FragColor = vec4(1.0);"), vertex=vertex).render()


@pytest.mark.parametrize("turns", [0, 9, 64, 65, 3000, 60_000])
@pytest.mark.parametrize(
    "loop",
    [
        "for (int i = 0, j = 0; float(i) < u_turns; i++, j++) n += 1.0;",
        "if (u_turns >= 0.0) while (n < u_turns) n += 1.0; else n = 5.0;",
        "n = -1.0; do n += 1.0; while (n < u_turns);",
        "while (n++ < u_turns); n -= 1.0;",
    ],
)
def test_long_loops_finish(loop, turns):
    assert (counting(loop).render(u_turns=[turns, turns]) == 255).all()


@pytest.mark.half_floats
def test_loops_are_guarded_at_mobile_precision_too():
    shader = counting("while (n < u_turns) n += 1.0;", precision="mobile")
    assert (shader.render(u_turns=40_000) == 255).all()
    with pytest.raises(fx.ShaderError):
        shader.render(u_turns=1e30)


def test_a_loop_past_the_limit_raises_and_shorter_ones_still_run():
    shader = counting("while (n < u_turns) n += 1.0;")
    with pytest.raises(fx.ShaderError):
        shader.render(u_turns=70_000)
    assert (shader.render(u_turns=5) == 255).all()


def test_neighbouring_pixels_that_use_up_mesas_budget_together():
    loop = (
        "for (int i = 0; i < (mod(gl_FragCoord.x, 2.0) {} 1.0 ? int(u_turns) : 0); i++)"
        "    n += sign(u_turns + sin(n));"
    )
    shader = counting(loop.format("<") + loop.format(">"))
    with contextlib.suppress(fx.ShaderError):  # older Mesa must raise, and newer must be right
        assert (shader.render(u_turns=40_000) == 255).all()


def test_no_colour_is_kept_for_reporting():
    body = "for (int i = 0; float(i) < u; i++) gl_FragColor = texture2D(CC_Texture0, v_texCoord);"
    art = np.uint8([[(253, 1, 254, 2), (255, 255, 255, 255)]])
    shader = fx.Shader(glsl(body, "uniform float u;"), fx.Texture(art, premultiply=False), u=1)
    assert np.array_equal(shader.render(background="black")[..., :3], art[..., :3])


def test_a_blended_shader_is_drawn_once_and_right_however_long_its_loops():
    body = (
        "float n = 0.0; while (n < u * v_texCoord.y) n += 1.0; gl_FragColor = vec4(0.2, 0, 0, 1);"
    )
    shader = fx.Shader(
        glsl(body, "uniform float u;"), size=(16, 16), blend="add", background="black"
    )
    assert counted("pixels_shaded", lambda: shader.render(u=9)) == 16 * 16
    assert (shader.render(u=[9, 5000, 9])[..., 0] == 51).all()


def test_one_dear_frame_does_not_slow_those_after_it():
    shader = counting("while (n < u_turns) n += 1.0;", size=(300, 300))
    cheap = counted("draws", lambda: shader.render(u_turns=3))
    assert counted("draws", lambda: shader.render(u_turns=5000)) > cheap
    shader.render(u_turns=3)
    assert counted("draws", lambda: shader.render(u_turns=3)) == cheap
