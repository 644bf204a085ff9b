"""fx.Texture, against NumPy."""

import numpy as np
import pytest

import spritefx as fx

from ..support import PASS_THROUGH, error, glsl, noise

TILED = glsl("gl_FragColor = texture2D(CC_Texture0, v_texCoord * 3.0 - 1.0);")
MASKED = glsl("gl_FragColor = texture2D(u_mask, v_texCoord);", "uniform sampler2D u_mask;")
MODES = {"clamp": "edge", "repeat": "wrap", "mirror": "symmetric"}


@pytest.mark.parametrize("down", MODES)
@pytest.mark.parametrize("across", MODES)
def test_wrap(across, down, rng):
    art = noise(rng, (5, 3), 3)
    rows = np.pad(art, ((3, 3), (0, 0), (0, 0)), MODES[down])
    expected = np.pad(rows, ((0, 0), (5, 5), (0, 0)), MODES[across])
    shader = fx.Shader(TILED, fx.Texture(art, wrap=(across, down)), size=(15, 9))
    assert np.array_equal(shader.render()[..., :3], expected)


def test_padding(rng):
    art = noise(rng, (5, 3), 3)
    for source in (art, fx.Shader(PASS_THROUGH, art)):
        padded = fx.Shader(PASS_THROUGH, fx.Texture(source, padding=2)).render()
        assert np.array_equal(padded[..., :3], np.pad(art, ((2, 2), (2, 2), (0, 0))))
        assert padded[..., 3].sum() == 15 * 255


@pytest.mark.parametrize(("premultiply", "red"), [(None, 0.2), (True, 0.2), (False, 1)])
def test_premultiply(premultiply, red):
    texture = fx.Texture(np.uint8([[(255, 0, 0, 51)]]), premultiply=premultiply)
    assert error(fx.Shader(PASS_THROUGH, texture).raw(), (red, 0, 0, 0.2)) < 1e-6


@pytest.mark.parametrize("as_effect", [False, True])
def test_mipmaps_average_what_is_too_fine_to_see(as_effect):
    stripes = np.tile(np.uint8([255, 0, 0, 0]), (32, 8))
    source = fx.Shader(PASS_THROUGH, stripes) if as_effect else stripes
    for kind in (fx.Gas, lambda *art, **size: fx.Shader(PASS_THROUGH, *art, **size)):
        effect = kind(fx.Texture(source, mipmaps="linear"), size=(4, 4))
        given = {"radius": [0.1, 0.1]} if kind is fx.Gas else {}
        assert error(effect.render(**given)[..., 0], 64) <= 1


def test_a_stack_keeps_its_settings(rng):
    masks = np.stack([noise(rng, (2, 2), 3) for _ in range(3)])
    frames = fx.Shader(MASKED, size=(4, 4)).render(u_mask=fx.Texture(masks, filter="nearest"))
    assert np.array_equal(frames[..., :3], masks.repeat(2, 1).repeat(2, 2))


def test_a_sheet_frame_is_its_atlas_as_a_sampler_and_itself_as_a_background(rng, tmp_path):
    art = noise(rng, (4, 4), 3)
    frame = fx.Sheet(fx.save(art, tmp_path / "a.plist"))["a_0000.png"]
    assert np.array_equal(fx.Shader(MASKED, size=(8, 8)).render(u_mask=frame), frame.atlas)
    assert np.array_equal(fx.Gas(size=(4, 4), visible=False).render(background=frame)[..., :3], art)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"wrap": "repaet"}, ValueError),
        ({"wrap": ("clamp",) * 3}, TypeError),
        ({"filter": "bilinear"}, ValueError),
        ({"mipmaps": True}, TypeError),
        ({"padding": -1}, ValueError),
        ({"padding": 8192}, ValueError),
        ({"premultiply": "no"}, TypeError),
    ],
)
def test_bad_input(options, error):
    with pytest.raises(error, match=next(iter(options))):
        fx.Texture(np.ones((2, 2)), **options)
