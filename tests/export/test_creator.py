"""What is particular to an export for Creator."""

import json

import numpy as np
import pytest

import spritefx as fx

from ..cocos.test_creator_frames import CASES, effect_for, on_screen
from ..support import DATA, error

BADGE = DATA / "creator/inputs/badge.png"


def uuids(folder):
    return {path.name: json.loads(path.read_text())["uuid"] for path in folder.glob("*.meta")}


@pytest.mark.parametrize("engine", ["creator2", "creator3"])
@pytest.mark.parametrize(
    "case", [each for each in CASES if not each.get("atlas")], ids=lambda case: case["name"]
)
def test_effects_load_back_in_either_version(case, engine, tmp_path):
    effect = effect_for(case, tmp_path)
    scene = {"background": np.zeros((*case["size"][::-1], 3), np.uint8), "position": (0, 0)}
    effect.export(tmp_path, engine=engine, time=case["time"], **scene)
    (material,), (texture,) = tmp_path.glob("*.mtl"), tmp_path.glob("*-texture.png")
    again = fx.Shader(material, texture, size=effect.size)
    assert error(on_screen(again, case), on_screen(effect, case)) <= 1


def test_an_export_can_be_tuned_and_exported_again(tmp_path):
    fx.Moon(size=(32, 32)).export(tmp_path, engine="creator3")
    tuned = fx.Shader(tmp_path / "moon.mtl", tmp_path / "moon-texture.png", tint="red")
    tuned.export(again := tmp_path / "again")
    assert (
        error(fx.Shader(again / "moon.mtl", again / "moon-texture.png").render(), tuned.render())
        == 0
    )


def test_an_effect_keeps_its_own_text_and_the_material_has_the_rest(tmp_path):
    source = DATA / "creator/v3/recolour.mtl"
    fx.Shader(source, BADGE, amount=0.25).export(tmp_path)
    assert (
        (tmp_path / "recolour.effect")
        .read_text()
        .startswith(source.with_suffix(".effect").read_text())
    )
    material, original = (json.loads(p.read_text()) for p in (tmp_path / source.name, source))
    assert material["_props"][0]["amount"] == 0.25
    assert material["_props"][0]["wash"] == original["_props"][0]["wash"]
    assert (material["_techIdx"], material["_states"]) == (1, original["_states"])


@pytest.mark.parametrize("engine", ["creator2", "creator3"])
def test_uuids_follow_from_the_place_in_the_project(engine, tmp_path):
    folders = [tmp_path / each for each in ("a/assets/fx", "clone/assets/fx", "a/assets/other")]
    for phase, folder in enumerate(folders):
        fx.Moon(size=(8, 8)).export(folder, engine=engine, phase=phase)
    first, clone, other = map(uuids, folders)
    assert first == clone
    assert len({*first.values(), *other.values()}) == 6


def test_a_second_export_keeps_what_the_editor_added_to_a_meta(tmp_path):
    fx.Gas(np.ones((4, 4))).export(tmp_path, engine="creator2")
    meta = tmp_path / "gas-texture.png.meta"
    meta.write_text(json.dumps(json.loads(meta.read_text()) | {"ver": "9", "platformSettings": 1}))
    fx.Gas(np.ones((4, 8))).export(tmp_path, engine="creator2")
    assert json.loads(meta.read_text()).items() >= {
        ("ver", "9"),
        ("platformSettings", 1),
        ("width", 8),
    }

    meta.write_text('{"uuid": "theirs"}')
    with pytest.raises(FileExistsError, match=r"gas-texture\.png\.meta"):
        fx.Gas().export(tmp_path, engine="creator2")


def test_a_sheets_frame_is_the_sprite_frame(tmp_path):
    case = next(each for each in CASES if each["name"] == "v3-atlas")
    effect_for(case, tmp_path).export(tmp_path / "out")
    meta = json.loads((tmp_path / "out/show-uv-texture.png.meta").read_text())
    frame = meta["subMetas"]["f9941"]["userData"]
    assert [frame[key] for key in ("trimX", "trimY", "width", "height")] == case["atlas"]["rect"]
    assert (frame["rotated"], frame["packable"]) == (True, False)


def test_an_effect_does_not_go_to_a_classic_engine(tmp_path):
    with pytest.raises(ValueError, match="only to creator2 and creator3"):
        fx.Shader(DATA / "creator/v2/plain.effect").export(tmp_path, engine="cocos2d-x")
