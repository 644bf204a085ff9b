"""Scenes and chains of passes are effects like any other."""

import pickle

import numpy as np
import pytest

import spritefx as fx

from .. import reference
from ..support import PASS_THROUGH, SAMPLES, counted, decoded, error, glsl, noise

CLOCK = glsl("gl_FragColor = vec4(CC_Time.y, 0, 0, 1);")
GAIN = glsl(
    "gl_FragColor = texture2D(CC_Texture0, v_texCoord) * vec4(vec3(u_gain), 1);",
    "uniform float u_gain;",
)
MASKED = glsl("gl_FragColor = texture2D(u_mask, v_texCoord);", "uniform sampler2D u_mask;")


@pytest.fixture
def art(rng):
    return noise(rng, (6, 4), 3)


@pytest.fixture
def scene(rng):
    moon = fx.Sprite(fx.Moon(size=(32, 32)), at=(40, 30), scale=0.75)
    blur = fx.Shader(SAMPLES / "blur.fsh", fx.Gas(size=(64, 48)), u_radius=0.02)
    return fx.Scene((64, 48), {"sky": noise(rng, (64, 48), 3), "moon": moon, "gas": blur})


@pytest.mark.parametrize(
    ("placement", "turned"),
    [
        ({}, lambda a: a),
        ({"flip_x": True}, np.fliplr),
        ({"flip_y": True}, np.flipud),
        ({"scale": (-1, 1)}, np.fliplr),
        ({"rotation": 90}, lambda a: np.rot90(a, -1)),
        ({"rotation": 90, "flip_x": True}, lambda a: np.rot90(np.fliplr(a), -1)),
        ({"scale": 2}, lambda a: a.repeat(2, 0).repeat(2, 1)),
    ],
)
def test_placement(placement, turned, art):
    sprite = fx.Sprite(fx.Texture(art, filter="nearest"), **placement)
    expected = turned(art)
    margins = [((16 - side) // 2,) * 2 for side in expected.shape[:2]]
    assert np.array_equal(
        fx.Scene((16, 16), [sprite]).render()[..., :3], np.pad(expected, [*margins, (0, 0)])
    )


@pytest.mark.parametrize("background", [None, "navy", "#f008"])
def test_sprites_are_laid_in_order(background, rng):
    layers = [noise(rng, (9, 7)) | 64 for _ in range(3)]
    expected = reference.premultiplied(fx.Scene((9, 7), []).render(background=background))
    for layer in layers:
        above = reference.uploaded(layer)
        expected = above + expected * (1 - above[..., 3:])
    found = reference.premultiplied(fx.Scene((9, 7), layers).render(background=background))
    assert error(found, expected) * 255 <= 2


@pytest.mark.parametrize(
    "effect", [fx.Gas(size=(50, 30), softness=3), fx.Moon(size=(50, 30))], ids=repr
)
def test_an_effect_is_the_same_alone_in_a_scene_and_as_a_texture(effect):
    expected = effect.render(background="teal")
    for other in (fx.Scene(effect.size, [effect]), fx.Shader(PASS_THROUGH, effect)):
        assert np.array_equal(other.render(background="teal"), expected)


def test_it_broadcasts_at_every_depth(scene):
    phases, radii, flips = [20, 70], [5, 10, 15], [False, True]
    grid = scene.render(
        moon={"phase": np.c_[phases], "flip_x": np.c_[flips]}, gas={"texture": {"radius": radii}}
    )
    assert grid.shape == (2, 3, 48, 64, 4)
    for row, column in np.ndindex(2, 3):
        one = {
            "moon.phase": phases[row],
            "moon.flip_x": flips[row],
            "gas.texture.radius": radii[column],
        }
        assert np.array_equal(grid[row, column], scene.render(**one))
    assert len(np.unique(grid.reshape(6, -1), axis=0)) == 6


def test_a_call_adds_to_the_defaults(art):
    chain = fx.Shader(GAIN, fx.Shader(GAIN, art, u_gain=0.5), u_gain=1)
    scene = fx.Scene((6, 4), {"hero": chain}, hero={"flip_x": True, "texture": {"u_gain": 1}})
    assert error(scene.render(hero={"u_gain": 0.5})[..., :3], art[:, ::-1] / 2) <= 0.5
    assert scene.parameters["hero.texture.u_gain"].default == 1
    assert scene.uniforms()["hero"]["texture"]["u_gain"] == 1
    assert error(chain.render()[..., :3], art / 2) <= 0.5


def test_time_reaches_every_shader():
    clock = fx.Shader(CLOCK, size=(2, 2), time=0.2)
    masked = fx.Shader(MASKED, size=(2, 2))
    for effect, given in (
        (fx.Scene((2, 2), [fx.Scene((2, 2), [clock])]), {}),
        (fx.Gas(fx.Shader(PASS_THROUGH, clock), size=(2, 2), radius=0), {}),
        (fx.Shader(MASKED, size=(2, 2), u_mask=clock), {}),
        (masked, {"u_mask": clock}),
    ):
        assert effect.render(**given)[0, 0, 0] == 51
        assert effect.render(time=[0, 1], **given)[:, 0, 0, 0].tolist() == [0, 255]
    assert fx.Scene((2, 2), {"a": clock}).render(time=1, a={"time": 0.4})[0, 0, 0] == 102


def test_a_render_texture_lies_bottom_row_first_and_is_not_filtered(art):
    plain = fx.Shader(PASS_THROUGH, art)
    doubled = fx.Shader(MASKED, size=(12, 8), u_mask=plain)
    assert np.array_equal(doubled.render()[..., :3], art[::-1].repeat(2, 0).repeat(2, 1))
    assert np.array_equal(doubled.render(u_mask={"tint": "black"})[..., :3], np.zeros((8, 12, 3)))
    smooth = fx.Shader(PASS_THROUGH, fx.Texture(plain), size=(12, 8))
    assert error(smooth.render(), fx.Shader(PASS_THROUGH, art, size=(12, 8)).render()) <= 1


def test_an_effect_brings_its_background_and_a_scene_its_edges(art):
    gas = fx.Gas(size=(6, 4), background=art, radius=1)
    assert np.array_equal(fx.Shader(PASS_THROUGH, gas).render(), gas.render())
    assert np.array_equal(fx.Scene((6, 4), [gas]).render(), gas.render())
    window = fx.Scene((2, 2), [art])
    assert fx.Scene((6, 4), [window]).render()[..., 3].sum() == 4 * 255
    assert np.array_equal(
        window.render(background=art * 0, position=(0, 1))[1:3, :2, :3], art[1:3, 2:4]
    )


def test_tint_and_opacity_reach_every_sprite(art):
    faded = {"tint": "orange", "opacity": 0.5}
    assert np.array_equal(
        fx.Scene((6, 4), [art]).render(**faded), fx.Shader(PASS_THROUGH, art).render(**faded)
    )


def test_a_sprite_may_be_called_background(art):
    scene = fx.Scene((6, 4), {"background": art})
    assert np.array_equal(scene.render(background={"flip_y": True})[..., :3], art[::-1])
    assert scene.render(background="red", **{"background.opacity": 0})[0, 0].tolist() == [
        255,
        0,
        0,
        255,
    ]


def test_it_pickles_and_saves(scene, tmp_path):
    given = {"moon": {"phase": [10, 90]}}
    frames = pickle.loads(pickle.dumps(scene)).frames(**given)
    assert np.array_equal(decoded(fx.save(frames, tmp_path / "a.png"))[0], scene.render(**given))


def test_sprites_of_one_sheet_share_its_texture(tmp_path):
    sheet = fx.Sheet(fx.save(np.ones((50, 4, 4, 3)), tmp_path / "a.plist"))
    assert counted("objects", fx.Scene((8, 8), list(sheet.values())).render) < 10


def test_the_longest_chain(art):
    effect = fx.Shader(PASS_THROUGH, art)
    for _ in range(32):
        effect = fx.Shader(PASS_THROUGH, effect)
    assert np.array_equal(pickle.loads(pickle.dumps(effect)).render(time=1)[..., :3], art)
    with pytest.raises(ValueError, match=r"too deep.* 32"):
        fx.Shader(PASS_THROUGH, effect)


def test_a_scene_that_doubles_again_and_again(art):
    def build():
        scene = fx.Scene((4, 4), [art])
        for _ in range(20):
            scene = fx.Scene((4, 4), [scene, scene])

    with pytest.raises(ValueError, match="10,000 sprites"):
        build()


def test_cycles():
    masked, sprites = fx.Shader(MASKED), []
    scene = fx.Scene((4, 4), {"a": masked})
    sprites.append(sprites)
    with pytest.raises(ValueError, match=r"a\.u_mask .* cycle"):
        scene.render(a={"u_mask": scene})
    with pytest.raises(ValueError, match="cycle"):
        fx.Scene((4, 4), sprites)


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"mon": {}}, TypeError, "'mon'; did you mean 'moon'"),
        ({"moon": {"rotaton": 1}}, TypeError, "did you mean 'rotation'"),
        ({"moon": {"phse": 1}}, TypeError, "did you mean 'phase'"),
        ({"moon": 3}, TypeError, "moon must be a dict"),
        ({"moon": {"scale": np.inf}}, ValueError, "moon: scale must be a finite"),
        ({"moon": {"at": (np.nan, 0)}}, ValueError, "moon: at must be"),
        ({"moon": {"mask_radius": 1}}, ValueError, "mask_radius must be at least"),
        ({"gas": {"texture": {"radius": -1}}}, ValueError, "gas: texture: radius"),
        ({"moon": {"phase": [1, 2]}, "time": [1, 2, 3]}, ValueError, "broadcast"),
        ({"background": fx.Gas()}, TypeError, "first sprite of a Scene"),
    ],
)
def test_bad_input(scene, given, error, message):
    with pytest.raises(error, match=message):
        scene.render(**given)


def test_a_uniform_named_like_a_placement():
    shader = fx.Shader(glsl("gl_FragColor = vec4(scale);", "uniform float scale;"), size=(2, 2))
    scene = fx.Scene((4, 4), {"a": fx.Sprite(shader, scale=2)})
    assert scene.render(a={"uniforms": {"scale": 1}}).all()
    with pytest.raises(TypeError, match="uniforms="):
        scene.render(a={"scale": 1})


def test_a_runaway_loop_is_blamed_on_its_own_shader(tmp_path):
    (tmp_path / "spin.fsh").write_text(glsl("while (v_texCoord.x < 2.0) gl_FragColor.r += 1.0;"))
    spin = fx.Shader(tmp_path / "spin.fsh", size=(8, 8))
    with pytest.raises(fx.ShaderError, match=r"spin\.fsh:4"):
        fx.Scene((8, 8), [fx.Moon(), fx.Shader(PASS_THROUGH, spin), fx.Gas()]).render()
