"""fx.uv against the NumPy expression for the same thing."""

import numpy as np

import spritefx as fx

from .. import reference
from .timing import duration, race, times

COLUMNS = ["Function", "1,000,000 points", "vs NumPy", "one point", "vs NumPy"]


def arguments(shape):
    rng = np.random.default_rng(0)
    point, share = rng.random((*shape, 2)), rng.random(shape)
    view, center = np.array([-3.0, -2.0, 5.0, 2.5]), np.array([0.4, 0.6])
    return {
        "view_rect": (point, np.array([1920.0, 1080.0]), 1.5),
        "world_to_uv": (point, view),
        "uv_to_world": (point, view),
        "gas_uniforms": (point, share, view),
        "in_gas": (point, center, 0.3, 16 / 9),
        "moon_mask_center": (100 * share, 0.48, 135.0),
        "moon_lit_fraction": (100 * share, 100.0, 125.0),
        "moon_phase_for": (share, 100.0, 125.0),
    }


def cells(name, values):
    mine, numpy = getattr(fx.uv, name), getattr(reference, name)
    ours, theirs = race(lambda _: mine(*values), lambda _: numpy(*values), rounds=3)
    return duration(ours), times(theirs, ours)


def rows():
    many, one = arguments((1_000_000,)), arguments(())
    for name in many:
        yield [f"`{name}`", *cells(name, many[name]), *cells(name, one[name])]
