"""Ten times the work, to see that it takes no more than ten times as long."""

import contextlib
import io
import tempfile
import time
from itertools import count
from pathlib import Path

import numpy as np

import spritefx as fx
from spritefx._cli.commands import main

from ..support import creator_effect, glsl
from .timing import duration, picture, times

COLUMNS = ["Job", "Time", "over a tenth of it"]
FRESH = count(np.random.default_rng().integers(10**6))  # so that no cache has them


def load_effect(folder, functions):
    steps = [
        f"float f{i}(float x) {{ return sin(x * 0.{next(FRESH)}); }}" for i in range(functions)
    ]
    value = " + ".join(f"f{i}(uv.x)" for i in range(functions))
    (folder / "a.effect").write_text(creator_effect(f"vec4({value})", "\n".join(steps)))
    return lambda: fx.Shader(folder / "a.effect")


def check_folder(folder, shaders):
    for i in range(shaders):
        body = f"gl_FragColor = texture2D(CC_Texture0, v_texCoord) * 0.{next(FRESH)};"
        (folder / f"{i}.fsh").write_text(glsl(body))
    return lambda: main(["check", str(folder)])


def bake_sheet(folder, frames):
    moons = fx.Moon(size=(128, 128)).frames(phase=np.linspace(0, 100, frames))
    return lambda: fx.save(moons, folder / "a.plist", progress=False)


def read_sheet(folder, frames):
    bake_sheet(folder, frames)()
    return lambda: [
        frame.image().shape
        for page in folder.glob("a*.plist")
        if "anim" not in page.name
        for frame in fx.Sheet(page).values()
    ]


def draw_scene(_, sprites):
    image = fx.Texture(picture(32, 32))
    placed = [fx.Sprite(image, at=(i * 37 % 1280, i * 11 % 720)) for i in range(sprites)]
    return lambda: fx.Scene((1280, 720), placed).render()


def seconds(prepare, amount):
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        job = prepare(Path(folder), amount)
        start = time.perf_counter()
        job()
        return time.perf_counter() - start


def rows():
    for title, prepare, amount in (
        ("Loading an `.effect` of {} functions", load_effect, 200),
        ("`check` on a folder of {} shaders", check_folder, 200),
        ("Baking a sheet of {:,} frames, 128²", bake_sheet, 1000),
        ("Reading its {:,} frames", read_sheet, 1000),
        ("A new scene of {:,} sprites", draw_scene, 1000),
    ):
        tenth, whole = (
            min(seconds(prepare, each) for _ in range(3)) for each in (amount // 10, amount)
        )
        yield [title.format(amount), duration(whole), times(whole, tenth)]
