"""An export for any engine passes its check, and loads back to the same picture."""

import json

import numpy as np
import pytest
from PIL import Image

import spritefx as fx
from spritefx._cli.commands import main

from ..support import PASS_THROUGH, ROOT, error, glsl, noise, smooth

CLASSIC = [None, "cocos2d-js", "cocos2d-x", "cocos2d-x-4", "axmol"]
ENGINES = [*CLASSIC, "creator2", "creator3"]
VERTEX = (ROOT / "shaders/sprite.vert").read_text()
TEXEL = "texture2D(CC_Texture0, v_texCoord)"
SCENERY = {"background": "navy"}


def only(files, *endings):
    (found,) = (path for path in files if path.name.endswith(endings))
    return found


def loaded_back(files, engine, size, **node):
    """A classic engine's tint, opacity and blend are the node's, which the game's script sets."""
    texture = only(files, "-texture.png")
    if engine and engine.startswith("creator"):
        return fx.Shader(only(files, ".mtl"), texture, size=size)
    values = json.loads(only(files, ".json").read_text())
    values = {k: texture.with_name(v) if isinstance(v, str) else v for k, v in values.items()}
    vertex, fragment = only(files, ".vert", ".vsh"), only(files, ".frag", ".fsh")
    return fx.Shader(
        fragment, texture, vertex=vertex, engine=engine, size=size, uniforms=values, **node
    )


def assert_round_trip(effect, engine, folder, time=None, **node):
    when = {"time": time} if time else {}
    files = effect.export(folder, engine=engine, **when)
    assert main(["check", str(folder), *["--engine", engine] * bool(engine)]) == 0
    again = loaded_back(files, engine, effect.size, **node)
    assert error(again.render(**SCENERY, **when), effect.render(**SCENERY, **when)) <= 1
    return files


@pytest.mark.parametrize("engine", ENGINES)
def test_the_gas_and_the_moon(engine, rng, tmp_path):
    node = {"tint": "purple", "opacity": 0.4}
    gas = fx.Gas(smooth(rng, (8, 8)), size=(64, 48), radius=15, softness=6, **node)
    assert_round_trip(gas, engine, tmp_path / "gas", **node)
    assert_round_trip(fx.Moon(size=(64, 64), phase=35), engine, tmp_path / "moon")


@pytest.mark.parametrize("engine", ENGINES)
def test_the_gas_and_the_moon_with_every_feature(engine, rng, tmp_path):
    marks = {"edge_color": "#fc08", "edge_width": 5, "next_center": (30, 20), "next_radius": 6}
    gas = fx.Gas(noise(rng, (7, 5)), size=(64, 48), tile=30, drift=(2, 3), time=4, **marks)
    assert_round_trip(gas, engine, tmp_path / "gas")
    moon = fx.Moon(size=(64, 64), phase=35, sphere=True, glow="orange", earthshine=0.2)
    assert_round_trip(moon, engine, tmp_path / "moon")


@pytest.mark.parametrize("engine", ENGINES)
def test_uniforms_of_every_type(engine, rng, tmp_path):
    declared = """uniform vec3 ink; uniform int n; uniform bool on; uniform mat2 turn;
        uniform float w[2]; uniform ivec2 k; uniform sampler2D mask, unset;
        float round(float n) { return floor(n + 0.5); }"""
    body = f"""vec4 texture = {TEXEL} * texture2D(unset, v_texCoord).a;
        vec3 m = texture2D(mask, turn * v_texCoord / float(n + k.y)).rgb;
        for (int i = 0; i < 2; i++) if (on) texture.rgb *= ink + w[i] * m * round(0.7);
        gl_FragColor = texture * v_fragmentColor * fract(CC_Time.y);"""
    values = {"ink": (1, 0.5, 0.2), "n": 2, "on": True, "turn": [[1, 0.3], [0, 1]], "k": (9, 1)}
    node = {"blend": "add", "tint": "gold"}
    shader = fx.Shader(
        glsl(body, declared),
        noise(rng, (16, 16)),
        mask=smooth(rng, (8, 8)),
        w=[0.1, 0.4],
        **values,
        **node,
    )
    assert_round_trip(shader, engine, tmp_path, time=1.75, **node)


BOTH_STAGES = """#version 330
#ifdef VERTEX
in vec4 a_position; in vec2 a_texCoord; out vec2 uv;
void main() { gl_Position = CC_PMatrix * a_position; uv = a_texCoord; }
#endif
#ifdef FRAGMENT
in vec2 uv; layout(location = 0) out vec4 color;
void main() { color = texture(CC_Texture0, uv).bgra; }
#endif
"""
SHARED = "precision mediump float;\nuniform float u;\n"
MENDED = {
    "version": ("#version 120\n" + PASS_THROUGH, None),
    "redeclared": ("uniform sampler2D CC_Texture0;\n" + PASS_THROUGH, None),
    "initialiser": (glsl(f"gl_FragColor = {TEXEL} * u;", "uniform float u = 0.5;"), None),
    "global": (glsl("gl_FragColor = g;", f"vec4 g = {TEXEL} * 0.5f;;"), None),
    "lowp": (glsl(f"lowp vec4 c; c += {TEXEL}; gl_FragColor = c;"), None),
    "varying": (glsl(f"gl_FragColor = {TEXEL} * v_color;", "varying vec4 v_color;"), None),
    "written": (glsl(f"v_texCoord.x *= 0.5; gl_FragColor = {TEXEL};"), None),
    "texture1": (glsl("gl_FragColor = texture2D(CC_Texture1, v_texCoord);"), None),
    "moved twice": (PASS_THROUGH, VERTEX.replace("CC_PMatrix", "CC_MVPMatrix")),
    "both stages": (BOTH_STAGES, None),
    "shared": (
        SHARED + glsl(f"gl_FragColor = {TEXEL} * (v_fragmentColor - u);"),
        SHARED + VERTEX.replace("= a_color", "= a_color + u"),
    ),
}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", MENDED)
def test_what_an_engine_would_reject_is_mended(name, engine, rng, tmp_path):
    source, vertex = MENDED[name]
    shader = fx.Shader(source + "// 注释 }% kept", noise(rng, (8, 8)), vertex=vertex)
    files = assert_round_trip(shader, engine, tmp_path)
    assert "// 注释 }" in only(files, ".frag", ".fsh", ".effect").read_text("utf-8")


def test_what_cannot_be_mended_is_refused(tmp_path):
    body = "for (int i = 0; i < n; i++) gl_FragColor = vec4(1.0);"
    shader = fx.Shader(glsl(body, "uniform int n;"))
    with pytest.raises(fx.ShaderError, match=r"(?s)would in engine='cocos2d-x'.*bound must be"):
        shader.export(tmp_path)
    with pytest.raises(ValueError, match="did you mean 'creator3'"):
        shader.export(tmp_path, engine="creater3")
    with pytest.raises(ValueError, match="powers of 2"):
        fx.Gas(fx.Texture(np.ones((3, 4)), wrap="repeat")).export(tmp_path)
    assert not list(tmp_path.iterdir())
    assert shader.export(tmp_path, engine="cocos2d-x")


def test_a_texture_always_has_alpha(rng, tmp_path):
    files = fx.Moon(noise(rng, (8, 8), 3)).export(tmp_path)
    with Image.open(only(files, ".png")) as texture:
        assert texture.mode == "RGBA"


@pytest.mark.posix
def test_the_games_code_sets_what_no_uniform_holds(tmp_path):
    fx.save(np.full((2, 6, 4, 4), 255, np.uint8), tmp_path / "art.plist")
    frame = next(iter(fx.Sheet(tmp_path / "art.plist").values()))
    (source := tmp_path / 'a "b".fsh').write_text(PASS_THROUGH)
    shader = fx.Shader(source, frame, size=(8, 18), blend="add", tint="purple", opacity=0.4)
    files = shader.export(tmp_path / "res")
    script, header = (only(files, f"-sprite.{kind}").read_text() for kind in ("js", "h"))
    for line in ("color: [128, 0, 128, 102]", 'blend: ["SRC_ALPHA", "ONE"]', "scale: [2.0, 3.0]"):
        assert line in script
    assert f'"rect": {list(frame.rect)}' in script
    for line in ("Color3B(128, 0, 128)", "setOpacity(102)", "{GL_SRC_ALPHA, GL_ONE}"):
        assert line in header
    assert r'"a \042b\042.frag"' in header

    fx.Shader(source).export(tmp_path / "res")
    assert not list((tmp_path / "res").glob("*-sprite.*"))


@pytest.mark.browser
def test_the_scripts_load_in_a_page_and_as_modules(page, tmp_path):
    files = fx.Gas().export(tmp_path)
    for path in (each for each in files if each.suffix == ".js"):
        page.add_script_tag(path=path)
    text = page.evaluate("spritefx['gas.frag']")
    assert (tmp_path / "gas.frag").read_text().startswith(text)
    assert (
        page.evaluate("typeof module + typeof spritefx['gas-sprite'].create") == "undefinedfunction"
    )
    required = "text => { const m = {}; new Function('module', text)(m); return m.exports; }"
    assert page.evaluate(required, (tmp_path / "gas.frag.js").read_text()) == text
