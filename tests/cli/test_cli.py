"""The spritefx command."""

import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main

from ..support import ENGINE, PASS_THROUGH, SAMPLES, decoded, glsl


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def drawn(command):
    assert main([*shlex.split(command), "-o", "out.npy"]) == 0
    return np.load("out.npy")


def test_the_installed_command():
    command = Path(sys.executable).with_name("spritefx")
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
