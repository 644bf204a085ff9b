"""The map under the gas moves with the camera."""

import pickle

import numpy as np
import pytest

import spritefx as fx

from .. import reference
from ..support import counted, error, noise, smooth

HIDDEN = {"visible": False}


def test_at_zoom_one_it_is_cut_out_exactly(rng):
    world = noise(rng, (300, 200), 3)
    frames = fx.Gas(size=(60, 40), map=world, **HIDDEN).render(camera=[(30, 20), (130, 170)])
    assert np.array_equal(frames[..., :3], [world[160:, :60], world[10:50, 100:160]])


@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("background", [None, (9, 60, 120, 255), (200, 0, 0, 90)])
def test_against_the_formula(channels, background, rng):
    world, size, texture = noise(rng, (70, 50), channels), (67, 45), smooth(rng, (4, 4))
    gas = fx.Gas(texture, size=size, map=world, background=background, softness=3)
    rgba = world if channels == 4 else np.dstack([world, np.full((50, 70), 255)])
    for zoom in (1, 1, 0.5, 0.8, 2, 7.3, 300):
        view = {"camera": rng.uniform(0, 60, 2), "zoom": zoom}
        circle = {"center": view["camera"] + 3, "radius": 15 / zoom, "softness": 3}
        ground, edge = reference.world_map(rgba, size, **view)
        below = reference.over(ground, reference.premultiplied(np.array(background or (0,) * 4)))
        expected = reference.over(reference.gas(texture, size, **view, **circle)[0], below)
        frame = reference.premultiplied(gas.render(**view, **circle))
        assert 255 * error(frame[edge > 0.01], expected[edge > 0.01]) <= 3


def test_a_minimap_averages_what_it_shrinks(rng):
    world = noise(rng, (401, 399), 3)
    minimap = fx.Gas(size=(25, 25), map=world, camera=(200, 199), zoom=1 / 16, **HIDDEN).render()
    means = world[:384, :400].reshape(24, 16, 25, 16, 3).mean(axis=(1, 3))
    assert error(minimap[:24, :, :3], means) <= 2
    assert (minimap[..., 3] == 255).all()


def test_far_away_and_at_the_ends_of_the_zoom(rng):
    gas = fx.Gas(size=(9, 9), map=np.ones((3, 5)), background="black", **HIDDEN)
    frames = gas.render(camera=[(1e12, -1e12), (2, 1), (2, 1)], zoom=[1, 1e6, 1e-6])
    assert (frames[..., 0] == 255).sum(axis=(1, 2)).tolist() == [0, 81, 1]


def test_pixel_art_stays_sharp(rng):
    world = noise(rng, (5, 4), 3)
    gas = fx.Gas(size=(15, 12), map=fx.Texture(world, filter="nearest"), **HIDDEN)
    frame = gas.render(camera=(2.5, 2), zoom=3)
    assert np.array_equal(frame[..., :3], world.repeat(3, axis=0).repeat(3, axis=1))


def test_it_stays_under_a_placed_sprite(rng):
    gas = fx.Gas(size=(20, 10), map=noise(rng, (99, 99), 3), camera=(40.5, 50), zoom=1.3)
    frame = gas.render(background=np.zeros((30, 40)), position=(25, 4)).copy()
    assert np.array_equal(frame[4:14, 25:], gas.render()[:, :15])
    frame[4:14, 25:, :3] = 0
    assert not frame[..., :3].any()


def test_batches_calls_and_pickles_agree(rng):
    worlds, zooms = np.array([noise(rng, (64, 64), 3) for _ in "ab"]), np.array([[0.1], [1.5]])
    batch = fx.Gas(size=(16, 12)).render(map=worlds, zoom=zooms)
    for row, column in np.ndindex(2, 2):
        gas = pickle.loads(pickle.dumps(fx.Gas(size=(16, 12), map=worlds[column])))
        assert np.array_equal(gas.render(zoom=zooms[row, 0]), batch[row, column])


def test_a_view_with_a_minimap(rng):
    world = fx.Texture(noise(rng, (512, 512), 3))
    view = fx.Gas(size=(320, 180), map=world, center=(250, 250), radius=70)
    minimap = fx.Gas(size=(64, 64), map=world, camera=(256, 256), zoom=1 / 8, radius=70)
    scene = fx.Scene((320, 180), {"view": view, "minimap": fx.Sprite(minimap, at=(32, 32))})
    cameras = [(200, 200), (260.5, 230)]
    expected = view.render(camera=cameras)
    expected[:, -64:, :64] = minimap.render()
    assert error(scene.render(view={"camera": cameras}), expected) <= 1
    assert counted("pixels_shaded", lambda: scene.render(view={"camera": (9, 9)})) < 10_000

    places = [(160, 90), (170, 90)]  # it fills the screen in only one of them
    singly = [scene.render(view={"at": at}) for at in places]
    assert np.array_equal(scene.render(view={"at": places}), singly)
    assert error(singly[1][:100, 10:], singly[0][:100, :-10]) <= 1


def test_what_cannot_be_a_map():
    with pytest.raises(TypeError, match="map must be an image"):
        fx.Gas().render(map=fx.Moon())
    with pytest.raises(ValueError, match="map cannot repeat"):
        fx.Gas(map=fx.Texture(np.ones((2, 2)), wrap="repeat"))
    with pytest.raises(FileNotFoundError, match="for map"):
        fx.Gas(map="nowhere.png")
