"""Shader files load as people have them, and their errors point at the user's own lines."""

import contextlib
import itertools
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritefx as fx
from spritefx._glsl.unwrap import unwrap

from ..support import PASS_THROUGH, ROOT, glsl, noise

LINES = [
    "#ifdef GL_ES",
    "precision mediump float;",
    "#endif",
    "varying vec2 v_texCoord;",
    "void main()",
    "{",
    "    vec4 texel = texture2D(CC_Texture0, v_texCoord);",
    "    gl_FragColor = texel.bgra;",
    "}",
]
TEXT = "\n".join(LINES) + "\n"
VERTEX = (ROOT / "shaders/sprite.vert").read_text()
ESCAPED = [json.dumps(line + "\n") for line in LINES]
IN_A_MACRO = "".join(f"\\n{line}\\n\n" if line[0] == "#" else f"{line}\n" for line in LINES)
MODERN = TEXT.replace("varying", "in").replace("gl_FragColor", "c").replace("texture2D", "texture")

FORMS = {
    "plain": TEXT,
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "bom": "\ufeff" + TEXT,
    "comments": f'// it\'s `void main()` "{{"\n/* [[ 灰度 \n */{TEXT}',
    "js": f"// don't edit\nmodule.exports =\n`\n{TEXT}`;\n",
    "ts": f"import x from './x';\nexport const frag: string = /* glsl */ `{TEXT}`\n",
    "js both": f"module.exports = {{\n  vert: `{VERTEX}`,\n  frag: `{TEXT}`,\n}};\n",
    "js sum": "var frag = ''\n  + " + "\n  + ".join(ESCAPED) + ";\n",
    "js array": "var frag = [\n" + ",\n".join(f"'{line}'" for line in LINES) + '\n].join("\\n");',
    "js +=": "var s = '';\n" + "".join(f"s += {line};\n" for line in ESCAPED),
    "js one line": f"\n\nexports.frag = {json.dumps(TEXT)};",
    "lua": f"-- it's grey\n--[[ old: void main() {{}} ]]\nlocal frag = [[\n{TEXT}]]\nreturn frag\n",
    "lua both": f"local v = [==[{VERTEX}]==]\nlocal f = [=[\n{TEXT}]=]\n",
    "lua ..": "local f = " + " ..\n".join(ESCAPED),
    "stringify": f"const char* frag = STRINGIFY(\n// :)\n{IN_A_MACRO});\n",
    "quoted": '#include "a.h"\nconst char *frag =\n' + "\n".join(ESCAPED) + ";\n",
    "quoted bare": "\n".join(ESCAPED[:3] + [json.dumps(line) for line in LINES[3:]]) + ";",
    "continued": '"   \\n\\\n' + "".join(f"{line}   \\n\\\n" for line in LINES) + '";\n',
    "two arguments": f"initWithString({json.dumps(VERTEX)},\n" + "\n".join(ESCAPED) + ");",
    "raw": f'const char* frag = R"glsl(\n{TEXT})glsl";',
    "ifdef": f"#ifdef VERTEX\n{VERTEX}#endif\n#if defined(FRAGMENT)\n{TEXT}#endif\n",
    "redeclared": "uniform lowp sampler2D other,\n CC_Texture0; uniform vec4 CC_Time;\n" + TEXT,
    "version 100": "//\n#version 100\n#extension GL_OES_standard_derivatives : require\n#line 70\n"
    + TEXT,
    "version 120": "#version 120\n" + TEXT,
    "version 300": "#version 300 es\nlayout(location = 0) out mediump vec4 c;\n" + MODERN,
    "version 330": "#version 330 core\nout vec4 c;\n" + MODERN,
    "v4": "uniform sampler2D u_texture;\n" + TEXT.replace("CC_Texture0", "u_texture"),
    "other varyings": "varying vec4 v_color;\n"
    + TEXT.replace("v_texCoord", "v_uv0").replace("bgra", "bgra * v_color"),
    "frag data": TEXT.replace("gl_FragColor", "gl_FragData[0]"),
}


@pytest.fixture
def texture(rng):
    return noise(rng, (6, 4), 3)


@pytest.mark.parametrize("precision", ["high", "mobile"])
@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_renders(text, precision, texture, tmp_path):
    (path := tmp_path / "misleading.txt").write_bytes(text.encode())
    frame = fx.Shader(path, texture, precision=precision).render()
    assert np.abs(frame[..., 2::-1].astype(int) - texture).max() <= (precision == "mobile")


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_reports_its_own_line(text, tmp_path):
    broken = text.replace("texel.bgra", "texl.bgra")
    (path := tmp_path / "grey.fsh").write_bytes(broken.encode())
    number, line = next((n, s) for n, s in enumerate(broken.splitlines(), 1) if "texl" in s)
    with pytest.raises(fx.ShaderError, match="`texl' undeclared") as raised:
        fx.Shader(path)
    assert f"{path}:{number}: " in str(raised.value)
    assert line.strip()[:150] in str(raised.value)
    assert (raised.value.file, raised.value.line) == (str(path), number)


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "big5"])
@pytest.mark.parametrize("form", ["plain", "js", "lua", "stringify"])
def test_comments_in_any_encoding(encoding, form, texture, tmp_path):
    """In these encodings the second byte of a character can be a backslash."""
    text = FORMS[form].replace("void main()\n", "void main() // 表功能\n")
    (path := tmp_path / "a.fsh").write_bytes(text.encode(encoding))
    assert np.array_equal(fx.Shader(path, texture).render()[..., 2::-1], texture)


@pytest.mark.parametrize(
    "source",
    [
        glsl("gl_FragColor = vec4(half_ * 2);", "float half_ = 1 / 2.0;"),
        glsl("gl_FragColor = vec4(uv.x > 0.0);", "vec2 uv = v_texCoord * gl_FragCoord.xy;"),
        glsl("float flat = 1.0; gl_FragColor = vec4(flat);"),
        glsl("gl_FragColor = vec4(round(0.2));", "float round(float x) { return 1.0; }"),
        glsl("gl_FragColor = vec4(r);", "#define r 1.0\n#define a r\n#define clamp 0"),
        glsl(
            "gl_FragColor = f(vec2(1));", "vec4 f(in vec2 v_texCoord) { return v_texCoord.xyxy; }"
        ),
        glsl("gl_FragColor = vec4(1); return;"),
        glsl(
            "gl_FragColor = texture2DLodEXT(CC_Texture0, v_texCoord, 0.0);",
            "#extension GL_EXT_shader_texture_lod : enable",
        ),
        "#ifdef GL_ES\nvarying lowp vec4 v_fragmentColor;\n"
        "#else\nvarying vec4 v_fragmentColor;\n#endif\n"
        "void main(void) { gl_FragColor = v_fragmentColor; }",
    ],
)
def test_what_desktops_accept(source):
    assert (fx.Shader(source, size=(2, 2)).render() == 255).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("CCEffect %{\n techniques: []\n}%\n", ":2: CCEffect needs a list of techniques"),
        (TEXT.replace("bgra;", "bgra; -- swap them"), r":8: '--' starts a comment in Lua"),
        (f"`{TEXT.replace('bgra', '${order}')}`", r":8: .*JavaScript"),
        (TEXT[:-2], ":8: .*syntax error"),
        ("#if 1\n" + TEXT, "Unterminated #if"),
        (
            glsl("gl_FragColor = v_light;", "varying vec4 v_light;"),
            r":3: .*v_light.*pass a vertex shader",
        ),
        (f"a = `{TEXT}`;\nb = `{PASS_THROUGH}`", "2 fragment shaders here, at lines 1, 11"),
        (
            glsl("gl_FragColor = textureCube(u, vec3(1));", "uniform samplerCube u;"),
            "uniform u is not supported",
        ),
        (VERTEX, "this is a vertex shader"),
        ("", "nothing defines main"),
        (TEXT + " " * 2**18, "at most 256 KiB"),
    ],
    ids=lambda value: value[:20],
)
def test_clear_errors(text, message, tmp_path):
    (path := tmp_path / "a.fsh").write_text(text)
    with pytest.raises(fx.ShaderError, match=message):
        fx.Shader(path)


def test_other_bad_sources(tmp_path):
    (path := tmp_path / "a.fsh").write_text(TEXT, "utf-16")
    with pytest.raises(fx.ShaderError, match="save it as UTF-8"):
        fx.Shader(path)
    with pytest.raises(FileNotFoundError):
        fx.Shader("missing.fsh")
    with pytest.raises(TypeError, match="source"):
        fx.Shader(None)
    with pytest.raises(fx.ShaderError, match=r"<vertex>:13: .*a_colour"):
        fx.Shader(TEXT, vertex=VERTEX.replace("= a_color", "= a_colour"))


FRAGMENTS = [
    *"`'\"\\\n(){};,+# é",
    *("[[", "]]", "[=[", "--", "//", "/*", "*/", 'R"(', "\\n", "..", "STRINGIFY("),
    *("void main()", "for(", "while(", "gl_Position", "#ifdef VERTEX", "uniform float a"),
]


@given(st.lists(st.sampled_from(FRAGMENTS) | st.sampled_from(list(FORMS.values()))).map("".join))
def test_any_text_unwraps_or_is_refused(text):
    with contextlib.suppress(fx.ShaderError):
        vertex, fragment = unwrap(text, "file")
        for source in vertex + fragment:
            assert len(source.file_lines) == source.text.count("\n") + 1
            assert 1 <= min(source.file_lines) <= max(source.file_lines) <= text.count("\n") + 1


@given(st.lists(st.integers(0, len(TEXT)), max_size=12))
def test_a_string_may_be_cut_anywhere(cuts):
    edges = [0, *sorted(cuts), len(TEXT)]
    pieces = (json.dumps(TEXT[a:b]) for a, b in itertools.pairwise(edges))
    (source,) = unwrap("\n+ ".join(pieces), "file").fragment
    assert re.findall(r"#.*|\w+|\S", source.text) == re.findall(r"#.*|\w+|\S", TEXT)
