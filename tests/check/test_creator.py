"""What check says of Creator's effects."""

import pytest

from ..support import DATA, creator_effect

SAMPLER = "uniform sampler2D s;"


def block(members, **options):
    return creator_effect(declarations=f"uniform B {{ {members} }};", **options)


def with_property(text):
    return block("vec4 a;", settings=f"properties: {{ {text} }}")


REFUSED = [
    (creator_effect(declarations="uniform float a;"), 16, "EFX2201"),
    (block("float a[2];"), 16, "EFX2203"),
    (block("vec3 a;"), 16, "EFX2204"),
    (block("mat2 a;"), 16, "EFX2210"),
    (block("float a; vec2 b;"), 16, "EFX2205"),
    (block("vec4 a; mat4 b;", version=2), 16, "EFX2205"),
    (block("\n#if A\nfloat a;\n#endif\nfloat b;"), 17, "EFX2206"),
    (block("sampler2D a;"), 16, "EFX2208"),
    (block("float a, b;"), 16, "one member in each"),
    (creator_effect(declarations="uniform B { float a; } b;"), 16, "EFX2209"),
    (creator_effect(declarations="uniform B { float a; }"), 16, "EFX2209"),
    (block("float a;").replace("  in vec3", "uniform B { vec2 c; }; in vec3"), 16, "EFX2207"),
    (creator_effect().replace("precision highp float;\n  in vec2", "\n  in vec2"), 13, "EFX2401"),
    (creator_effect(declarations="#ifdef A\n#endif", version=2), 16, "EFX2106"),
    (creator_effect(declarations="uniform sampler2D texture;"), 16, "EFX2402"),
    (creator_effect().replace("passes:", "passes: // note"), 3, "EFX1001"),
    (with_property("a: 1"), 5, "EFX1003"),
    (with_property("a: { value:1 }"), 5, "EFX1004"),
    (with_property("a: { value: [1, 1, 1, 1], type: color }"), 5, "EFX3300"),
    (with_property("b: { value: 1 }"), 5, "EFX3302"),
    (with_property("a: { value: [1, 1] }"), 5, "EFX3302"),
    (creator_effect(settings="properties: { a: { value: 1 } }"), 5, "EFX3302"),
    (with_property("b: { value: [1, 1], target: a.xz }"), 5, "EFX3304"),
    (creator_effect("vec4(1.0) * 2"), 17, "write 1.0"),
    (creator_effect("vec4(round(uv.x))"), 17, "round"),
    (creator_effect("vec4(fwidth(uv.x))"), 17, "fwidth"),
    (creator_effect(declarations="#if A\nfloat a = 1;\n#endif"), 17, "every switch on"),
    (creator_effect(declarations="#if A\nfloat a = 1;\n#endif", version=2), 17, "with A on"),
]
FAILS_LATER = [
    (creator_effect("texture2D(s, uv)", SAMPLER), 17, "WebGL 2 has no texture2D"),
    (creator_effect("vec4(tanh(uv.x))", "float tanh(float x) { return x; }"), 16, "in WebGL 2"),
    (creator_effect("cc_matWorld[0]", "#include <cc-local>"), 17, "nothing is drawn"),
]
ACCEPTED = [
    block("vec4 a; mat4 b; vec2 c; float d; int e;"),
    block("mat4 a; vec4 b[3]; vec2 c;", version=2),
    creator_effect("texture2D(s, uv) + texture(s, uv)", SAMPLER, version=2),
    creator_effect(version=2).replace("passes:", "passes: // note"),
    creator_effect(declarations="float unused() { return 1; }"),
    creator_effect(
        "vec4(fwidth(uv.x))", "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300])"
    ),
    with_property("b: { value: [1, 1], target: a.yz, editor: { range:[0, 1] } }"),
]


@pytest.mark.parametrize(
    ("text", "line", "words"), REFUSED + FAILS_LATER, ids=lambda v: str(v)[:20]
)
def test_a_finding(text, line, words, check):
    found = check({"a.effect": text})
    assert [each for each in found if each.startswith(f"a.effect:{line}: ") and words in each]
    assert found[0].endswith("[creator3]" if "a_texCoord" in text else "[creator2]")


@pytest.mark.parametrize("text", ACCEPTED, ids=range(len(ACCEPTED)))
def test_what_runs_passes(text, check):
    assert not check({"a.effect": text})


def test_effects_that_the_real_editors_built_pass(check):
    assert not check({"a.effect": creator_effect()}, str(DATA / "creator"))
    assert len(check.output) > 20


def test_a_folder_passes_over_what_is_not_for_sprites(check):
    model = creator_effect(declarations="#include <legacy/shading-standard>")
    (skipped,) = check({"a.effect": model, "b.effect": creator_effect()}, ".")
    assert skipped.startswith("a.effect: skipped: this is a 3D effect")
    assert check({"a.effect": model})[0].startswith("a.effect:16: ")
