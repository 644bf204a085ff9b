"""Comparing frames, and the plugin's checks and baselines."""

import tempfile
from pathlib import Path

import numpy as np
import pyspng
from PIL import Image

import spritefx as fx
from spritefx._pytest.checker import FrameChecker
from spritefx._pytest.updates import Mode, Updates

from .saving import large_island
from .timing import duration, race, times

COLUMNS = ["Job, 1080p", "spritefx", "Peer", "vs peer"]


def row(title, peer, ours, theirs):
    mine, seconds = race(ours, theirs, rounds=5)
    return [title, duration(mine), peer, times(seconds, mine)]


def compare_row(title, actual, expected):
    def numpy(_):
        error = np.abs(actual.astype(np.int16) - expected)
        return error.max(), np.count_nonzero((error > 1).any(axis=-1))

    return row(title, "NumPy", lambda _: fx.compare(actual, expected), numpy)


def assert_frame(folder, frame, mode=Mode.NONE):
    """All that the fixture does for one test."""
    updates = Updates(mode)
    FrameChecker("test", folder, "test", failure_folder=folder, updates=updates)(frame)
    updates.settle(test_passed=True)


def rows():
    gas = fx.Gas(size=(1920, 1080), map=large_island(), camera=(1280, 560))
    frame = gas.render()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        baseline, nearly = folder / "test.png", frame ^ np.uint8([1, 0, 0, 0])

        def write(_):
            baseline.unlink(missing_ok=True)
            assert_frame(folder, frame, Mode.ALL)

        def decode(_):
            pyspng.load(baseline.read_bytes())

        yield row(
            "Writing a baseline",
            "Pillow",
            write,
            lambda _: Image.fromarray(frame).save(folder / "b.png"),
        )
        only_decoding = "pyspng, decoding alone"
        yield row(
            "A passing `assert_frame`", only_decoding, lambda _: assert_frame(folder, frame), decode
        )
        yield row("… a level off", only_decoding, lambda _: assert_frame(folder, nearly), decode)
        Image.fromarray(frame).save(baseline)
        yield row(
            "… with a baseline that Pillow wrote",
            only_decoding,
            lambda _: assert_frame(folder, frame),
            decode,
        )
    yield compare_row("`compare`, a moved circle", frame, gas.render(radius=300))
