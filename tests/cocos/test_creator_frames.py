"""Effects and materials match the frames of Creator's own runtimes."""

import json
import plistlib

import pytest

import spritefx as fx

from ..support import DATA, assert_matches

FOLDER = DATA / "creator"
CASES = json.loads((FOLDER / "cases.json").read_text())


def picture(case, file):
    return fx.Texture(FOLDER / file, **(case.get("images") or {}).get(file, {}))


def sprite_frame(case, folder):
    atlas = case["atlas"]
    entry = {"frame": atlas["rect"], "offset": atlas["offset"], "sourceSize": atlas["source_size"]}
    sheet = {
        "frames": {"a": {key: str(value)[1:-1] for key, value in entry.items()}},
        "metadata": {"format": 2, "textureFileName": str(FOLDER / case["texture"])},
    }
    sheet["frames"]["a"]["rotated"] = atlas["rotated"]
    (folder / "a.plist").write_bytes(plistlib.dumps(sheet))
    return fx.Sheet(folder / "a.plist")["a"]


def effect_for(case, folder, **options):
    defines = case.get("defines") or {}
    if case["engine"] == 3 and not case.get("material"):
        defines = {"USE_TEXTURE": False} | defines
    properties = {
        name: picture(case, value) if isinstance(value, str) else value
        for name, value in (case.get("properties") or {}).items()
    }
    return fx.Shader(
        FOLDER / (case.get("material") or case["effect"]),
        sprite_frame(case, folder) if case.get("atlas") else picture(case, case["texture"]),
        size=case["sprite_size"],
        technique=None if case.get("material") else case.get("technique"),
        defines=defines,
        blend=case.get("sprite_blend"),
        tint=case["tint"],
        opacity=case["opacity"] / 255,
        uniforms=properties,
        **options,
    )


def on_screen(effect, case):
    scene = fx.Scene(case["size"], [fx.Sprite(effect, at=case["position"])])
    return scene.render(background=case["background"], time=case.get("time"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_frame(case, tmp_path):
    assert_matches(on_screen(effect_for(case, tmp_path), case), case, FOLDER)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
@pytest.mark.half_floats
def test_on_a_phone(case, tmp_path):
    """They all ask for highp, so only what leaves the shader is rounded."""
    frame = on_screen(effect_for(case, tmp_path, precision="mobile"), case)
    assert_matches(frame, case, FOLDER)
