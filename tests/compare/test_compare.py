"""fx.compare misses nothing."""

import numpy as np
import pytest

import spritefx as fx

from ..support import noise


@pytest.mark.parametrize("seed", range(25))
def test_agrees_with_numpy(seed):
    rng = np.random.default_rng(seed)
    a = noise(rng, tuple(rng.integers(1, 80, 2)))
    a[rng.random(a.shape[:2]) < 0.2, 3] = 0
    b = np.where(rng.random(a.shape) < rng.choice([0.002, 0.3]), noise(rng, a.shape[1::-1]), a)
    tolerance, ignore = int(rng.choice([0, 1, 90])), rng.random(a.shape[:2]) < 0.1 * (seed % 2)

    channels = abs(a.astype(int) - b)
    channels[(a[..., 3] == 0) | (b[..., 3] == 0), :3] = 0
    errors = np.where(ignore, 0, channels.max(axis=-1))
    ys, xs = np.nonzero(errors > tolerance)
    result = fx.compare(np.asfortranarray(a), b, tolerance, ignore=ignore)
    assert (result.max_error, result.count, result.ok) == (errors.max(), len(xs), not len(xs))
    assert result.bbox == ((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None)
    assert np.array_equal(result.diff[..., 0] == 255, errors > tolerance)


@pytest.mark.parametrize("channel", range(4))
@pytest.mark.parametrize("corner", [(0, 0), (0, -1), (-1, 0), (-1, -1)])
def test_two_levels_in_one_channel_of_one_corner(channel, corner):
    a = np.full((45, 67, 4), 100, np.uint8)
    b = a.copy()
    b[*corner, channel] += 1
    assert fx.compare(a, b)
    b[*corner, channel] += 1
    assert not fx.compare(a, b)


def test_rgb_counts_as_opaque():
    assert fx.compare(np.ones((2, 2, 3)), np.ones((2, 2, 4)))
    assert fx.compare(np.zeros((2, 2, 3)), np.zeros((2, 2, 4))).max_error == 255


def test_the_result_outlives_its_arguments():
    a, b = np.zeros((2, 2, 3), np.uint8), np.full((2, 2, 3), 9, np.uint8)
    result = fx.compare(a, b)
    a[:] = 9
    assert (result.diff[..., 0] == 255).all()
    assert "4 of 4 pixels" in result._repr_html_()


def test_assert_close():
    a, b = np.zeros((3, 3)), np.eye(3)
    fx.assert_close(a, b, max_pixels=3)
    with pytest.raises(AssertionError, match=r"3 of 9 pixels .* up to 255, within x 0..2, y 0..2"):
        fx.assert_close(a, b, max_pixels=2)
    with pytest.raises(AssertionError, match="3x3 but expected is 3x2"):
        fx.assert_close(a, b[:2])


@pytest.mark.parametrize(
    "options",
    [
        {"tolerance": -1},
        {"tolerance": np.nan},
        {"ignore": np.zeros((1, 2), bool)},
        {"ignore": np.ones((2, 2), bool)},
    ],
)
def test_bad_input(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        fx.compare(np.ones((2, 2)), np.ones((2, 2)), **options)
