"""What check says of classic shaders, engine by engine."""

from pathlib import Path

import pytest

from ..support import PASS_THROUGH, ROOT, glsl

WEB, NATIVE = "cocos2d-js", "cocos2d-x"
BOTH = f"{WEB}, {NATIVE}"
VERTEX = (ROOT / "shaders/sprite.vert").read_text()
DERIVATIVES = "#extension GL_OES_standard_derivatives : enable\n"


def shader(value="1.0", declarations="", statements=""):
    body = f"{statements} gl_FragColor = texture2D(CC_Texture0, v_texCoord) * ({value});"
    return glsl(body, declarations)


@pytest.mark.parametrize(
    ("source", "line", "words", "engines"),
    [
        ("\ufeff" + shader(), 1, "byte order mark", BOTH),
        ("#version 100\n" + shader(), 1, "remove this #version", BOTH),
        ("#version 330\n" + shader(), 1, "remove this #version", BOTH),
        (shader("2"), 4, "write 1.0", BOTH),
        (shader("1.0f"), 4, "write 1.0", BOTH),
        (shader("sin(true)"), 4, "sin(bool)", BOTH),
        (shader("a__b", "float a__b = 1.0;"), 3, "rename it", BOTH),
        (shader("float(abs(n))", "uniform int n;"), 4, "write float(n)", BOTH),
        (shader("f()", "float f() { return 1.0; };"), 3, "remove it", BOTH),
        (shader("u", "uniform float u = 1.0;"), 3, "from the game", BOTH),
        (shader("1.0", "uniform sampler2D CC_Texture0;"), 3, "remove this declaration", BOTH),
        (shader("v_color", "varying vec4 v_color;"), 3, "does not hand on v_color", BOTH),
        (shader("p[n]", "uniform vec4 p[2]; uniform int n;"), 4, "an index may hold", WEB),
        (shader("1.", "uniform int n;", "for (int i = 0; i < n; i++) {}"), 4, "with break", WEB),
        (DERIVATIVES + shader("fwidth(v_texCoord.x)"), 5, "getExtension", WEB),
        (shader("texture2D(CC_Texture1, v_texCoord)"), 4, "does not declare", WEB),
        (shader("1.0", "uniform sampler2D CC_Texture1;"), 3, "declares CC_Texture1", NATIVE),
        (shader("g", "uniform float u; float g = u;"), 3, "start of main", NATIVE),
        (shader("u", "uniform lowp float u;"), 3, "#ifdef GL_ES", NATIVE),
        (shader("sum", "", "float sum; sum += 1.0;"), 4, "before it has a value", NATIVE),
        (shader("1.0", "#ifndef GL_ES\nfloat g = h;\n#endif"), 4, "undeclared", NATIVE),
    ],
)
def test_one_finding_with_its_line_mend_and_engines(source, line, words, engines, check):
    (finding,) = check({"a.fsh": source})
    assert finding.startswith(f"a.fsh:{line}: ")
    assert words in finding
    assert finding.endswith(f" [{engines}]")


@pytest.mark.parametrize(
    "source",
    [
        PASS_THROUGH,
        shader("K", "#ifdef GL_ES\nconst float K = 0.5;\n#else\nconst float K = 0.5f;\n#endif"),
        "#extension GL_EXT_shader_texture_lod : enable\n"
        + shader("texture2DLodEXT(CC_Texture0, v_texCoord, 1.0)"),
        f"module.exports = `{PASS_THROUGH}`;",
        VERTEX,
    ],
)
def test_what_runs_passes(source, check):
    assert not check({"a.fsh": source})
    assert check.output == [f"a.fsh: ok [{BOTH}]"]


def test_an_engine_can_be_named(check):
    files = {"a.fsh": DERIVATIVES + shader("dFdx(v_texCoord.x)")}
    assert not check(files, "--engine", NATIVE)
    assert "CC_Texture0" in check(files, "--engine", "cocos2d-x-4")[0]
    assert "#version 310 es" in check(files, "--engine", "axmol")[0]
    assert "a classic shader" in check(files, "--engine", "creator3")[0]


def test_two_stages(check):
    def stages(vertex, fragment):
        return check({"a.fsh": fragment, "a.vsh": vertex}, "--vertex", "a.vsh")

    assert not stages(VERTEX.replace("= a_color", "= a_color * CC_Time"), shader("CC_Time"))
    reads_u = "uniform float u;\n" + VERTEX.replace("= a_color", "= a_color * u")
    (finding,) = stages(reads_u, shader("u", "uniform float u;"))
    assert finding.endswith(f"highp in both stages [{NATIVE}]")
    (finding,) = stages(VERTEX.replace("CC_PMatrix", "CC_MVPMatrix"), shader())
    assert finding.startswith("a.vsh:")
    assert finding.endswith(f"moved twice: use CC_PMatrix alone [{NATIVE}]")
    indexes = VERTEX.replace("= a_color", "= p[int(a_color.x)]")
    assert not stages("uniform vec4 p[2];\n" + indexes, shader())


def test_a_folder(check):
    own = VERTEX.replace("v_fragmentColor", "v_color")
    files = {
        "res/a.fsh": shader("v_color", "varying vec4 v_color;"),
        "res/a.vsh": own,
        "res/deep/b.frag.js": f"module.exports = `{shader('2')}`;",
        "res/noise.glsl": "float noise(float x) { return x; }",
        "res/readme.txt": "void main() {",
        "node_modules/c.frag": "void main() {",
    }
    skipped, finding = check(files, ".")
    assert skipped.startswith(f"{Path('res/noise.glsl')}: skipped: ")
    assert finding.startswith(f"{Path('res/deep/b.frag.js')}:4: ")
    assert check.output[0] == f"{Path('res/a.fsh')}: ok [{BOTH}]"
