"""Effects and materials as people save them, and what is said of those that cannot be drawn."""

import json
import pickle
import shutil
import warnings
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import spritefx as fx
from spritefx._cli.commands import main

from ..support import DATA, creator_effect, decoded

FOLDER = DATA / "creator"
BADGE = FOLDER / "inputs/badge.png"
INK = "uniform B { vec4 ink; };"
RED = [255, 0, 0, 255]


def pixel(source, **options):
    return fx.Shader(source, size=(2, 2), **options).render(background="black")[0, 0].tolist()


def inked(properties="ink: { value: [1, 0, 0, 1] }", **options):
    return creator_effect("ink", INK, settings=f"properties: {{ {properties} }}", **options)


@pytest.fixture
def assets(tmp_path):
    return shutil.copytree(FOLDER / "v3", tmp_path / "assets")


@pytest.mark.parametrize(
    "text",
    [
        inked().replace("\n", "\r\n"),
        "\ufeff// CCEffect %{ in a comment\n" + inked(),
        inked().replace("}%", "%}"),
        inked().replace("  techniques", "\ttechniques"),
        inked().replace("ink; };", "ink; }"),
        inked("ink: { value:[1e0, 0, 0, 1], editor: { range:[0, 1], tooltip: '墨' }, }, gone: 1"),
        inked("ink: &a { value: [1, 0, 0, 1] }, b: &a { value: 1 }"),
        inked("red: { value: 1, target: ink.x }, alpha: { value: 1, target: ink.a }"),
        inked().replace("in vec2 uv;\n", "in vec2 uv; float unused() { return missing; }\n"),
        creator_effect("vec4(ONE, 0, 0, 1)", "float f() { return ONE; }\n#pragma define ONE 1.0"),
        creator_effect(
            "vec4(fragTextureLod(cc_spriteTexture, uv, 0.0).r, 0, 0, 1)",
            "#include <sprite-texture>\n#include <common/texture/texture-lod>",
        ),
    ],
    ids=range(11),
)
@pytest.mark.parametrize(
    "precision", ["high", pytest.param("mobile", marks=pytest.mark.half_floats)]
)
def test_untidy_effects(text, precision, tmp_path):
    (path := tmp_path / "a.effect").write_bytes(text.encode())
    with warnings.catch_warnings(action="error"):
        assert pixel(path, precision=precision) == RED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (inked("ink: { value: [1, }"), ":5: the YAML is not valid"),
        (inked("ink: {}, ink: {}"), ":5: .*duplicate key"),
        (creator_effect("missing"), ":17: .*undeclared"),
        (creator_effect(declarations="#include <nowhere>"), ":16: cannot include nowhere"),
        (creator_effect(declarations="#include <shading-standard>"), ":16: this is a 3D effect"),
        (creator_effect(declarations="#include <particle-common>"), ":16: this is a particle"),
        (creator_effect(settings="pass: bloom"), ":4: this is a post-process"),
        (creator_effect().replace("vs:", "legacy/main-functions/general-vs:"), ":4: this is a 3D"),
        (creator_effect().replace("fs:frag", "fz:frag"), ":4: .*choose from vs, fs"),
        (creator_effect().replace("fs:frag", "fs:main"), ":4: .*no function main"),
        (creator_effect()[:-3], ":13: .*never closed"),
        ("%{ }%\n%% vs {\n}", ":1: .*Creator 2.1"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_name_the_file_and_line(text, message, tmp_path):
    (path := tmp_path / "a.effect").write_text(text)
    with pytest.raises(fx.ShaderError, match=r"a\.effect" + message):
        fx.Shader(path)


@pytest.mark.parametrize(("place", "name"), [("fx", "./red"), ("chunks/lib", "lib/red.chunk")])
def test_a_projects_chunks(place, name, tmp_path):
    for folder in ("fx", place):
        (tmp_path / "assets" / folder).mkdir(parents=True, exist_ok=True)
    (chunk := tmp_path / "assets" / place / "red.chunk").write_text(
        "\nvec4 red = vec4(1, 0, 0, 1);"
    )
    (path := tmp_path / "assets/fx/a.effect").write_text(
        creator_effect("red", f'#include "{name}"')
    )
    assert pixel(path) == RED
    chunk.write_text("\nvec4 red = blue;")
    with pytest.raises(fx.ShaderError, match=r"red\.chunk:2: "):
        fx.Shader(path)


def test_a_material_finds_its_files_wherever_they_move(assets):
    expected = fx.Shader(assets / "recolour.mtl", BADGE).render()
    for folder, pattern in (("art/deep", "tile.png*"), ("materials", "recolour.mtl*")):
        (assets / folder).mkdir(parents=True)
        for path in list(assets.glob(pattern)):
            path.rename(assets / folder / path.name)
    path = assets / "materials/recolour.mtl"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"_techIdx": "1"}, indent=1))
    assert np.array_equal(fx.Shader(path, BADGE).render(), expected)

    (assets / "art/deep/tile.png.meta").unlink()
    with pytest.raises(fx.ShaderError, match=r"recolour\.mtl:\d+: no image .* f86b4391"):
        fx.Shader(path, BADGE).render()
    assert fx.Shader(path, BADGE, pattern=BADGE).render().any()
    (assets / "recolour.effect").unlink()
    with pytest.raises(fx.ShaderError, match=r"recolour\.mtl:7: no effect .* 385c926a"):
        fx.Shader(path, BADGE)


def test_an_images_meta_is_followed(assets):
    tile = np.asarray(Image.open(assets / "tile.png"))
    effect = creator_effect("texture(cc_spriteTexture, uv * 2.0)", "#include <sprite-texture>")
    frame = fx.Shader(effect, assets / "tile.png", size=(32, 32)).render()
    assert np.array_equal(
        frame[..., :3], np.tile(tile.repeat(2, 0).repeat(2, 1), (2, 2, 1))[..., :3]
    )


def test_back_faces_are_culled_unless_the_effect_says_not():
    def mirrored(**options):
        sprite = fx.Sprite(fx.Shader(creator_effect(**options), size=(2, 2)), scale=(-1, 1))
        return fx.Scene((2, 2), [sprite]).render().any()

    assert not mirrored()
    assert mirrored(settings="rasterizerState: { cullMode: none }")


@pytest.mark.parametrize(("version", "shown"), [(2, RED), (3, [255] * 4)])
def test_the_depth_test_hides_a_second_pass_in_version_3(version, shown):
    second = '    - { vert: "vs:vert", frag: "fs:red" }\n}%'
    text = creator_effect(declarations="vec4 red() { return vec4(1, 0, 0, 1); }", version=version)
    assert pixel(text.replace("}%", second, 1)) == shown


def test_switches_and_colours_are_parameters():
    text = inked("ink: { value: [1, 0, 0, 1], editor: { type: color, tooltip: Ink } }")
    shader = fx.Shader(
        text.replace("return ink;", "\n#if SWAP\nreturn ink.bgra;\n#endif\nreturn ink;")
    )
    assert shader.parameters["ink"].help == "Ink"
    frames = pickle.loads(pickle.dumps(shader)).render(ink="gold", defines={"SWAP": [False, True]})
    assert frames[:, 0, 0].tolist() == [[255, 215, 0, 255], [0, 215, 255, 255]]


def test_the_command_line(tmp_path):
    words = ["render", str(FOLDER / "v3/macros.effect"), "--texture", str(BADGE), "-DUSE_INVERT"]
    assert main([*words, "-o", str(tmp_path / "a.png")]) == 0
    expected = fx.Shader(FOLDER / "v3/macros.effect", BADGE, defines={"USE_INVERT": True}).render()
    assert np.array_equal(decoded(tmp_path / "a.png")[0][0], expected)


_PIECES = st.sampled_from(
    [*'{}[]:,"-#&*<>%\n\t', "", "null", "1e99", "-1", "[]", "{}", "}%", "true"]
)


@settings(max_examples=30 + settings().max_examples // 20)  # each one compiles several times
@given(
    data=st.data(), version=st.sampled_from(["v2", "v3"]), suffix=st.sampled_from(["effect", "mtl"])
)
def test_damaged_effects_and_materials_raise_only_shader_errors(
    data, version, suffix, tmp_path_factory
):
    folder = tmp_path_factory.getbasetemp() / f"damaged-{version}"
    shutil.copytree(FOLDER / version, folder, dirs_exist_ok=True)
    text = (path := folder / f"recolour.{suffix}").read_text()
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(_PIECES) + text[start + data.draw(st.integers(0, 12)) :]
    path.write_text(text)
    assert main(["check", str(folder / "recolour.mtl")]) in (0, 1)
    with suppress(fx.ShaderError):
        shader = fx.Shader(folder / "recolour.mtl", size=(4, 4))
        assert shader.render().shape == (4, 4, 4)
        shader.export(
            folder / "out", overwrite=True, tint=data.draw(st.sampled_from(["white", "red"]))
        )
