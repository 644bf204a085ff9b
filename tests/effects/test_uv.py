"""fx.uv: real ufuncs that agree with the NumPy expressions."""

import numpy as np
import pytest

import spritefx as fx

from .. import reference


def arguments(name, rng, shape, shared):
    """With `shared`, all but the first have no leading axes: the layout with its own loop."""
    rest = () if shared else shape
    view = np.concatenate([rng.uniform(-9, -1, (*rest, 2)), rng.uniform(1, 9, (*rest, 2))], -1)
    point, share, other = rng.random((*shape, 2)), rng.random(shape), rng.uniform(0.2, 1, rest)
    return {
        "view_rect": (point, rng.uniform(1, 99, (*rest, 2)), other),
        "world_to_uv": (point, view),
        "uv_to_world": (point, view),
        "gas_uniforms": (point, share, view),
        "in_gas": (point, rng.random((*rest, 2)), other, 2 * other),
        "moon_mask_center": (100 * share, other, 720 * other),
        "moon_lit_fraction": (100 * share, other, other + 0.3),
        "moon_phase_for": (share, other, other + 0.3),
    }[name]


def outputs(result):
    return result if isinstance(result, tuple) else (result,)


@pytest.mark.parametrize("name", fx.uv.__all__)
@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-8), (np.float32, 1e-5)])
@pytest.mark.parametrize("order", ["C", "F"])
def test_agrees_with_numpy(name, shared, dtype, tolerance, order, rng):
    values = [np.asarray(v, dtype, order) for v in arguments(name, rng, (7, 41), shared)]
    function = getattr(fx.uv, name)
    assert isinstance(function, np.ufunc)
    expected = getattr(reference, name)(*(v.astype(np.float64) for v in values))
    for ours, theirs in zip(outputs(function(*values)), outputs(expected), strict=True):
        assert ours.dtype == (bool if name == "in_gas" else dtype)
        np.testing.assert_allclose(ours, np.broadcast_to(theirs, ours.shape), tolerance, tolerance)


def test_python_numbers_compute_in_float64():
    assert fx.uv.world_to_uv((1, 2), (0, 0, 3, 3)).dtype == np.float64
    assert fx.uv.moon_lit_fraction(50, 100, 125).dtype == np.float64


def test_in_place(rng):
    points = rng.random((99, 2))
    before = points.copy()
    fx.uv.world_to_uv(points, (0, 0, 4, 2), out=points)
    assert fx.uv.uv_to_world(points, (0, 0, 4, 2)) == pytest.approx(before)


@pytest.mark.filterwarnings("error")
def test_the_moons_landmarks():
    assert fx.uv.moon_lit_fraction([0, 9, 10, 90, 100], 100, 125).tolist() == [0, 0, 0, 1, 1]
    assert fx.uv.moon_lit_fraction([0, 100], 1, 1).tolist() == [0, 1]
    assert fx.uv.moon_phase_for([0, 1], 100, 125) == pytest.approx([10, 90])
    assert np.isnan(fx.uv.moon_lit_fraction([np.nan] * 9, 1, 2)).all()


@pytest.mark.parametrize("mask", [1, 1.0001, 1.25, 40])
def test_phase_for_inverts_lit_fraction(mask):
    fractions = np.concatenate([np.linspace(0, 1, 999), [1e-12, 1 - 1e-12]])
    phases = fx.uv.moon_phase_for(fractions, 1, mask)
    assert fx.uv.moon_lit_fraction(phases, 1, mask) == pytest.approx(fractions, abs=1e-10)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("moon_lit_fraction", (50, 2, 1)),
        ("moon_lit_fraction", (50, 0, 1)),
        ("moon_phase_for", (1.5, 1, 2)),
    ],
)
def test_outside_the_domain_is_nan_with_numpys_warning(name, values):
    with pytest.warns(RuntimeWarning, match="invalid value"):
        assert np.isnan(getattr(fx.uv, name)(*values))


def test_wrong_core_shape():
    with pytest.raises(ValueError, match="world_to_uv"):
        fx.uv.world_to_uv((1, 2, 3), (0, 0, 1, 1))
