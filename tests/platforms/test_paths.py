"""A project in a folder with Chinese names and spaces, on every system."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import spritefx as fx

from ..support import creator_effect, glsl, noise


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "我的 游戏" / "assets"
    (path / "公用").mkdir(parents=True)
    return path


def test_a_shader_its_include_and_its_texture(folder, rng):
    (folder / "公用/灰.glsl").write_bytes("// 灰度\r\n#define LEVEL 0.2\r\n".encode("gbk"))
    body = "gl_FragColor = vec4(texture2D(CC_Texture0, v_texCoord).rg, LEVEL, 1.0);"
    (folder / "闪.fsh").write_text(glsl(body, '#include "公用\\灰.glsl"'), "utf-8-sig")
    art = noise(rng, (4, 4), channels=3)
    shader = fx.Shader(str(folder / "闪.fsh"), str(fx.save(art, folder / "英雄.png")))
    art[..., 2] = 51
    fx.assert_close(shader.render(), art, 0)
    shader.export(folder / "导出")
    fx.assert_close(fx.Shader(folder / "导出/闪.frag", folder / "英雄.png").render(), art, 0)


def test_a_material_its_effect_and_its_chunk(folder):
    (folder / "公用/色.chunk").write_text("const float level = 0.2;")
    effect = creator_effect("vec4(level, 0, 0, 1)", '#include "../公用/色"')
    (folder / "特效").mkdir()
    (folder / "特效/闪.effect").write_text(effect, "utf-8")
    (folder / "特效/闪.effect.meta").write_text('{"uuid": "1", "imported": true}')
    material = {"__type__": "cc.Material", "_effectAsset": {"__uuid__": "1"}, "_techIdx": 0}
    (folder / "公用/闪.mtl").write_text(json.dumps(material))
    assert fx.Shader(folder / "公用/闪.mtl", size=(1, 1)).render().tolist() == [[[51, 0, 0, 255]]]


@pytest.mark.parametrize("suffix", [".png", ".webp", ".gif", ".mp4", ".npy", ".plist"])
def test_saving_twice(folder, suffix):
    path = folder / f"月亮 1{suffix}"
    first, second = (
        fx.save(np.full((2, 16, 16, 4), level, np.uint8), path).read_bytes() + atlas(folder)
        for level in (150, 250)
    )
    assert first != second
    assert not list(folder.glob(".*"))


def atlas(folder):
    return b"".join(path.read_bytes() for path in folder.glob("*.png"))


@pytest.mark.parametrize("suffix", [".png", ".webp", ".gif"])
def test_saving_over_the_file_that_was_read(folder, suffix):
    path = fx.save(fx.Moon(size=(16, 16)).render(phase=[20, 90]), folder / f"月亮{suffix}")
    before = path.read_bytes()
    gas = fx.Gas(path, size=(16, 16))
    assert fx.save(gas.frames(radius=[2, 5]), path).read_bytes() != before


@pytest.mark.parametrize("encoding", ["cp1252", "gbk"])
def test_a_console_that_is_not_utf_8(folder, encoding):
    (folder / "闪.fsh").write_text(glsl("gl_FragColor = oops; /* 错 🌙 */"), "utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "spritefx", "check", folder],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
        encoding=encoding,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "闪.fsh:4: ".encode(encoding, "backslashreplace").decode(encoding) in done.stdout
