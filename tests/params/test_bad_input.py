"""Bad input gets an error that names the argument, before anything is written."""

import numpy as np
import pytest

import spritefx as fx

GAS = [
    ({"radius": np.nan}, ValueError, "radius must be a finite number of at least 0, not nan"),
    ({"radius": [1] * 99 + [-2]}, ValueError, "radius .* not -2"),
    ({"radius": np.inf}, ValueError, "radius"),
    ({"radius": 10**400}, ValueError, "radius"),
    ({"radius": "3"}, TypeError, "radius must be"),
    ({"radius": None}, TypeError, "radius"),
    ({"radius": 1j}, TypeError, "radius"),
    ({"radius": [[1], [1, 2]]}, ValueError, "radius .* unequal"),
    ({"radius": np.broadcast_to(1, 10**10)}, ValueError, "radius .* too many"),
    ({"zoom": 0}, ValueError, "zoom"),
    ({"center": (1, 2, 3)}, ValueError, r"center must be 2 finite numbers, .* shape \(3,\)"),
    ({"center": 5}, ValueError, "center"),
    ({"visible": 0.5}, ValueError, "visible must be True or False"),
    ({"opacity": 128}, ValueError, "opacity .* from 0 to 1"),
    ({"tint": "reed"}, ValueError, "tint must be a CSS colour"),
    ({"tint": (300, 0, 0)}, ValueError, "tint .* 0 to 255"),
    ({"tint": (1, 2)}, ValueError, "tint"),
    ({"raduis": 3}, TypeError, "did you mean 'radius'"),
    ({"uniforms": {"rang": 3}}, TypeError, "did you mean 'range'"),
    ({"uniforms": [1]}, TypeError, "uniforms must be a dict"),
    ({"position": (0.5, 0)}, ValueError, "position must be 2 whole numbers"),
    ({"radius": [1, 2], "zoom": [1, 2, 3]}, ValueError, r"radius \(2,\), zoom \(3,\)"),
    ({"background": np.zeros((5, 7, 3))}, ValueError, "7x5 but the sprite is 8x6.*position"),
    ({"background": np.zeros((6, 8, 2))}, ValueError, "background must have shape"),
    ({"background": np.zeros((6, 8, 3), int)}, TypeError, "background .* not int64"),
    ({"background": np.full((6, 8), 255.0)}, ValueError, "background .* from 0 to 1"),
    ({"background": np.full((6, 8), np.nan)}, ValueError, "background"),
    ({"background": "nowhere.png"}, FileNotFoundError, "background.*nowhere.png"),
    ({"background": "blakc"}, ValueError, "neither a CSS colour nor a file"),
    ({"background": __file__}, ValueError, "background .* not a readable image"),
    ({"background": object()}, TypeError, "background"),
]


@pytest.mark.parametrize(("arguments", "error", "message"), GAS, ids=[m for *_, m in GAS])
def test_parameters(arguments, error, message):
    gas, out = fx.Gas(size=(8, 6)), np.full((6, 8, 4), 9, np.uint8)
    with pytest.raises(error, match=message):
        gas.render(out=out, **arguments)
    with pytest.raises(error, match=message):
        gas.frames(**arguments)
    assert (out == 9).all()


@pytest.mark.parametrize(
    "arguments", [{"mask_radius": 99}, {"moon_radius": [90, 126]}, {"u_maskRadius": 0.1}]
)
def test_the_mask_is_not_smaller_than_the_moon(arguments):
    with pytest.raises(ValueError, match=r"mask_?[rR]adius must be at least moon_radius"):
        fx.Moon().frames(**arguments)


@pytest.mark.parametrize("size", [(0, 5), (16385, 1), (1.5, 2), 64, (1, 2, 3), [(1, 1), (2, 2)]])
def test_size(size):
    with pytest.raises(ValueError, match="size must be 2 whole numbers from 1 to 16384"):
        fx.Gas(size=size)


def test_the_constructor_checks_too():
    with pytest.raises(ValueError, match="phase"):
        fx.Moon(phase=101)
    with pytest.raises(TypeError, match="texture"):
        fx.Moon(42)


@pytest.mark.parametrize(
    ("out", "error", "message"),
    [
        (np.zeros((6, 8, 4)), TypeError, "out .* uint8, not float64"),
        ([], TypeError, "out .* not list"),
        (np.zeros((8, 6, 4), np.uint8), ValueError, r"out must have shape \(6, 8, 4\)"),
        (np.broadcast_to(np.uint8(0), (6, 8, 4)), ValueError, "read-only"),
    ],
)
def test_out(out, error, message):
    with pytest.raises(error, match=message):
        fx.Gas(size=(8, 6)).render(out=out)


def test_a_batch_that_cannot_fit():
    with pytest.raises(ValueError, match=r"limit is 4 GiB: use frames\(\)"):
        fx.Gas().render(radius=np.zeros((10**4, 1)), zoom=np.ones(10**4))
