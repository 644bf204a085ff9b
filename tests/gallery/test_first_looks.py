"""Finding a project's shaders, and values with which each shows something."""

import json

import numpy as np
import pytest

import spritefx as fx

from ..support import DATA, PASS_THROUGH, SAMPLES, creator_effect, glsl

TEXEL = "texture2D(CC_Texture0, v_texCoord)"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def looks_of(tmp_path, text, name="a.fsh"):
    write(tmp_path, {name: text})
    (found,) = fx.find_shaders(tmp_path)
    return found.first_look()[1]


def test_what_is_found(tmp_path):
    red = glsl("gl_FragColor = vec4(1, 0, 0, 1);")
    shaders = ["a.fsh", "assets/b.effect", "assets/b.mtl", "src/Blur.lua", "src/c.frag.js"]
    others = [
        "library/b.effect",
        ".git/a.fsh",
        "node_modules/a.fsh",
        "engine/cocos/renderer/a.frag",
    ]
    write(tmp_path, dict.fromkeys(shaders + others, f"x = [[{red}]]"))
    write(
        tmp_path, {"a.vsh": "", "assets/tree.mtl": "newmtl bark", "src/main.cpp": "void main() {}"}
    )
    write(tmp_path, {"src/two.js": f"a = `{PASS_THROUGH}`;\nb = `{red}`;"})
    found = {str(each): each for each in fx.find_shaders(tmp_path)}
    assert list(found) == [*shaders, "src/two.js#1", "src/two.js#2"]
    assert found["a.fsh"].vertex == tmp_path / "a.vsh"
    assert (found["src/two.js#2"].render() == (255, 0, 0, 255)).all()


def test_one_of_several_in_a_script_names_its_own_line(tmp_path):
    write(tmp_path, {"two.js": f"a = `{PASS_THROUGH}`;\nb = `{glsl('oops();')}`;"})
    with pytest.raises(fx.ShaderError, match=r"two\.js:9: "):
        fx.find_shaders(tmp_path)[1].load()


@pytest.mark.parametrize(
    ("folder", "options", "error"),
    [
        ("missing", {}, FileNotFoundError),
        ("empty", {}, ValueError),
        ("a.fsh", {}, NotADirectoryError),
        (".", {"texture": "missing.png"}, FileNotFoundError),
    ],
)
def test_bad_arguments(tmp_path, folder, options, error):
    write(tmp_path, {"a.fsh": PASS_THROUGH, "empty/notes.txt": ""})
    with pytest.raises(error):
        fx.find_shaders(tmp_path / folder, **options)


@pytest.mark.parametrize(
    ("declared", "body", "flaw", "picked"),
    [
        (
            "uniform float u_alpha, u_idle;",
            f"{TEXEL} * u_alpha + u_idle / 1e9",
            "blank",
            ["u_alpha"],
        ),
        ("uniform vec3 u_color;", f"{TEXEL} * vec4(u_color, 1)", "a black shape", ["u_color"]),
        ("uniform vec2 k;", "texture2D(CC_Texture0, v_texCoord + k)", "the plain sprite", ["k"]),
        ("uniform mat3 m;", f"vec4(m * {TEXEL}.rgb, {TEXEL}.a)", "a black shape", ["m"]),
        (
            "uniform vec2 center, resolution; uniform float radius;",
            "vec4(vec3(length(gl_FragCoord.xy - center) < radius), 1)",
            "one flat colour",
            ["center", "radius"],
        ),
        (
            "uniform float speed;",
            "vec4(fract(v_texCoord + speed * CC_Time.y), 0, 1)",
            "standing still",
            ["speed"],
        ),
    ],
)
def test_values_are_picked_where_the_defaults_show_nothing(tmp_path, declared, body, flaw, picked):
    by_default, best = looks_of(tmp_path, glsl(f"gl_FragColor = {body};", declared))
    assert (by_default.judgement.flaw, best.judgement.flaw) == (flaw, "")
    assert list(best.chosen) == picked


def test_defaults_that_show_something_are_kept(tmp_path):
    text = glsl(f"gl_FragColor = {TEXEL}.gbra + u;", "uniform float u;")
    assert looks_of(tmp_path, text).best.chosen == {}


def test_time_starts_where_there_is_something_to_see(tmp_path):
    assert looks_of(tmp_path, glsl(f"gl_FragColor = {TEXEL} * sin(CC_Time.y);")).best.start > 0


def test_a_loop_whose_step_is_unset_gets_one(tmp_path):
    body = f"for (float x = 0.0; x < 1.0; x += u_step) gl_FragColor += {TEXEL}.gbra * u_step;"
    text = glsl(f"gl_FragColor = vec4(0); {body}", "uniform float u_step;")
    assert looks_of(tmp_path, text).best.chosen["u_step"] > 0


def test_a_macro_is_turned_on(tmp_path):
    declared = "#include <builtin/internal/sprite-texture>"
    blend = "{ blend: true, blendSrc: src_alpha, blendDst: one_minus_src_alpha }"
    value = "texture(cc_spriteTexture, uv)\n#if SWAP\n.gbra\n#endif\n"
    text = creator_effect(value, declared, settings=f"blendState: {{ targets: [{blend}] }}")
    assert looks_of(tmp_path, text, "a.effect").best.chosen == {"defines.SWAP": True}


def test_a_large_texture_is_drawn_small():
    for found in fx.find_shaders(SAMPLES, np.ones((500, 1000))):
        assert found.render().shape == (128, 256, 4)
        assert found.load().size == (1000, 500)


@pytest.mark.parametrize("shader", fx.find_shaders(SAMPLES), ids=str)
def test_users_baselines_stay_good(shader, assert_frame):
    """They hold the sample sprite, and the values that were picked."""
    assert_frame(shader.render(), tolerance=3)


def test_a_folder_under_regression(pytester, monkeypatch):
    def run(*options, **outcomes):
        result = pytester.runpytest_subprocess("-p", "no:regressions", *options)
        result.assert_outcomes(**outcomes)
        return result.stdout.str()

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    builtin = {"__type__": "cc.Material", "_effectAsset": {"__uuid__": "builtin"}}
    effect = (DATA / "creator/v3/clock.effect").read_text("utf-8")
    files = {"a.glsl": PASS_THROUGH, "clock.effect": effect, "builtin.mtl": json.dumps(builtin)}
    write(pytester.path / "assets", files | {"broken.fsh": glsl("oops();")})
    pytester.makepyfile("""
        import pytest, spritefx as fx
        @pytest.mark.parametrize("shader", fx.find_shaders("assets"), ids=str)
        def test_shader(shader, assert_frame): assert_frame(shader.render())
    """)
    run("--snapshot-update", passed=2, skipped=1, failed=1)
    write(
        pytester.path / "assets", {"a.glsl": "// its main is gone, which must not pass as a skip"}
    )
    output = run(passed=1, skipped=1, failed=2)
    assert "broken.fsh:4" in output
    assert "_gallery" not in output


@pytest.mark.parametrize("options", [[], ["--tb=native"]])
@pytest.mark.parametrize("code", ["def test_a(): {}", "{}"])
def test_a_shaders_error_comes_without_our_traceback(pytester, code, options):
    write(pytester.path, {"a.fsh": glsl("oops();")})
    pytester.makepyfile(test_a="import spritefx as fx\n" + code.format("fx.Shader('a.fsh')"))
    output = pytester.runpytest_subprocess(*options).stdout.str()
    assert "a.fsh:4" in output
    assert "fx.Shader('a.fsh')" in output
    assert "link.py" not in output
    assert "shader.py" not in output
    if not options:
        assert "link.py" in pytester.runpytest_subprocess("--full-trace").stdout.str()
