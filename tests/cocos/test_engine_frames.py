"""Frames and uniforms match those of the real Cocos engine."""

import json

import pytest

import spritefx as fx

from ..support import CASES, ENGINE, assert_matches


def cases(wanted=lambda case: True):
    return pytest.mark.parametrize("case", list(filter(wanted, CASES)), ids=lambda c: c["name"])


def effect_and_arguments(case):
    leading = [case["source"]] if case["effect"] == "Shader" else []
    effect = getattr(fx, case["effect"])(*leading, ENGINE / case["texture"], size=case["size"])
    arguments = dict(case["render"])
    if isinstance(arguments["background"], str):
        arguments["background"] = ENGINE / arguments["background"]
    return effect, arguments


@cases()
def test_frame(case):
    effect, arguments = effect_and_arguments(case)
    for _ in range(2):  # the first is drawn whole, and the second from the kept layer
        assert_matches(effect.render(**arguments), case)


@cases(lambda case: "uniforms" in case)
def test_uniforms(case):
    effect, arguments = effect_and_arguments(case)
    uniforms = effect.uniforms(**arguments)
    for name, value in case["uniforms"].items():
        assert uniforms.pop(name) == pytest.approx(value, abs=1e-12)
    assert not any(uniforms.values()), (
        "a game that sets only the recipe's uniforms leaves ours at 0"
    )


@cases(lambda case: case["effect"] != "Shader")
@pytest.mark.parametrize("suffix", ["", ".js"])
def test_exported_and_loaded_back(case, suffix, tmp_path):
    effect, arguments = effect_and_arguments(case)
    effect.export(tmp_path, **arguments)
    stem = tmp_path / case["effect"].lower()
    shader = fx.Shader(
        f"{stem}.frag{suffix}",
        f"{stem}-texture.png",
        vertex=f"{stem}.vert{suffix}",
        size=case["size"],
    )
    common = {name: arguments[name] for name in ("tint", "opacity", "background")}
    uniforms = json.loads(stem.with_suffix(".json").read_text())
    assert_matches(shader.render(uniforms=uniforms, **common), case)
