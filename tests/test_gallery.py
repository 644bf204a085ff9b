"""A gallery of the effects, held to baselines of format 1 by our own fixture."""

import pytest

import spritefx as fx

from .support import ENGINE, SAMPLES


def test_moon_phases(assert_frame):
    assert_frame(fx.Moon(size=(128, 128)).render(phase=[15, 45, 100], angle=150))


@pytest.mark.parametrize("softness", [1, 30])
def test_gas(assert_frame, softness):
    circle = {"size": (192, 108), "center": (70, 60), "softness": softness}
    assert_frame(fx.Gas(**circle).render(), "flat")
    cloud = fx.Gas(ENGINE / "gas_cloud.png", **circle)
    assert_frame(
        cloud.render(background="olive"), "over_olive", tolerance=2
    )  # filters differ by Mesa


def test_outline(assert_frame):
    assert_frame(fx.Shader(SAMPLES / "outline.fsh", ENGINE / "moon256.png").render(u_radius=0.02))
