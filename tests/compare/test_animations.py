"""Every frame counts, and so does their number."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

import spritefx as fx
from spritefx._cli.commands import main

from ..support import decoded

pytestmark = pytest.mark.parametrize("suffix", [".png", ".webp", ".gif"])


def animation(path, *levels):
    first, *rest = (Image.new("RGB", (6, 4), (level,) * 3) for level in levels)
    first.save(path, save_all=True, append_images=rest, lossless=True)
    return path


@pytest.mark.parametrize("opened", [str, Image.open])
def test_a_later_frame_differs(suffix, opened, tmp_path):
    a = animation(tmp_path / f"a{suffix}", 0, 90, 200)
    b = animation(tmp_path / f"b{suffix}", 0, 99, 200)
    result = fx.compare(opened(a), opened(b))
    assert (result.counts, result.max_error) == ((0, 24, 0), 9)
    assert (result.diff[..., 0] == 255).all()
    with pytest.raises(AssertionError, match="1 of 3 frames; the worst is frame 1"):
        fx.assert_close(opened(a), opened(b))
    assert [main(["diff", str(a), str(other)]) for other in (a, b)] == [0, 1]


def test_one_is_shorter(suffix, tmp_path):
    a = animation(tmp_path / f"a{suffix}", 0, 90, 200)
    b = animation(tmp_path / f"b{suffix}", 0, 90)
    with pytest.raises(ValueError, match="actual has 3 frames but expected has 2"):
        fx.compare(a, b)
    with pytest.raises(AssertionError, match="actual has 1 frame but expected has 3"):
        fx.assert_close(np.zeros((4, 6)), a)
    assert main(["diff", str(b), str(a)]) == 1


@pytest.mark.parametrize(
    "given",
    [str, Image.open, lambda path: [path], lambda path: ImageSequence.Iterator(Image.open(path))],
)
def test_save_keeps_every_frame(suffix, given, tmp_path):
    source = animation(tmp_path / f"a{suffix}", 0, 90, 200)
    assert np.load(fx.save(given(source), tmp_path / "b.npy"))[:, 0, 0, 0].tolist() == [0, 90, 200]


def test_save_keeps_frames_that_repeat(suffix, tmp_path):
    frames = np.full((3, 4, 6, 4), 255, np.uint8)
    path = fx.save(frames, tmp_path / f"a{suffix}")
    assert len(decoded(path)[0]) == 3
    fx.assert_close(path, frames, 0)
