"""Textures, placement and passes match the frames of the real engine."""

import json

import numpy as np
import pytest

import spritefx as fx

from ..support import DATA, assert_matches

FOLDER = DATA / "scenes"
CASES = json.loads((FOLDER / "cases.json").read_text())
MIPMAPS = {None: None, "nearest level": "nearest", "blend levels": "linear"}


def texture(image, told):
    options = {key: told[key] for key in ("wrap", "filter") if key in told}
    return fx.Texture(image, mipmaps=MIPMAPS[told.get("mipmaps")], **options)


def sprite(told, previous=None):
    for each in told.get("passes", ()):
        previous = fx.Scene(each["target"], [sprite(each, previous)])
    if "sheet" in told:
        art = fx.Sheet(FOLDER / told["sheet"])[told["sheet_frame"]]
    else:
        art = previous or texture(FOLDER / told["texture"], told)
    uniforms = {
        name: texture(FOLDER / value["texture"], value) if isinstance(value, dict) else value
        for name, value in told.get("uniforms", {}).items()
    }
    options = {key: told[key] for key in ("vertex", "blend", "tint", "time") if key in told}
    effect = fx.Shader(told["source"], art, **options, **uniforms)
    placement = {key: told[key] for key in ("anchor", "rotation", "flip_x") if key in told}
    scale = np.divide(told["size"], effect.size) if "size" in told else told.get("scale", 1)
    return fx.Sprite(effect, at=told.get("position"), scale=scale, **placement)


def draw(case):
    background = case["background"]
    scene = fx.Scene(case["size"], [sprite(told) for told in case["sprites"]])
    return scene.render(
        background=FOLDER / background if isinstance(background, str) else background
    )


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_frame(case):
    assert_matches(draw(case), case, FOLDER)
