"""Exports and sheets replace their own files, and nobody else's."""

import json
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main

from ..support import PASS_THROUGH, glsl, noise

EXPORTED = ["moon-texture.png", "moon.frag", "moon.frag.js", "moon.json", "moon.vert"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def bake(folder, pages, level=200, **options):
    frames = np.full((pages, 20, 20, 4), level, np.uint8)
    return fx.save(frames, folder / "boom.plist", max_size=32, **options)


@pytest.mark.parametrize("name", EXPORTED)
@pytest.mark.parametrize("origin", ["hand-written", "edited", "renamed"])
def test_export_keeps_a_file_that_is_not_its_own(name, origin, tmp_path):
    path = tmp_path / name
    if origin == "hand-written":
        path.write_text("mine")
    elif origin == "edited":
        fx.Moon(size=(8, 8)).export(tmp_path)
        path.write_bytes(path.read_bytes().replace(b"o", b"0", 1))
    else:
        fx.Gas().export(tmp_path)
        (tmp_path / name.replace("moon", "gas")).rename(path)
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match="overwrite=True") as raised:
        fx.Moon().export(tmp_path, phase=9)
    assert raised.value.filename == str(path)
    assert contents(tmp_path) == before
    fx.Moon().export(tmp_path, phase=9, overwrite=True)
    assert path.read_bytes() != before[name]


def test_exporting_again_works_also_in_a_clone_made_on_windows(tmp_path):
    fx.Moon(size=(8, 8)).export(tmp_path / "first")
    clone = shutil.copytree(tmp_path / "first", tmp_path / "clone")
    for path in set(clone.iterdir()) - set(clone.glob("*.png")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert fx.Moon().export(clone, phase=0) == sorted(clone.iterdir())
    assert json.loads((clone / "moon.json").read_text())["u_maskCenter"] == [0.5, 0.5]


def test_a_file_with_the_same_bytes_is_no_obstacle(tmp_path):
    (tmp_path / "shader.json").write_bytes(b"{}\n")
    assert len(fx.Shader(PASS_THROUGH).export(tmp_path)) == 6


def test_each_shader_has_its_own_names(tmp_path):
    for name in ("blur.h.fsh", "blur.v.fsh", "grey.frag.js"):
        (tmp_path / name).write_text(PASS_THROUGH)
        fx.Shader(tmp_path / name).export(tmp_path / "res")
    assert sorted(path.stem for path in tmp_path.glob("res/*.frag")) == ["blur.h", "blur.v", "grey"]


def test_export_clears_the_picture_of_a_sampler_that_is_gone(rng, tmp_path):
    source = glsl("gl_FragColor = texture2D(u_mask, v_texCoord);", "uniform sampler2D u_mask;")
    fx.Shader(source, u_mask=noise(rng, (2, 2))).export(tmp_path)
    mine = shutil.copy(tmp_path / "shader.u_mask.png", tmp_path / "shader.mine.png")
    assert {*fx.Shader(PASS_THROUGH).export(tmp_path), mine} == set(tmp_path.iterdir())


def test_export_keeps_the_bytes_of_comments(tmp_path):
    comment = "// 灰度效果".encode("gbk")
    (tmp_path / "grey.fsh").write_bytes(comment + b"\n" + PASS_THROUGH.encode())
    fx.Shader(tmp_path / "grey.fsh").export(tmp_path)
    assert comment in (tmp_path / "grey.frag").read_bytes()


@pytest.mark.parametrize("name", ["boom-2.plist", "boom-animation.plist", "boom.atlas.png"])
def test_a_sheet_keeps_unrelated_files(name, tmp_path):
    for each in (name, "boom.png"):
        (tmp_path / each).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match=name):
        bake(tmp_path, 2)
    assert contents(tmp_path) == before


def test_a_sheet_goes_around_art_with_the_name_of_a_page(tmp_path):
    (tmp_path / "boom-2.png").write_text("mine")
    bake(tmp_path, 2, overwrite=True)
    assert (tmp_path / "boom-2.png").read_text() == "mine"
    assert len(fx.Sheet(tmp_path / "boom-2.plist")) == 1


def test_a_sheet_of_ours_is_not_a_page_of_another(tmp_path):
    fx.save(np.ones((2, 2)), tmp_path / "boom-2.plist")
    before = contents(tmp_path)
    with pytest.raises(FileExistsError, match="boom-2"):
        bake(tmp_path, 2)
    bake(tmp_path, 1)
    assert contents(tmp_path).items() > before.items()


def test_a_particle_file_does_not_make_its_art_an_atlas(tmp_path):
    (tmp_path / "boom.plist").write_bytes(plistlib.dumps({"textureFileName": "boom.png"}))
    art = fx.save(np.ones((2, 2)), tmp_path / "boom.png").read_bytes()
    assert len(fx.Sheet(bake(tmp_path, 1))) == 1
    assert (tmp_path / "boom.png").read_bytes() == art


def test_a_retouched_atlas_is_kept(tmp_path):
    bake(tmp_path, 1)
    fx.save(np.ones((24, 24)), tmp_path / "boom.png")
    with pytest.raises(FileExistsError, match=r"boom\.png"):
        bake(tmp_path, 1, level=9)


def test_a_shorter_sheet_leaves_no_stale_page_but_an_edited_one(tmp_path):
    bake(tmp_path / "fresh", 1)
    bake(tmp_path / "again", 4)
    with (tmp_path / "again/boom-3.plist").open("a") as file:
        file.write("<!-- mine now -->")
    bake(tmp_path / "again", 1)
    assert contents(tmp_path / "again").keys() == {*contents(tmp_path / "fresh"), "boom-3.plist"}


def test_the_command_can_overwrite(tmp_path, capsys):
    (tmp_path / "a-animation.plist").write_text("mine")
    command = ["moon", "-o", str(tmp_path / "a.plist")]
    assert main(command) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert main([*command, "--overwrite"]) == 0


@pytest.mark.parametrize("name", ["x.plist", "x.png"])
def test_missing_folders_are_made(name, tmp_path):
    assert fx.save(np.ones((2, 2)), tmp_path / "new/deep" / name).is_file()


@pytest.mark.parametrize("failing_move", range(10))
def test_a_set_lands_whole_or_not_at_all(failing_move, tmp_path, monkeypatch):
    bake(tmp_path, 3)
    before, moves, replace = contents(tmp_path), iter(range(99)), Path.replace

    def flaky(source, target):
        if next(moves) == failing_move:
            raise PermissionError("open in another program")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", flaky)
    with pytest.raises(PermissionError):
        bake(tmp_path, 2, level=9)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["a.png", "a.plist"])
@pytest.mark.parametrize("ending", [15, 9], ids=["SIGTERM", "SIGKILL"])
def test_a_save_that_is_killed_leaves_nothing(name, ending, tmp_path):
    script = f"""if True:
        import os, numpy as np, spritefx as fx
        def frames():
            yield from np.ones((20, 20, 20, 4))
            os.kill(os.getpid(), {ending})
        fx.save(frames(), "new/{name}", max_size=32)
    """
    status = subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode
    assert status == (ending if sys.platform == "win32" else -ending)
    assert not contents(tmp_path)


def test_a_request_to_quit_waits_until_the_files_are_in_place(tmp_path):
    script = """if True:
        import os, pathlib, signal, spritefx as fx
        replace = pathlib.Path.replace
        pathlib.Path.replace = lambda *paths: signal.raise_signal(15) or replace(*paths)
        fx.Moon().export(".")
    """
    status = subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode
    assert status == (3 if sys.platform == "win32" else -15)
    landed = contents(tmp_path)
    fx.Moon().export(tmp_path / "calm")
    assert landed == contents(tmp_path / "calm")
