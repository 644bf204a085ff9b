"""16-bit floats, strict GLSL ES, and our own shaders under Khronos's validator."""

import subprocess

import numpy as np
import pytest

import spritefx as fx
from spritefx._render import probes

from ..support import ROOT, glsl

ENGINE = "uniform mat4 CC_PMatrix; uniform sampler2D CC_Texture0;\n"


def levels(source, precision, **parameters):
    frames = fx.Shader(source, size=(512, 1), precision=precision).render(**parameters)
    return len(np.unique(frames[..., 0]))


@pytest.mark.half_floats
def test_time_stutters_after_minutes():
    source, times = (
        glsl("gl_FragColor = vec4(vec3(fract(CC_Time.y)), 1.0);"),
        600 + np.arange(60) / 60,
    )
    assert levels(source, "high", time=times) == 60
    assert levels(source, "mobile", time=times) == 2


@pytest.mark.half_floats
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


@pytest.mark.parametrize("effect", [fx.Gas(size=(1920, 1080)), fx.Moon(size=(512, 512))], ids=repr)
@pytest.mark.half_floats
def test_our_effects_look_the_same_on_a_phone(effect, tmp_path):
    effect.export(tmp_path)
    (fragment,), (texture,) = tmp_path.glob("*.frag"), tmp_path.glob("*.png")
    color = {"tint": "white", "opacity": 1, "background": "navy"}
    phone = fx.Shader(fragment, texture, size=effect.size, precision="mobile")
    fx.assert_close(phone.render(**effect.uniforms(), **color), effect.render(**color), 2)


@pytest.mark.parametrize("name", ["sprite.vert", "gas.frag", "moon.frag"])
@pytest.mark.parametrize("header", ["#version 100\nprecision mediump float;\n", "#version 120\n"])
@pytest.mark.tools
def test_glslang_accepts_our_shaders(name, header, tmp_path):
    (tmp_path / name).write_text(header + ENGINE + (ROOT / "shaders" / name).read_text())
    done = subprocess.run(["glslangValidator", tmp_path / name], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
