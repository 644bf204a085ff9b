"""What users stored with earlier releases still opens."""

import shutil

import numpy as np
import pytest

import spritefx as fx

from ..support import DATA

STORED = DATA / "stored"


def walk():
    frames = np.zeros((3, 6, 8, 4), np.uint8)
    for step in range(3):
        frames[step, 1:5, step : step + 4] = (200, 40 * step, 90, 255 - 60 * step)
    return frames


def test_baselines_of_format_1(pytester):
    shutil.copytree(STORED / "baselines-1", pytester.path / "__frames__/test_old")
    np.save(pytester.path / "walk.npy", walk())
    pytester.makepyfile(
        test_old="""
        import numpy as np
        def test_still(assert_frame): assert_frame(np.load("walk.npy")[0], tolerance=0)
        def test_walk(assert_frame): assert_frame(np.load("walk.npy"), "steps", tolerance=0)
        """
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=2)
    assert "unused" not in result.stdout.str()


def test_a_sheet_from_the_first_release():
    sheet = fx.Sheet(STORED / "sheet-0.1.0/walk.plist")
    assert np.array_equal([frame.image() for frame in sheet.values()], walk())


def test_baking_over_that_sheet_needs_overwrite_once(tmp_path):
    folder = shutil.copytree(STORED / "sheet-0.1.0", tmp_path / "res")
    names = sorted(folder.iterdir())
    with pytest.raises(FileExistsError, match=r"overwrite=True.*walk\.png"):
        fx.save(walk(), folder / "walk.plist")
    fx.save(walk(), folder / "walk.plist", overwrite=True)
    fx.save(walk()[:2], folder / "walk.plist")
    assert sorted(folder.iterdir()) == names
