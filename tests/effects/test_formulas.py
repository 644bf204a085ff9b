"""Renders agree with the effects' formulas, stated independently in reference.py."""

import numpy as np
import pytest

import spritefx as fx

from .. import reference
from ..support import ENGINE, error, smooth

SIZES = [(1, 1), (2, 1), (33, 17), (45, 91), (160, 90), (131, 200)]
LEVELS = 3  # Mesa's filter, the output and its straightening each round once
CLEAR_OF_EDGE = 0.01


def assert_agrees(frame, expected, edge):
    assert (edge > CLEAR_OF_EDGE).mean() > 0.9
    errors = np.abs(reference.premultiplied(frame) - expected)[edge > CLEAR_OF_EDGE] * 255
    assert errors.max() <= LEVELS
    assert errors.mean() <= 1 or errors.size < 100


def random_color(rng):
    return {"tint": tuple(rng.integers(0, 256, 3)), "opacity": rng.choice([1, rng.random()])}


@pytest.mark.parametrize("size", SIZES)
def test_gas(size, rng):
    texture = smooth(rng, tuple(rng.integers(1, 60, 2)))
    gas = fx.Gas(texture, size=size)
    for _ in range(12):
        camera, zoom = rng.uniform(-900, 900, 2), rng.uniform(0.2, 3)
        settings = {
            "camera": camera,
            "zoom": zoom,
            "center": camera + rng.uniform(-0.6, 0.6, 2) * size / zoom,
            "radius": rng.uniform(0, 0.7) * max(size) / zoom,
            "softness": rng.choice([0, 1, rng.uniform(0, 40)]),
            **random_color(rng),
        }
        assert_agrees(gas.render(**settings), *reference.gas(texture, size, **settings))


@pytest.mark.parametrize("size", SIZES)
def test_moon(size, rng):
    for _ in range(12):
        texture = smooth(rng, tuple(rng.integers(20, 90, 2)))
        radius = rng.uniform(0.1, 0.45) * min(texture.shape[:2])
        settings = {
            "phase": rng.uniform(0, 100),
            "moon_radius": radius,
            "mask_radius": radius * rng.choice([1, rng.uniform(1.05, 1.6)]),
            "angle": rng.uniform(-400, 400),
            **random_color(rng),
        }
        frame = fx.Moon(texture, size=size).render(**settings)
        assert_agrees(frame, *reference.moon(texture, size, **settings))


@pytest.mark.parametrize("size", SIZES[2:])
def test_the_gas_in_a_world(size, rng):
    texture = smooth(rng, (24, 10))
    texture = np.hstack([texture, texture[:, ::-1]])
    texture = np.vstack([texture, texture[::-1]])[3:, 5:]  # nearly seamless
    gas = fx.Gas(texture, size=size)
    for _ in range(12):
        camera, zoom = rng.uniform(-9e5, 9e5, 2), rng.uniform(0.2, 3)
        first, second = camera + rng.uniform(-0.4, 0.4, (2, 2)) * size / zoom
        settings = {"camera": camera, "zoom": zoom, "softness": rng.choice([0, 12])}
        settings |= {"center": first, "radius": rng.uniform(0, 0.6) * max(size) / zoom}
        settings |= {"next_center": second, "next_radius": rng.uniform(0, 0.3) * max(size) / zoom}
        settings |= {"edge_color": rng.integers(0, 256, 4), "edge_width": rng.uniform(2, 30)}
        settings |= {"tile": rng.uniform(30, 200), "drift": rng.uniform(-40, 40, 2)}
        settings |= {"time": rng.uniform(0, 2000), **random_color(rng)}
        assert_agrees(gas.render(**settings), *reference.gas(texture, size, **settings))


@pytest.mark.parametrize("sphere", [False, True])
def test_the_moon_with_a_glow_and_earthshine(sphere, rng):
    for phase in (0, 2, 20, 50, 71, 98, 100):
        texture, radius = smooth(rng, (64, 48)), rng.uniform(8, 18)
        settings = {"phase": phase, "angle": rng.uniform(0, 360), "sphere": sphere}
        settings |= {"moon_radius": radius, "mask_radius": radius * rng.uniform(1.1, 1.5)}
        settings |= {"glow": rng.integers(0, 256, 4), "earthshine": rng.choice([0, rng.random()])}
        frame = fx.Moon(texture, size=(160, 120)).render(**settings)
        assert_agrees(frame, *reference.moon(texture, (160, 120), **settings))


@pytest.mark.parametrize("phase", [0.5, 1])
def test_a_thin_crescent_does_not_break_into_dots(phase):
    frame = fx.Moon(size=(128, 128), sphere=True, angle=180).render(phase=phase)
    brightest = frame[34:94, :, 3].max(axis=1).astype(int)  # in each row
    assert brightest.min() > 0.75 * brightest.max()


def test_a_spheres_phase_is_its_lit_percentage():
    moon = fx.Moon(np.ones((256, 256)), sphere=True, moon_radius=120, mask_radius=120, angle=0)
    phases = np.linspace(0, 100, 11)
    alpha = moon.render(phase=phases)[..., 3] / 255
    assert 100 * alpha.sum(axis=(1, 2)) / (np.pi * 120**2) == pytest.approx(phases, abs=0.6)
    assert (alpha[5, 30:226, 60:124] == 1).all()
    assert not alpha[5, :, 132:].any()


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        (fx.Gas, {"center": (20, 10), "radius": 9, "next_center": (9, 30), "next_radius": 5}),
        (fx.Gas, {"radius": 0, "tile": 40, "drift": (3, 7), "time": 1}),
        (fx.Moon, {"angle": 70}),
        (fx.Moon, {"angle": 70, "sphere": True}),
    ],
)
def test_an_effect_as_the_texture_does_not_turn_it_over(kind, settings, rng):
    picture = fx.Texture(smooth(rng, (40, 40)), wrap="repeat")
    drawn = fx.Texture(fx.Scene((40, 40), [picture]), wrap="repeat")
    one, other = (kind(each, size=(40, 40), background="black") for each in (picture, drawn))
    assert error(one.render(**settings), other.render(**settings)) <= 1


@pytest.mark.parametrize("opaque", [True, False])
def test_over_a_background(opaque, rng):
    size, texture = (97, 61), smooth(rng, (8, 8))
    background = rng.integers(0, 256, (61, 97, 4), dtype=np.uint8)
    background[..., 3] |= 255 * opaque
    settings = {"center": (40, 30), "radius": 20, "camera": (48, 30), "softness": 9}
    sprite, edge = reference.gas(texture, size, **settings)
    frame = fx.Gas(texture, size=size).render(background=background, **settings)
    assert_agrees(frame, reference.over(sprite, reference.premultiplied(background)), edge)
    assert (frame[..., 3] == 255).all() == opaque
    assert np.array_equal(frame[28:34, 38:44], background[28:34, 38:44])


def test_in_gas_is_the_shaders_verdict(rng):
    gas = fx.Gas(size=(211, 97))
    uvs = np.dstack(reference.pixel_uvs(gas.size))
    for _ in range(20):
        settings = {"center": rng.uniform(0, 200, 2), "radius": rng.uniform(0, 120)}
        u = gas.uniforms(**settings)
        verdict = fx.uv.in_gas(uvs, u["centerTexCoord"], u["range"], u["rate"])
        assert np.array_equal(verdict, gas.render(**settings)[..., 3] > 0)


@pytest.mark.parametrize("mask_radius", [100, 110, 125])
def test_lit_fraction_is_the_counted_one(mask_radius):
    red_with_a_black_glow = np.full((256, 256, 3), (255, 0, 0), np.uint8)
    red_with_a_black_glow[127:129, 127:129] = 0
    phases = np.linspace(0, 100, 11)
    moon = fx.Moon(red_with_a_black_glow, size=(512, 512), mask_radius=mask_radius)
    lit = (moon.render(phase=phases)[..., 0] > 0).sum(axis=(1, 2)) / (np.pi * 200**2)
    assert lit == pytest.approx(fx.uv.moon_lit_fraction(phases, 100, mask_radius), abs=0.001)


@pytest.mark.parametrize("softness", [0, 6])
def test_radius_zero_is_gas_everywhere(softness):
    frames = fx.Gas(size=(9, 9)).render(radius=[0, 0], softness=softness)
    assert (frames[..., 3] == 128).all()


def test_the_boundary_is_in_the_gas():
    row = fx.Gas(size=(8, 8)).render(center=(4.5, 4.5), radius=2)[3]
    assert (row[:, 3] > 0).tolist() == [True, True, True, False, False, False, True, True]


@pytest.mark.parametrize(
    ("size", "is_the_recipes"),
    [((160, 90), True), ((218, 100), True), ((210, 90), False), ((900, 3), False)],
)
def test_hidden_gas_draws_nothing(size, is_the_recipes):
    gas = fx.Gas(size=size, visible=False, softness=50, center=(1e4, 0))
    assert not gas.render().any()
    assert gas.uniforms()["centerTexCoord"].tolist() == [0.5, 0.5]
    assert (gas.uniforms()["range"] == 1.2) == is_the_recipes


def test_the_moon_has_no_seam_or_gap():
    moon = fx.Moon(ENGINE / "moon256.png", moon_radius=112, fit=False)  # the disc stops at 100
    u, v = reference.pixel_uvs(moon.size)
    distance = np.hypot(u - 0.5, v - 0.5) * 256
    frame = moon.render(phase=100)
    assert (frame[distance < 112, 3] == 255).all()
    assert frame[(distance > 97) & (distance < 112), :3].min() > 150


def test_a_faint_glow_keeps_its_colour():
    frame = fx.Moon(ENGINE / "moon256.png").render(phase=0)
    assert frame[..., 3].max() == round(255 / 64)
    assert error(frame[frame[..., 3] > 0, :3], (222, 216, 186)) <= 1
    assert not frame[frame[..., 3] == 0].any()


def test_the_moon_is_round_on_a_wide_texture():
    alpha = fx.Moon(ENGINE / "moon_wide.png").render(phase=100)[..., 3] == 255
    assert alpha.any(axis=0).sum() == alpha.any(axis=1).sum() == 200


def test_the_moon_takes_tint_and_opacity():
    frame = fx.Moon(np.ones((64, 64))).render(phase=100, tint=(255, 0, 102), opacity=0.6)
    assert error(frame[32, 32], (255, 0, 102, 153)) <= 1
