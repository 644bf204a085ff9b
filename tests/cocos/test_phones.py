"""16-bit floats, strict GLSL ES, and our own shaders under Khronos's validator."""

import subprocess

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main
from spritefx._render import probes

from ..support import ROOT, glsl

ENGINE = "uniform mat4 CC_PMatrix; uniform sampler2D CC_Texture0;\n"


def levels(source, precision, **parameters):
    frames = fx.Shader(source, size=(512, 1), precision=precision).render(**parameters)
    return len(np.unique(frames[..., 0]))


def test_time_stutters_after_minutes():
    source, times = (
        glsl("gl_FragColor = vec4(vec3(fract(CC_Time.y)), 1.0);"),
        600 + np.arange(60) / 60,
    )
    assert levels(source, "high", time=times) == 60
    assert levels(source, "mobile", time=times) == 2


def test_gradients_band_unless_they_ask_for_highp():
    body = "{0} float x = v_texCoord.x + u; gl_FragColor = vec4(vec3(fract(x)), 1.0);"
    sources = [glsl(body.format(p), f"uniform {p} float u;") for p in ("mediump", "highp")]
    assert levels(sources[0], "mobile", u=100) == 16
    assert levels(sources[1], "mobile", u=100) > 250


def test_without_half_floats_it_says_so(monkeypatch):
    load = probes.load_shipped
    monkeypatch.setattr(probes, "load_shipped", lambda file, for_phone: load(file))
    probes.require_half_floats.cache_clear()
    with pytest.raises(fx.BackendError, match="needs 16-bit floats"):
        fx.Shader(glsl("gl_FragColor = vec4(1.0);"), precision="mobile")


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (glsl("gl_FragColor = vec4(1.0) * 2;"), 4),
        (glsl("gl_FragColor = vec4(1.0f);"), 4),
        (glsl("gl_FragColor = vec4(twice);", "uniform float u; float twice = u * 2.0;"), 3),
        (glsl("gl_FragColor = vec4(u);", "uniform float u = 1.0;"), 3),
        (glsl("gl_FragColor = vec4(dFdx(v_texCoord.x));"), 4),
        (glsl("gl_FragColor = vec4(dFdy(v_texCoord.x));"), 4),
        ("#version 120\n" + glsl("gl_FragColor = vec4(1.0);"), 1),
    ],
)
def test_check_reports_what_only_desktops_accept(source, line, tmp_path, capsys):
    (path := tmp_path / "a.fsh").write_text(source)
    fx.Shader(path).render()
    assert main(["check", str(path)]) == 1
    assert f"{path}:{line}: " in capsys.readouterr().out


def test_check_finds_precisions_that_differ_between_stages(tmp_path, capsys):
    vertex = (ROOT / "shaders/sprite.vert").read_text().replace("= a_color", "= a_color * u")
    (tmp_path / "a.vsh").write_text("uniform float u;\n" + vertex)
    (tmp_path / "a.fsh").write_text(glsl("gl_FragColor = v_fragmentColor * u;", "uniform float u;"))
    assert main(["check", str(tmp_path / "a.fsh"), "--vertex", str(tmp_path / "a.vsh")]) == 1
    assert "precision" in capsys.readouterr().out


def test_check_passes_portable_shaders(tmp_path):
    extension = "#extension GL_OES_standard_derivatives : enable\n"
    (path := tmp_path / "a.fsh").write_text(
        extension + glsl("gl_FragColor = vec4(dFdy(v_texCoord.y));")
    )
    assert main(["check", str(path), *map(str, (ROOT / "shaders").glob("*.[fv][re][ar][gt]"))]) == 0


@pytest.mark.parametrize("effect", [fx.Gas(size=(1920, 1080)), fx.Moon(size=(512, 512))], ids=repr)
def test_our_effects_look_the_same_on_a_phone(effect, tmp_path):
    effect.export(tmp_path)
    (fragment,), (texture,) = tmp_path.glob("*.frag"), tmp_path.glob("*.png")
    color = {"tint": "white", "opacity": 1, "background": "navy"}
    phone = fx.Shader(fragment, texture, size=effect.size, precision="mobile")
    fx.assert_close(phone.render(**effect.uniforms(), **color), effect.render(**color), 2)


@pytest.mark.parametrize("name", ["sprite.vert", "gas.frag", "moon.frag"])
@pytest.mark.parametrize("header", ["#version 100\nprecision mediump float;\n", "#version 120\n"])
def test_glslang_accepts_our_shaders(name, header, tmp_path):
    (tmp_path / name).write_text(header + ENGINE + (ROOT / "shaders" / name).read_text())
    done = subprocess.run(["glslangValidator", tmp_path / name], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
