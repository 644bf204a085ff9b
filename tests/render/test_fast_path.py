"""Shading only the ring never changes the picture."""

import os

import numpy as np
import pytest

import spritefx as fx

from ..support import ROOT, counted, error, glsl, noise


def plain_twin(effect, texture):
    """The same GLSL as a Shader, which declares no hole and so draws every pixel."""
    file = ROOT / "shaders" / f"{type(effect).__name__.lower()}.frag"
    shader = fx.Shader(file, texture, size=effect.size)

    def render(**settings):
        common = {name: settings[name] for name in shader.parameters if name in settings}
        return shader.render(**common | effect.uniforms(**settings))

    return render


def pick(rng, *choices):
    return choices[rng.integers(len(choices))]


def gas_changes(rng, size):
    side = max(size)
    far = 10 ** rng.uniform(3, 9)
    return [
        {"center": rng.uniform(-0.5, 1.5, 2) * size, "radius": rng.uniform(0, side)},
        {
            "center": rng.integers(0, 2 * side, 2) / 2,
            "radius": float(rng.integers(0, side)),
        },  # ties
        {"center": (far, size[1] / 2), "radius": far - size[0] / 2},
        {"radius": pick(rng, 0, 1e-3, 0.6, 1e6, 1e12)},
        {"softness": pick(rng, 0, 1, rng.uniform(0, 30), 1e4)},
        {"zoom": pick(rng, 1, 1, 10 ** rng.uniform(-2, 2))},
        {"visible": rng.random() < 0.7},
        {"edge_width": pick(rng, 0, rng.uniform(0, 20)), "edge_color": rng.integers(0, 256, 4)},
        {"next_radius": pick(rng, 0, rng.uniform(0, side)), "next_center": rng.random(2) * size},
        {"rate": pick(rng, None, rng.uniform(0.1, 9)), "range": pick(rng, None, rng.random())},
    ]


def moon_changes(rng, size):
    radius = rng.uniform(0, 20)
    return [
        {"phase": pick(rng, 0, 100, rng.uniform(0, 100))},
        {"phase": rng.uniform(0, 100), "angle": pick(rng, 0, 90, rng.uniform(0, 360))},
        {
            "moon_radius": radius,
            "mask_radius": radius + pick(rng, 0, 1e-3, rng.uniform(0, 15), 900),
        },
        {"u_maskCenter": pick(rng, None, rng.uniform(-1, 2, 2), (1e9, -1e9))},
        {"u_extraHeight": pick(rng, None, rng.uniform(-0.9, 3))},
        {"sphere": rng.random() < 0.7, "phase": rng.uniform(0, 100)},
        {"earthshine": pick(rng, 0, 0, rng.random()), "glow": pick(rng, None, "#f908")},
    ]


def common_changes(rng, size):
    larger = (size[0] + 9, size[1] + 5)
    return [
        {
            "opacity": pick(rng, 1, rng.random()),
            "tint": pick(rng, "white", rng.integers(0, 256, 3)),
        },
        {
            "background": pick(rng, None, "teal", "#f005", noise(rng, size), noise(rng, size, 3)),
            "position": None,
        },
        {"background": noise(rng, larger, 3), "position": rng.integers(-40, 40, 2)},
    ]


@pytest.mark.parametrize(("kind", "changes"), [(fx.Gas, gas_changes), (fx.Moon, moon_changes)])
@pytest.mark.parametrize("seed", range(12))
def test_a_sequence_of_changes(kind, changes, seed):
    rng = np.random.default_rng(seed)
    size = tuple(int(side) for side in rng.integers(1, pick(rng, 12, 90, 330), 2))
    sampling = {"wrap": pick(rng, "clamp", "repeat"), "filter": pick(rng, "linear", "nearest")}
    texture = fx.Texture(noise(rng, tuple(rng.integers(1, 50, 2))), **sampling)
    effect = kind(texture, size=size)
    plain, settings = plain_twin(effect, texture), {}
    for _ in range(40):
        settings |= pick(rng, *changes(rng, size) * 2, *common_changes(rng, size))
        assert error(effect.render(**settings), plain(**settings)) == 0, settings


@pytest.mark.parametrize(
    ("kind", "size", "settings"),
    [
        (fx.Gas, (1100, 900), {"radius": [300, 340], "softness": 250}),  # one ring fills the list
        (fx.Gas, (5, 3), {"radius": np.linspace(0, 3, 2500), "softness": 0.5}),  # many tiny rings
        (fx.Gas, (3, 9000), {"radius": [4000, 2000, 30], "softness": 3}),  # many rows
        (fx.Gas, (40, 30), {"opacity": [1, 1, 0.5, 0.2, 0.2, 1, 0.3], "softness": [[2], [900]]}),
        (fx.Moon, (61, 61), {"phase": np.linspace(0, 100, 700), "background": "navy"}),
        (
            fx.Moon,
            (200, 200),
            {"phase": np.linspace(0, 100, 51), "sphere": True, "angle": [[0], [50]]},
        ),
        (fx.Moon, (90, 70), {"opacity": np.linspace(0, 1, 256), "tint": [["white"], ["#c83"]]}),
        (fx.Gas, (90, 70), {"opacity": np.linspace(0, 1, 256), "softness": 5, "edge_width": 9}),
        (fx.Gas, (90, 70), {"opacity": np.linspace(0, 1, 256), "background": "#0a08"}),
    ],
)
def test_batches(kind, size, settings, rng):
    texture = noise(rng, (32, 32))
    effect = kind(texture, size=size)
    assert error(effect.render(**settings), plain_twin(effect, texture)(**settings)) == 0


def test_only_the_ring_is_shaded():
    gas, moon = fx.Gas(size=(500, 500)), fx.Moon(size=(500, 500))
    for effect, share in ((gas, 0.01), (moon, 0.2)):
        effect.render(opacity=[0.7, 0.7])
        assert counted("pixels_shaded", lambda e=effect: e.render(opacity=0.7)) < share * 500**2


@pytest.mark.parametrize("kind", [fx.Gas, fx.Moon])
def test_a_fade_shades_only_the_ring_too(kind, rng):
    texture = noise(rng, (32, 32))
    effect = kind(texture, size=(300, 300))
    plain = plain_twin(effect, texture)
    for opacity in np.linspace(0.1, 1, 6):
        assert error(effect.render(opacity=opacity), plain(opacity=opacity)) == 0
    assert counted("pixels_shaded", lambda: effect.render(tint="gold")) < 0.25 * 300**2


def still_scene(rng):
    turned = fx.Sprite(noise(rng, (30, 20)), at=(40.3, 33), rotation=20, scale=1.7)
    sprites = {"map": fx.Sprite(noise(rng, (50, 40), 3), scale=4), "rock": turned}
    return fx.Scene((160, 120), sprites | {"hero": noise(rng, (9, 9))})


def test_still_sprites_are_kept_and_change_nothing(rng):
    scene, settings = still_scene(np.random.default_rng(1)), {}
    for step in range(60):
        settings |= pick(
            rng,
            *[{"hero": {"at": rng.uniform(0, 160, (*pick(rng, (), (3,)), 2))}}] * 5,
            {"rock": {"rotation": rng.uniform(0, 90)}},
            {"map": {"scale": pick(rng, 4, 2), "opacity": pick(rng, 1, 0.5)}},
            {"background": pick(rng, None, "teal", "#f005", noise(rng, (160, 120), 3))},
        )
        places = np.reshape(settings.get("hero", {}).get("at", (80, 60)), (-1, 2))
        alone = [
            still_scene(np.random.default_rng(1)).render(**settings | {"hero": {"at": at}})
            for at in places
        ]
        assert np.array_equal(scene.render(**settings).reshape(-1, 120, 160, 4), alone), step
    scene.render(hero={"at": [(1, 1), (5, 5)]})
    scene.render(hero={"at": [(1, 1), (5, 5)]})
    assert counted("pixels_shaded", lambda: scene.render(hero={"at": (50, 50)})) <= 100


def test_nothing_that_the_caller_holds_reaches_a_later_frame(rng):
    texture, background, radius = noise(rng, (8, 8)), noise(rng, (20, 20)), np.array([5.0, 5.0])
    gas = fx.Gas(texture, size=(20, 20), background=background, radius=radius)
    frames = fx.Gas(texture, size=(20, 20)).frames(background=background, radius=radius)
    first = gas.render()
    expected = first.copy()
    for array in (texture, background, radius, first, next(iter(frames))):
        array[...] = 0
    assert np.array_equal(gas.render(), expected)
    assert np.array_equal(list(frames), expected)


def test_a_background_changed_in_place_is_seen(rng):
    gas, background = fx.Gas(size=(20, 20)), noise(rng, (20, 20), 3)
    gas.render(background=background, radius=[5, 5])
    background[:] = 200
    assert gas.render(background=background, radius=5)[10, 10].tolist() == [200, 200, 200, 255]


def test_a_background_file_that_changes_is_seen(tmp_path):
    gas, path = fx.Gas(size=(4, 4), visible=False), tmp_path / "map.png"
    for level in (10, 10, 20):
        fx.save(np.full((4, 4), level, np.uint8), path)
        os.utime(path, (0, 0))
        assert gas.render(background=path)[0, 0, 0] == level


def test_a_shader_that_has_drawn_much_draws_the_same():
    """By then Mesa has compiled it a second time."""
    source = glsl("gl_FragColor = vec4(v_texCoord, 0.3, 1.0) * v_texCoord.y;")
    shader = fx.Shader(source, size=(1001, 999))
    first, *later = (shader.render() for _ in range(20))
    assert all((frame == first).all() for frame in later)
