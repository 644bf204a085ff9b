"""The spritefx command."""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main

from ..support import ENGINE, PASS_THROUGH, SAMPLES, decoded, glsl, noise


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(command):
    assert main([*shlex.split(command.replace("\\", "/")), "-o", "out.npy"]) == 0
    return np.load("out.npy")


def test_the_installed_command():
    command = Path(sysconfig.get_path("scripts"), "spritefx")
    subprocess.run([command, "moon", "--phase", "35", "-o", "moon.png"], check=True)
    assert np.array_equal(decoded("moon.png")[0], [fx.Moon().render(phase=35)])
    assert fx.info().renderer in subprocess.check_output([command, "info"], text=True)


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        (
            "--center -5,3 --camera 0 -1 --radius 9",
            {"center": (-5, 3), "camera": (0, -1), "radius": 9},
        ),
        ("--tint crimson --background 1,2,3", {"tint": "crimson", "background": (1, 2, 3)}),
        ("--visible false --background '#abc'", {"visible": False, "background": "#abc"}),
        ("-u range=0.2", {"range": 0.2}),
        ("--radius 9:1:5", {"radius": [9, 7, 5, 3, 1]}),
        ("--center=-4,0:4,8 --frames 3", {"center": [(-4, 0), (0, 4), (4, 8)]}),
        ("--tint black:0,0,200:3", {"tint": [(0, 0, 0), (0, 0, 100), (0, 0, 200)]}),
    ],
)
def test_options(options, settings):
    assert np.array_equal(
        drawn(f"gas --size 30x20 {options}"), fx.Gas(size=(30, 20)).render(**settings)
    )


def test_render():
    source, texture = SAMPLES / "outline.fsh", ENGINE / "moon256.png"
    expected = fx.Shader(source, texture, blend="add").render(u_radius=0.03)
    assert np.array_equal(
        drawn(f"render {source} --texture {texture} --u_radius 0.03 --blend SRC_ALPHA,ONE"),
        expected,
    )


def test_a_uniform_named_like_an_option():
    Path("a.fsh").write_text(
        glsl("gl_FragColor = vec4(size, opacity, 0, 1);", "uniform float size, opacity;")
    )
    assert drawn("render a.fsh --size 1x1 -u size=1 -u opacity=0.2").tolist() == [
        [[255, 51, 0, 255]]
    ]


def test_render_from_a_sheet():
    frames = fx.Moon().render(phase=[30, 60], background="navy")
    fx.save(frames, "moons.plist")
    Path("a.fsh").write_text(PASS_THROUGH)
    fx.assert_close(drawn("render a.fsh --texture moons.plist --frame moons_0001.png"), frames[1])


@pytest.mark.parametrize(
    ("command", "listed"),
    [
        ("moon", "--mask-radius"),
        ("render", "--vertex"),
        (f"render {SAMPLES}/blur.fsh", "--u_radius"),
    ],
)
def test_help_comes_from_the_parameters(command, listed, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command.split(), "--help"])
    assert listed in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("moon --phase 135 -o a.png", "phase must be a finite number from 0 to 100, not 135"),
        ("moon --phase x -o a.png", "phase must be"),
        ("moon --phse 1 -o a.png", "did you mean '--phase'"),
        ("moon --phase 0:9:x -o a.png", "START:STOP"),
        ("moon --phase 0:9:3 --angle 0:9:4 -o a.png", "broadcast"),
        ("moon --size 3 -o a.png", "--size must be like"),
        ("moon --texture no.png -o a.png", "no.png"),
        ("moon -o a.bmp", "must end in"),
        ("moon", "-o"),
        ("moon --rotation 9 -o a.png", "'--rotation'; --help lists"),
        ("moon --wrap repeat -o a.png", "--wrap needs a --texture"),
        ("gas --wrap mop=repeat -o a.png", "no sampler 'mop'"),
        ("moon -o a%d.gif", "must end in .png"),
        ("export moon", "-o"),
        ("export moon --phase 0:9 -o res", "one value for each parameter"),
        ("render a.fsh --watch -o a.png", "no file 'a.fsh'"),
        ("gallery .", "there is no shader"),
        ("gallery . -o a.fsh", "must end in .html"),
        ("mon", "did you mean 'moon'"),
        (f"render {__file__} -o a.png", "test_cli.py"),
        ("diff a.png b.png", "a.png"),
    ],
)
def test_errors_are_one_line(command, message, capsys):
    assert main(command.split()) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not list(Path().iterdir())


def test_diff(capsys):
    for name, level in (("a", 0), ("b", 5)):
        fx.save(np.full((2, 3), level, np.uint8), f"{name}.png")
    assert main(["diff", "a.png", "b.png", "--tolerance", "5"]) == 0
    assert main(["diff", "a.png", "b.png", "-o", "diff.png"]) == 1
    assert "6 of 6 pixels" in capsys.readouterr().out
    assert (decoded("diff.png")[0][..., 0] == 255).all()


def test_help_and_version_import_nothing_heavy():
    code = """import sys
from spritefx._cli.commands import main
assert main(["--version"]) == main(["--help"]) == 0
assert not {"numpy", "PIL"} & sys.modules.keys()"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.startswith(f"spritefx {fx.__version__}\n")


def test_a_console_that_is_not_utf_8():
    Path("\u63cf\u8fb9.fsh").write_text(glsl("oops(); // \u63cf\u8fb9"), "utf-8")
    command = [sys.executable, "-m", "spritefx", "check", "."]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp437"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (1, b"")
    assert b".fsh:4" in done.stdout


def test_texture_options(rng):
    body = (
        "gl_FragColor = texture2D(CC_Texture0, v_texCoord * 2.) * texture2D(u_mask, -v_texCoord);"
    )
    Path("a.fsh").write_text(glsl(body, "uniform sampler2D u_mask;"))
    fx.save(noise(rng, (4, 4)), "a.png")
    texture = fx.Texture(
        "a.png", wrap=("repeat", "mirror"), filter="nearest", padding=1, premultiply=False
    )
    expected = fx.Shader("a.fsh", texture).render(u_mask=fx.Texture("a.png", wrap="repeat"))
    options = "--wrap repeat,mirror --filter nearest --padding 1 --no-premultiply"
    sampler = "--u_mask a.png --wrap u_mask=repeat"
    assert np.array_equal(drawn(f"render a.fsh --texture a.png {options} {sampler}"), expected)


def test_the_moon_need_not_be_fitted():
    fx.save(np.pad(fx.Moon(size=(40, 40)).render(phase=100), [(0, 30), (0, 9), (0, 0)]), "a.png")
    assert np.array_equal(
        drawn("moon --texture a.png --no-fit"), fx.Moon("a.png", fit=False).render()
    )
    assert np.array_equal(drawn("moon --texture a.png"), fx.Moon("a.png").render())


def test_numbered_frames(capsys):
    def run(count, *more):
        return main(
            ["moon", "--size", "8x8", "--phase", f"0:100:{count}", "-o", "f/f_%03d.png", *more]
        )

    assert run(5) == run(3) == 0
    files = sorted(Path("f").iterdir())
    assert [path.name for path in files] == ["f_000.png", "f_001.png", "f_002.png"]
    frames = [decoded(path)[0][0] for path in files]
    assert np.array_equal(frames, fx.Moon(size=(8, 8)).render(phase=[0, 50, 100]))
    Path("f/f_003.png").write_text("mine")
    assert run(5) == 2
    assert Path("f/f_003.png").read_text() == "mine"
    assert run(5, "--overwrite") == 0


@pytest.mark.parametrize("source", ["moon", str(SAMPLES / "outline.fsh")])
def test_export(source, capsys):
    effect = fx.Moon() if source == "moon" else fx.Shader(source)
    expected = effect.export("expected", engine="cocos2d-x", tint="red")
    assert main(["export", source, "--engine", "cocos2d-x", "--tint", "red", "-o", "res"]) == 0
    written = [Path(line) for line in capsys.readouterr().out.splitlines()]
    assert [path.read_bytes() for path in written] == [path.read_bytes() for path in expected]


def test_watching_outlives_errors_and_follows_includes(monkeypatch, capsys):
    def color():
        return np.load("out.npy")[0, 0].tolist()

    def saves():
        assert "a.fsh:4" in capsys.readouterr().err
        Path("color.glsl").write_text("vec4 color = vec4(1, 0, 0, 1);")
        Path("a.fsh").write_text(
            glsl("gl_FragColor = color + u;", '#include "color.glsl"\nuniform float u;')
        )
        yield
        assert color() == [255, 51, 51, 255]
        Path("color.glsl").write_text("vec4 color = ;")
        yield
        assert "color.glsl:1" in capsys.readouterr().err
        assert color() == [255, 51, 51, 255]
        Path("color.glsl").write_text("vec4 color = vec4(0, 1.0, 0, 1);")
        yield
        assert color() == [51, 255, 51, 255]
        raise KeyboardInterrupt

    Path("a.fsh").write_text(glsl("oops();"))
    steps = saves()
    monkeypatch.setattr("time.sleep", lambda seconds: next(steps))
    assert main(shlex.split("render a.fsh --watch --u 0.2 -o out.npy")) == 130
