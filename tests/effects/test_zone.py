"""The shrinking zone."""

import itertools
import math

import numpy as np
import pytest

import spritefx as fx

from .. import reference


@pytest.fixture
def zone():
    stages = [
        fx.Stage(wait=10, shrink=20, radius=30, damage=1, center=(60, 40)),
        fx.Stage(wait=0, shrink=0, radius=20, damage=3, center=(70, 40)),
        fx.Stage(wait=5, shrink=10, radius=0, damage=5, center=(70, 20)),
    ]
    return fx.Zone((40, 30), 50, stages)


def test_waits_and_shrinks(zone):
    circle = zone.at([-9, 0, 10, 20, 30, 35, 40, 45, 1e9])
    assert circle["radius"].tolist() == [50, 50, 50, 40, 20, 20, 10, 0, 0]
    assert circle["center"][[3, 4, 6, 8]].tolist() == [[50, 35], [70, 40], [70, 30], [70, 20]]
    assert zone.duration == 45
    assert zone.at(20)["center"].shape == (2,)


def test_damage_starts_with_the_wait_and_never_ends(zone):
    assert zone.damage((999, 0), [0, 29.9, 30, 1e9]).tolist() == [1, 1, 5, 5]
    assert zone.damage([(40, 30), (89.9, 30), (90, 30)], 0).tolist() == [0, 0, 1]
    assert zone.damage((70, 20), 45) == 5


def test_damage_agrees_with_the_rendered_gas(zone):
    gas, view, times = (
        fx.Gas(size=(101, 67)),
        {"camera": (45.317, 33.129), "zoom": 0.8},
        np.arange(0, 50, 1.7),
    )
    rect = fx.uv.view_rect(view["camera"], gas.size, view["zoom"])
    points = fx.uv.uv_to_world(np.dstack(reference.pixel_uvs(gas.size)), rect)
    hurt = zone.damage(points, times[:, None, None]) > 0
    assert np.array_equal(hurt, gas.render(**zone.at(times), **view)[..., 3] > 0)


def seeded(seed):
    return fx.Zone((0, 0), 100, [fx.Stage(1, 1, radius) for radius in (60, 60, 25, 0)], seed=seed)


@pytest.mark.parametrize("seed", range(20))
def test_picked_circles_nest(seed):
    circles = [((0, 0), 100), *((stage.center, stage.radius) for stage in seeded(seed).stages)]
    for (outer, outer_radius), (inner, radius) in itertools.pairwise(circles):
        assert math.dist(outer, inner) <= outer_radius - radius + 1e-9
    assert seeded(seed).stages == seeded(seed).stages != seeded(seed + 1).stages


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: fx.Stage(-1, 1, 1), ValueError, "wait"),
        (lambda: fx.Stage(1, 1, 1, center=(np.nan, 0)), ValueError, "center"),
        (lambda: fx.Zone((0, 0), 1, [fx.Stage(1, 1, 2)]), ValueError, "stage 1 .* cannot nest"),
        (lambda: fx.Zone((0, 0), 1, []), ValueError, "stages"),
        (lambda: fx.Zone((0, 0), 1, [(1, 1, 1)]), TypeError, "stages"),
        (lambda: seeded(1).at(np.nan), ValueError, "t must be"),
        (lambda: seeded(1).damage(np.zeros((3, 2)), [1, 2]), ValueError, "points"),
    ],
)
def test_bad_input(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_plot(zone):
    circles, radius, damage = zone.plot(background=np.ones((60, 90))).axes
    assert [patch.radius for patch in circles.patches] == [50, 30, 20, 0]
    assert np.interp([20, 40], *radius.lines[0].get_data()).tolist() == [40, 10]
    assert max(damage.lines[0].get_ydata()) == 5


def test_bounds_hold_every_picked_centre():
    stages = [fx.Stage(1, 1, radius) for radius in (900, 300, 100, 0)]
    for seed in range(200):
        for bounds in ((0, 0, 100, 40), (1000, 20, 1200, 20)):
            zone = fx.Zone((50, 20), 2000, stages, seed, bounds=bounds)
            centers = np.array([zone.center, *(stage.center for stage in zone.stages)])
            assert ((bounds[:2] <= centers[1:]) & (centers[1:] <= bounds[2:])).all()
            assert (
                np.hypot(*np.diff(centers, axis=0).T) <= np.add([1100, 600, 200, 100], 1e-9)
            ).all()
    roomy = fx.Zone((0, 0), 2000, stages, 5, bounds=(-9e3, -9e3, 9e3, 9e3))
    assert roomy.stages == fx.Zone((0, 0), 2000, stages, 5).stages
    with pytest.raises(ValueError, match="stage 1 cannot both nest"):
        fx.Zone((0, 0), 1000, stages, bounds=(500, 500, 600, 600))
    with pytest.raises(ValueError, match="bounds must be"):
        fx.Zone((0, 0), 1000, stages, bounds=(0, 100, 100, 0))


def test_the_next_circle():
    stages = [fx.Stage(5, 5, 40, center=(1, 2)), fx.Stage(5, 5, 10, center=(3, 4))]
    found = fx.Zone((0, 0), 100, stages).at([-1, 9, 10, 99], next=True)
    assert found["next_radius"].tolist() == [40, 40, 10, 10]
    assert found["next_center"].tolist() == [[1, 2], [1, 2], [3, 4], [3, 4]]
    assert fx.Gas(size=(8, 8)).render(**found).shape == (4, 8, 8, 4)
