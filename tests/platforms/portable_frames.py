"""A user's tests. The Makefile writes their baselines here, and checks them on each other system.

It runs a copy in build/portable, where the tests' data is the folder "data".
"""

from pathlib import Path

import numpy as np
import pytest

import spritefx as fx

DATA = Path(__file__).parent / "data"
NOISE = np.random.default_rng(7).integers(0, 256, (45, 61, 4), np.uint8)


@pytest.mark.parametrize("texture", [None, NOISE], ids=["plain", "textured"])
def test_gas(assert_frame, texture):
    gas = fx.Gas(texture, size=(320, 180), softness=9, tint="orchid", background="olive")
    assert_frame(gas.render(radius=[20, 71.3]), "ring")
    assert_frame(gas.render(radius=50, opacity=[0.3, 0.9]), "fade")


def test_moon(assert_frame):
    assert_frame(fx.Moon().render(phase=[7, 50, 83.5], angle=31))


@pytest.mark.parametrize("name", ["blur", "outline"])
def test_classic_shaders(assert_frame, name):
    shader = fx.Shader(DATA / f"shaders/{name}.fsh", NOISE, size=(150, 111))
    assert_frame(shader.render(u_radius=0.023))


def test_a_threshold_on_a_filtered_texture(assert_frame):
    source = """varying vec2 v_texCoord; void main() {
        gl_FragColor = vec4(step(0.5, texture2D(CC_Texture0, v_texCoord).rgb), 1.0); }"""
    assert_frame(fx.Shader(source, NOISE, size=(203, 167)).render())


def test_noise_made_from_a_sine(assert_frame):
    source = """varying vec2 v_texCoord; void main() {
        float noise = fract(sin(dot(v_texCoord, vec2(12.9898, 78.233))) * 43758.5453);
        gl_FragColor = vec4(noise, pow(v_texCoord.x, 2.2), inversesqrt(1.0 + noise), 1.0); }"""
    assert_frame(fx.Shader(source, size=(100, 75)).render())


@pytest.mark.parametrize("version", ["v2", "v3"])
@pytest.mark.parametrize("name", ["recolour", "two-pass", "vertex"])
def test_creator_effects(assert_frame, version, name):
    effect = fx.Shader(DATA / f"creator/{version}/{name}.effect", NOISE, size=(99, 70))
    assert_frame(effect.render(background="navy"))
