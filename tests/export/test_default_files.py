"""What export writes when no engine is named."""

import json

import numpy as np
import pytest
from PIL import Image

import spritefx as fx

from ..support import ROOT, glsl, noise


def test_files(tmp_path):
    written = fx.Moon(phase=30).export(tmp_path / "new" / "folder", angle=0)
    beside = [written.pop(0).name for _ in range(3)]
    assert beside == ["moon-maths.h", "moon-maths.js", "moon-texture.png"]
    suffixes = ["frag", "frag.js", "json", "vert", "vert.js"]
    assert [path.name for path in written] == [f"moon.{suffix}" for suffix in suffixes]
    fragment = written[0].read_text()
    source = (ROOT / "shaders/moon.frag").read_text()
    assert fragment.startswith(source)
    assert "precision highp float" in fragment
    assert "lowp" not in fragment
    assert f"module.exports = `{source}`;\n" in written[1].read_text()
    assert json.loads(written[2].read_text())["u_maskCenter"] == [0.5 + 0.6 * 125 / 256, 0.5]


def test_a_users_shader(rng, tmp_path):
    declared = "// `${x}` \\u\nuniform sampler2D u_mask; uniform int u_count; uniform bool u_on;"
    body = "gl_FragColor = texture2D(u_mask, v_texCoord) * float(u_count) * float(u_on) + CC_Time;"
    source = "precision lowp float;\n" + glsl(body, declared).replace("vec2 v_", "lowp vec2 v_")
    mask = noise(rng, (4, 4))
    shader = fx.Shader(source, size=(4, 4), u_mask=mask, u_count=1, u_on=True)
    shader.export(tmp_path)

    values = json.loads((tmp_path / "shader.json").read_text())
    assert values == {"u_mask": "shader.u_mask.png", "u_count": 1, "u_on": True}
    assert np.array_equal(Image.open(tmp_path / values["u_mask"]), mask)
    fragment = (tmp_path / "shader.frag").read_text()
    assert fragment.startswith("#ifdef GL_ES\n")
    assert "lowp" not in fragment
    assert "// \\`\\${x}\\` \\\\u" in (tmp_path / "shader.frag.js").read_text()
    again = fx.Shader(tmp_path / "shader.frag.js", size=(4, 4), **values | {"u_mask": mask})
    assert np.array_equal(again.render(), shader.render())


@pytest.mark.parametrize("clash", ["glow.frag", "glow.png"])
def test_it_never_overwrites_the_files_that_the_effect_came_from(clash, rng, tmp_path):
    (source := tmp_path / ("glow.frag" if clash == "glow.frag" else "glow.fsh")).write_text(
        glsl("gl_FragColor = vec4(1.0);")
    )
    Image.fromarray(noise(rng, (4, 4), 3)).save(tmp_path / "glow.png", dpi=(300, 300))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    shader = fx.Shader(source, tmp_path / "glow.png" if clash == "glow.png" else None)
    if clash == "glow.frag":
        with pytest.raises(FileExistsError, match=r"glow\.frag"):
            shader.export(tmp_path)
    else:
        shader.export(tmp_path)
    assert {path: path.read_bytes() for path in before} == before


def test_a_sampler_called_texture_does_not_replace_the_sprites(rng, tmp_path):
    sprite, other = noise(rng, (4, 4)), noise(rng, (4, 4))
    source = glsl("gl_FragColor = texture2D(texture, v_texCoord);", "uniform sampler2D texture;")
    fx.Shader(source, sprite).export(tmp_path, texture=other)
    sampled = json.loads((tmp_path / "shader.json").read_text())["texture"]
    assert np.array_equal(Image.open(tmp_path / sampled), other)
    assert np.array_equal(Image.open(tmp_path / "shader-texture.png"), sprite)


def test_a_batch_cannot_be_exported(tmp_path):
    with pytest.raises(ValueError, match="one value for each parameter"):
        fx.Gas(radius=[1, 2]).export(tmp_path)
    assert not list(tmp_path.iterdir())
