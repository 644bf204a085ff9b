"""Paths and small helpers for the tests."""

import json
import time
from pathlib import Path

import numpy as np
from PIL import Image

from spritefx import _core

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
ENGINE = DATA / "engine"
SAMPLES = DATA / "shaders"
SCREENSHOTS = ROOT / "build" / "screenshots"
CASES = json.loads((ENGINE / "cases.json").read_text())

VARYINGS = "varying vec4 v_fragmentColor;\nvarying vec2 v_texCoord;\n"


def glsl(body, declarations=""):
    """A fragment shader whose main is on line 4."""
    return f"{VARYINGS}{declarations}\nvoid main() {{ {body} }}\n"


PASS_THROUGH = glsl("gl_FragColor = texture2D(CC_Texture0, v_texCoord) * v_fragmentColor;")


def noise(rng, size, channels=4):
    return rng.integers(0, 256, (size[1], size[0], channels), dtype=np.uint8)


def smooth(rng, size):
    """Translucent, and gentle enough that a filter's 8-bit weights stay within a level."""
    coarse = rng.integers(90, 256, (2, 2, 4), dtype=np.uint8)
    return np.asarray(Image.fromarray(coarse).resize(size, Image.Resampling.BILINEAR))


def error(a, b):
    return np.abs(np.asarray(a, float) - np.asarray(b, float)).max()


def counted(name, action):
    """How far an action moves one of the renderer's counters."""
    before = _core.counters()[name]
    action()
    return _core.counters()[name] - before


def decoded(path):
    """Every frame of an image file as RGBA, and how long each lasts."""
    frames, durations = [], []
    with Image.open(path) as image:
        for index in range(getattr(image, "n_frames", 1)):
            image.seek(index)
            frames.append(np.asarray(image.convert("RGBA")))
            durations.append(image.info.get("duration"))
    return np.array(frames), durations


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_matches(frame, case, folder=ENGINE):
    """The rule by which a frame counts as the engine's."""
    errors = np.abs(frame[..., :3].astype(int) - np.asarray(Image.open(folder / case["frame"])))
    if case.get("ignore"):
        errors = errors[np.asarray(Image.open(folder / case["ignore"]).convert("L")) == 0]
    assert errors.max() <= 2
    assert (errors.max(axis=-1) > 1).mean() <= 0.01
    assert errors.mean() <= 0.35
    assert (frame[..., 3] == 255).all()


def creator_effect(value="vec4(1.0)", declarations="", *, settings="", version=3):
    """An effect with `settings` on line 5, `declarations` on line 16 and `value` on line 17."""
    uv = "a_texCoord" if version == 3 else "a_uv0"
    return f"""CCEffect %{{
  techniques:
  - passes:
    - {{ vert: "vs:vert", frag: "fs:frag",
        {settings} }}
}}%
CCProgram vs %{{
  precision highp float;
  #include <cc-global>
  in vec3 a_position; in vec2 {uv}; out vec2 uv;
  vec4 vert() {{ uv = {uv}; return cc_matViewProj * vec4(a_position, 1.0); }}
}}%
CCProgram fs %{{
  precision highp float;
  in vec2 uv;
  {declarations}
  vec4 frag() {{ return {value}; }}
}}%
"""
