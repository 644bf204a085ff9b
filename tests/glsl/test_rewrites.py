"""Shaders that a reading of their text alone would get wrong."""

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main
from spritefx._cocos.classic import load_classic
from spritefx._glsl.cost import estimate

from ..support import ROOT, glsl

VERTEX = (ROOT / "shaders/sprite.vert").read_text()
GOOD = "vec4(0.2, 0.4, 0.6, 1.0)"
USES_C = "void main() { gl_FragColor = C; }"
ES_300 = "#version 300 es\nprecision highp float;\n"

SOURCES = {
    "a long fixed loop": glsl(
        "vec4 s = vec4(0.0); for (int i = 0; i < 65; i++) s += u / 65.0; gl_FragColor = s;",
        "uniform highp vec4 u;",
    ).replace("vec4 s", "highp vec4 s"),
    "a block": ES_300 + "uniform B { float v; vec4 u; }; out vec4 c; void main() { c = u; }",
    "a block with layouts": ES_300
    + "layout(std140) uniform; layout(std140) uniform B { layout(row_major) mat4 m; vec4 u; };"
    + "out vec4 c; void main() { c = u; }",
    "location 1 first": ES_300
    + "layout(location = 1) out vec4 a; layout(location = 0) out vec4 b;"
    + f"void main() {{ a = vec4(1); b = {GOOD}; }}",
    "a prototype": ES_300
    + "void f(\nout vec4 c);\nout vec4 color;\n"
    + f"void f(out vec4 c) {{ c = {GOOD}; }} void main() {{ f(color); }}",
    "both stages at 330": "#version 330\n#ifdef VERTEX\nin vec4 a_position; out vec4 v;"
    f"void main() {{ v = {GOOD}; gl_Position = CC_PMatrix * a_position; }}\n#endif\n"
    "#ifdef FRAGMENT\nin vec4 v; out vec4 c; void main() { c = v; }\n#endif\n",
    "dead frag data": glsl(
        f"\n#if 0\ngl_FragData[0] = vec4(1.0);\n#else\ngl_FragColor = {GOOD};\n#endif\n"
    ),
    "a statement macro": glsl(
        f"SET({GOOD});", "#define SET(c) do { gl_FragColor = c; } while (false)"
    ),
    "a local": glsl(f"vec4 sum; sum += {GOOD}; gl_FragColor = sum;"),
    "a local in a loop": glsl(
        f"for (int i = 0; i < 3; i++) {{ vec4 a, b = {GOOD}; a += b; gl_FragColor = a; }}"
    ),
    "arrays and structs": glsl(
        f"S s; vec4 a[2]; gl_FragColor = {GOOD} + s.c[1] + a[1] + g[0] + s.m[0].xyxy;",
        "struct S { mat2 m; vec4 c[2]; }; vec4 g[2];",
    ),
    "an out parameter": glsl(
        "vec4 c = vec4(1.0); f(c); gl_FragColor = c;", f"void f(out vec4 c) {{ c += {GOOD}; }}"
    ),
    "the output": glsl(f"gl_FragColor += {GOOD};"),
    "a later keyword": glsl("gl_FragColor = flat;", "uniform vec4 u; \n#define flat u"),
    "js head": f'const head = "#define C {GOOD}\\n";\nf = head + "{USES_C}";',
    "js template": f"let c = `{GOOD}`;\nexport default `void main() {{ gl_FragColor = ${{c}}; }}`",
    "lua head": f"local head = [[\n#define C {GOOD}\n]]\nf = head .. [[{USES_C}]]",
}


@pytest.mark.parametrize("precision", ["high", "mobile"])
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_the_right_colour(source, precision):
    shader = fx.Shader(source, size=(9, 9), precision=precision)
    given = {"u": (0.2, 0.4, 0.6, 1)} if "u" in shader.parameters else {}
    assert np.abs(shader.render(**given) - np.array([51, 102, 153, 255])).max() <= 1


def test_names_that_later_versions_reserve():
    declared = "uniform float filter; struct S { float flat; }; uniform S active;"
    shader = fx.Shader(
        glsl("gl_FragColor = vec4(filter, active.flat, 0, 1);", declared), size=(1, 1)
    )
    assert shader.render(filter=1, uniforms={"active.flat": 0.2}).tolist() == [[[255, 51, 0, 255]]]


def test_a_block_with_an_instance_name():
    source = ES_300 + "uniform B { vec4 u; } b; out vec4 c; void main() { c = b.u; }"
    assert fx.Shader(source, size=(1, 1)).render(uniforms={"b.u": "red"}).tolist() == [
        [[255, 0, 0, 255]]
    ]


def test_only_the_live_length_of_an_array_counts():
    declared = "\n#ifdef BIG\n#define N 8\n#else\n#define N 3\n#endif\nuniform float u[N];"
    source = glsl("gl_FragColor = vec4(u[0]);", declared)
    assert fx.Shader(source).parameters["u"].shape == (3,)
    assert fx.Shader(source, defines={"BIG": True}).parameters["u"].shape == (8,)


def test_a_string_that_the_file_does_not_define_is_refused_by_name():
    with pytest.raises(fx.ShaderError, match=r":2: common\.head is filled in"):
        fx.Shader('\nf = common.head + "void main() { gl_FragColor = vec4(1.0); }";')


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "big5"])
@pytest.mark.parametrize("comment", ["機能", "能力"])
def test_a_quoted_comment_never_swallows_the_next_line(encoding, comment, tmp_path):
    lines = [
        "void main() {",
        "gl_FragColor = vec4(0.0); // " + comment,
        "gl_FragColor += 1.0;",
        "}",
    ]
    text = "\n".join(f'"{line}\\n"' for line in lines)
    (tmp_path / "a.h").write_bytes(text.encode(encoding))
    assert fx.Shader(tmp_path / "a.h", size=(1, 1)).render().all()


@pytest.mark.parametrize(("space", "name"), [("\xa0", "NO-BREAK"), ("\u3000", "IDEOGRAPHIC")])
def test_a_strange_space_is_named(space, name):
    with pytest.raises(fx.ShaderError, match=rf":4: .*U\+{ord(space):04X} {name} SPACE"):
        fx.Shader(glsl(f"gl_FragColor ={space}vec4(1.0);"))


def test_a_varying_may_be_changed_however_it_is_drawn(tmp_path):
    source = glsl("v_texCoord.x += 0.25; gl_FragColor = vec4(v_texCoord.x, 0, 0, 1);")
    frame = fx.Sheet(fx.save(np.ones((4, 4)), tmp_path / "a.plist"))["a_0000.png"]
    for options in ({"size": (2, 2)}, {"size": (2, 2), "vertex": VERTEX}, {"texture": frame}):
        shader = fx.Shader(source, **options)
        plain = fx.Shader(source.replace("0.25", "0.0"), **options)
        assert np.allclose(shader.raw()[..., 0], plain.raw()[..., 0] + 0.25)


@pytest.mark.parametrize(
    ("body", "reported"),
    [
        ("vec4 c; c += vec4(1.0);", True),
        ("vec4 c; c = c * 2.0;", True),
        ("vec4 c; c.rgb = vec3(1.0); c.a = c.r;", False),
        ("vec4 c; set(c);", False),
        ("vec4 c, d; for (int i = 0; i < 2; i++) { if (i > 0) c = d; d = vec4(1.0); }", False),
    ],
)
def test_check_reports_a_local_that_is_read_too_soon(body, reported, tmp_path, capsys):
    source = glsl(f"{body} gl_FragColor = c;", "void set(out vec4 v) { v = vec4(1.0); }")
    (tmp_path / "a.fsh").write_text(source)
    assert main(["check", str(tmp_path / "a.fsh")]) == reported
    assert ("a.fsh:4: c is read before" in capsys.readouterr().out) == reported


@pytest.mark.parametrize(
    ("loop", "is_bounded"),
    [
        ("for (int i = 0; i < N; i++) x += 1.0;", True),
        ("for (float f = 1.0; f >= -1.0; f -= 0.25) x += f;", True),
        ("for (int i = 0; i < 200; ++i) for (int j = 0; j < 200; j += 1) x += 1.0;", True),
        ("for (int i = 0; i < 300; ++i) for (int j = 0; j < 300; j += 1) x += 1.0;", False),
        ("for (int i = 0; i < 30000; i++) long_one();", False),
        ("for (int i = 0; i < 9; i--) x += 1.0;", False),
        ("for (int i = 0; i < 9 || x > 0.0; i++) x += 1.0;", False),
        ("for (int i = 0; i < 9 || 1 > 0; i++) x += 1.0;", False),
        ("for (int i = 0; i < 9; i++) if (x > 0.0) x = 1.0; else (i)--;", False),
        ("for (int i = 0; i < 9; i++) reset(i);", False),
        ("for (float f = 1e9; f < 1e9 + 9.0; f++) x += 1.0;", False),
        ("int n = 9; for (int i = 0; i < n; i++) n++;", False),
    ],
)
def test_only_a_loop_that_surely_ends_goes_unguarded(loop, is_bounded):
    declared = """const int N = 2 * 8; uniform float x0; void reset(inout int k) { k = 0; }
        void long_one() { for (int k = 0; k < 9; k++) {} }"""
    (shader,) = load_classic(glsl(f"float x = x0; {loop}", declared)).passes
    assert (estimate(shader.fragment).turn_ns == 0) == is_bounded
