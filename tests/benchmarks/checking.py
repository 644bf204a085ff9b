"""fx.compare against NumPy, and a passing assert_frame against pytest-regressions."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import spritefx as fx

from .timing import duration, picture, race, times

COLUMNS = ["Work, 1080p", "spritefx", "Peer", "vs peer"]

TEST = """
import json, time
import numpy as np
from PIL import Image

def test_speed(assert_frame, image_regression):
    frame, seconds = np.load("frame.npy"), {"ours": [], "theirs": []}
    for i in range(5):
        start = time.perf_counter()
        assert_frame(frame)
        middle = time.perf_counter()
        image_regression.check(Image.fromarray(frame), basename=f"frame{i}")
        seconds["ours"].append(middle - start)
        seconds["theirs"].append(time.perf_counter() - middle)
    with open("seconds.json", "w") as file:
        json.dump({name: np.median(each) for name, each in seconds.items()}, file)
"""


def compare_row(title, actual, expected):
    def numpy(_):
        error = np.abs(actual.astype(np.int16) - expected)
        return error.max(), np.count_nonzero((error > 1).any(axis=-1))

    ours, theirs = race(lambda _: fx.compare(actual, expected), numpy)
    return [title, duration(ours), "NumPy", times(theirs, ours)]


def fixture_row(frame):
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "frame.npy"), frame)
        Path(folder, "test_speed.py").write_text(TEST)
        for options in (["--snapshot-update", "--regen-all"], []):
            command = [sys.executable, "-m", "pytest", *options]
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        seconds = json.loads(Path(folder, "seconds.json").read_text())
    ratio = times(seconds["theirs"], seconds["ours"])
    return ["A passing `assert_frame`", duration(seconds["ours"]), "pytest-regressions", ratio]


def rows():
    gas = fx.Gas(size=(1920, 1080), background=picture(1920, 1080, opaque=True))
    frame = gas.render()
    yield compare_row("`compare`, equal", frame, frame.copy())
    yield compare_row("`compare`, every pixel off by one", frame, frame ^ 1)
    yield compare_row("`compare`, a moved circle", frame, gas.render(radius=300))
    yield fixture_row(frame)
