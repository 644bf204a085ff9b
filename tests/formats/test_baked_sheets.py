"""Sheets that save writes, read as the engine would."""

import plistlib
import re

import numpy as np
import pytest
from PIL import Image

import spritefx as fx

from ..support import noise


def numbers(text):
    return [float(number) for number in re.findall(r"[-\d.]+", text)]


def rebuilt(folder, stem, max_size=4096):
    """Every frame in the animation's order, and the size of each page."""
    animation = plistlib.loads((folder / f"{stem}-animation.plist").read_bytes())
    frames, sizes = {}, []
    for page in animation["properties"]["spritesheets"]:
        sheet = plistlib.loads((folder / page).read_bytes())
        atlas = np.asarray(Image.open(folder / sheet["metadata"]["textureFileName"]))
        assert max(atlas.shape) <= max_size
        sizes.append(atlas.shape[:2])
        for name, entry in sheet["frames"].items():
            x, y, width, height = map(int, numbers(entry["frame"]))
            piece = atlas[y : y + height, x : x + width]
            with_edge = atlas[y - 2 : y + height + 2, x - 2 : x + width + 2]
            assert np.array_equal(with_edge, np.pad(piece, ((2, 2), (2, 2), (0, 0)), mode="edge"))
            whole = np.array(numbers(entry["sourceSize"]), int)
            left, bottom = numbers(entry["offset"]) + (whole - (width, height)) / 2
            assert left % 1 == bottom % 1 == 0
            frames[name] = np.zeros((*whole[::-1], 4), np.uint8)
            frames[name][::-1][int(bottom) :, int(left) :][:height, :width] = piece[::-1]
    return [frames[name] for name in animation["animations"][stem]["frames"]], sizes


@pytest.mark.parametrize(("max_size", "seed"), [(4096, 0), (37, 1), (64, 2), (100, 3)])
def test_every_frame_can_be_rebuilt(max_size, seed, tmp_path):
    rng = np.random.default_rng(seed)
    frames = np.zeros((40, 21, 33, 4), np.uint8)
    for frame in frames[1:]:
        rows, columns = (slice(*sorted(rng.integers(0, side + 1, 2))) for side in (21, 33))
        frame[rows, columns] = (noise(rng, (33, 21)) | 1)[rows, columns]
    fx.save(frames, tmp_path / "a.plist", fps=20, max_size=max_size)
    assert np.array_equal(rebuilt(tmp_path, "a", max_size)[0], frames)
    animation = plistlib.loads((tmp_path / "a-animation.plist").read_bytes())
    assert (animation["animations"]["a"]["delay"], animation["properties"]["format"]) == (0.05, 1)
    for name, frame in fx.Sheet(tmp_path / "a.plist").items():
        assert np.array_equal(frame.image(), frames[int(name[2:6])])


def test_margins_are_trimmed_and_the_page_is_full(tmp_path):
    moon = fx.Moon().render(phase=100)
    fx.save(
        [np.pad(moon, ((n, 200 - n), (99, 99), (0, 0))) for n in range(60)], tmp_path / "a.plist"
    )
    ((height, width),) = rebuilt(tmp_path, "a")[1]
    side = moon[..., 3].any(axis=0).sum()
    assert height * width < 1.1 * 60 * side**2


def test_a_frame_too_large_for_a_page(tmp_path):
    with pytest.raises(ValueError, match=r"frame 0 .* max_size is 4096"):
        fx.save(np.ones((2, 4096)), tmp_path / "a.plist")
    assert not list(tmp_path.iterdir())
