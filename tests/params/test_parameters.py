"""One rule for parameters: defaults, calls, broadcasting, uniforms, backgrounds and out."""

import itertools

import numpy as np
import pytest
from PIL import Image

import spritefx as fx

from ..support import counted, noise

SIZE = (24, 16)


@pytest.fixture
def gas():
    return fx.Gas(size=SIZE)


def test_defaults():
    frame = fx.Gas().render()
    assert (type(frame), frame.dtype, frame.shape) == (np.ndarray, np.uint8, (540, 960, 4))
    assert frame[0, 0].tolist() == [40, 90, 229, 128]
    assert not frame[270, 480].any()
    assert fx.Moon(np.ones((30, 50))).render().shape == (30, 50, 4)


def test_a_call_wins_over_the_constructor():
    gas = fx.Gas(size=SIZE, radius=[3, 4], tint="red", background="white")
    assert gas.render().shape == (2, 16, 24, 4)
    plain = fx.Gas(size=SIZE).render(radius=5, tint="red")
    assert np.array_equal(gas.render(radius=5, background=None), plain)
    assert gas.parameters["tint"].default == "red"


def test_parameters_describe_themselves():
    parameters = fx.Moon().parameters
    assert set(parameters) == {
        *("phase", "moon_radius", "mask_radius", "angle", "glow", "sphere", "earthshine"),
        *("tint", "opacity", "background", "position"),
    }
    phase = parameters["phase"]
    assert (phase.default, phase.shape, phase.range) == (50, (), (0, 100))
    assert all(each.help for each in parameters.values())


def test_the_centre_follows_the_camera(gas):
    assert np.array_equal(gas.render(camera=(-5e11, 7e11), zoom=1), gas.render())


def test_everything_broadcasts(gas, rng):
    axes = {
        "radius": [2, 6],
        "center": [(5, 5), (15, 9)],
        "visible": [True, False],
        "tint": ["red", "lime"],
        "background": [noise(rng, (30, 20)), noise(rng, (30, 20))],
        "position": [(0, 0), (9, -3)],
    }
    spread = {
        name: np.expand_dims(values, tuple(range(1, len(axes) - axis)))
        for axis, (name, values) in enumerate(axes.items())
    }
    batch = gas.render(**spread)
    assert batch.shape == (2,) * 6 + (20, 30, 4)
    singles = [
        gas.render(**dict(zip(axes, c, strict=True))) for c in itertools.product(*axes.values())
    ]
    assert np.array_equal(batch.reshape(-1, 20, 30, 4), singles)
    assert np.array_equal(list(gas.frames(**spread)), singles)


def test_an_empty_batch(gas):
    assert gas.render(radius=[]).shape == (0, 16, 24, 4)
    assert list(gas.frames(radius=[])) == []


def test_frames_are_lazy_and_can_be_indexed(gas):
    frames = gas.frames(radius=np.arange(10**5)[:, None], zoom=np.linspace(1, 2, 10**5))
    assert len(frames) == 10**10
    assert np.array_equal(frames[3 * 10**5 - 1], gas.render(radius=2, zoom=2))
    assert np.array_equal(frames[-1], gas.render(radius=1e5))
    with pytest.raises(IndexError):
        frames[10**10]


def test_a_broadcast_stack_of_images_is_not_spelt_out(gas, rng):
    pair = rng.random((2, 16, 24, 3))
    stack = np.broadcast_to(pair, (10**9, *pair.shape))
    for frames in (gas.frames(background=stack), fx.Gas(size=SIZE, background=stack).frames()):
        assert len(frames) == 2 * 10**9
        assert np.array_equal(frames[-2:], gas.render(background=pair))


def test_uniforms_win_over_derived_values(gas):
    expected = gas.render(center=(6, 12), radius=4)
    assert np.array_equal(gas.render(radius=99, range=0.25, centerTexCoord=(0.25, 0.25)), expected)
    assert np.array_equal(gas.render(center=(6, 12), uniforms={"range": 0.25}), expected)


def test_uniforms_have_the_batchs_shape(gas):
    uniforms = gas.uniforms(radius=[4, 8])
    assert uniforms["range"].tolist() == [0.25, 0.5]
    assert uniforms["centerTexCoord"].shape == (2, 2)


@pytest.mark.parametrize(
    "color",
    ["#ff000080", "rgba(255, 0, 0, 0.502)", "rgb(255 0 0 / 50.2%)", "HSLA(0deg,100%,50%,.502)",
     (255, 0, 0, 128), np.array([255.0, 0, 0, 128])],
)  # fmt: skip
def test_colours(gas, color):
    assert gas.render(radius=0, tint=color, opacity=1)[0, 0].tolist() == [255, 0, 0, 128]
    assert gas.render(visible=False, background=color)[0, 0].tolist() == [255, 0, 0, 128]


@pytest.mark.parametrize(
    "colors", [["red", "blue"], [(255, 0, 0), (0, 0, 255)], np.eye(3)[::2] * 255]
)
def test_a_batch_of_background_colours(gas, colors):
    corners = gas.render(visible=False, background=colors)[:, 0, 0]
    assert corners.tolist() == [[255, 0, 0, 255], [0, 0, 255, 255]]


@pytest.mark.parametrize("position", [(0, 0), (7, 3), (-5, -9), (30, 20), (99, 0), (0, -16)])
def test_position(gas, rng, position):
    background = noise(rng, (40, 30), 3)
    expected = Image.fromarray(background).convert("RGBA")
    layer = Image.new("RGBA", expected.size)
    layer.paste(Image.fromarray(gas.render(opacity=0.7)), position)
    for _ in range(2):
        frame = gas.render(background=background, position=position, opacity=0.7)
        fx.assert_close(frame, Image.alpha_composite(expected, layer))


def test_out(gas):
    expected = gas.render(radius=[3, 5])
    canvas = np.full((2, 20, 30, 4), 7, np.uint8)
    for out in (np.empty_like(expected), canvas[:, 2:18, 3:27], np.empty_like(expected, order="F")):
        assert gas.render(radius=[3, 5], out=out) is out
        assert np.array_equal(out, expected)
    assert (canvas[:, :2] == 7).all()


def test_out_may_be_the_background(gas, rng):
    picture = noise(rng, SIZE)
    expected = gas.render(background=picture[::-1])
    assert np.array_equal(gas.render(background=picture[::-1], out=picture), expected)


def test_effects_share_programs_and_send_only_changes():
    first, second = fx.Moon(size=(20, 20)), fx.Moon(size=(20, 20))
    first.render(phase=[1, 2])
    assert counted("programs_linked", lambda: second.render(phase=[1, 2])) == 0
    assert counted("uniforms_sent", lambda: second.render(phase=2)) == 0
    assert counted("uniforms_sent", lambda: second.render(phase=3)) == 1
