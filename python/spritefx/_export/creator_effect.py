"""A .effect file for passes that were written for another engine, or that need mending."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._cocos.engines.creator import CREATOR_2
from .._cocos.engines.engine import Engine
from .._glsl.printing import readable
from .._glsl.rewrite.dialect import in_es_300_spelling
from .._glsl.scopes import with_globals_replaced
from .._glsl.uniforms import Uniform
from .._glsl.unit import Unit
from .blocks import block, widened, without_arrays
from .portable import Input, Stage, fresh_name, portable_stages
from .sprite_setup import gl_numbers
from .tuned import Tuned, TunedPass

TINT = "spriteTint"

_SPRITE_COLOR = """\
// The node's colour, times the tint and opacity that were tuned.
vec4 {name}()
{{
    vec4 color = a_color * {tint};
    return {result};
}}
"""
_PREMULTIPLIED = "vec4(floor(color.rgb * color.a * 255.0 + 0.001) / 255.0, color.a)"


class WrittenEffect(NamedTuple):
    text: str
    inputs: list[dict[str, Input]]
    """For each pass."""


def written_effect(tuned: Tuned, target: Engine) -> WrittenEffect:
    width, height = tuned.size
    description = ["techniques:", "- passes:"]
    programs: list[str] = []
    inputs = []
    for index, each in enumerate(tuned.passes):
        vertex, fragment = (
            widened(without_arrays(stage)) for stage in portable_stages(each, target, tuned.time)
        )
        tint = fresh_name(TINT, vertex.unit, fragment.unit)
        vertex.inputs[tint] = Input(Uniform(tint, "vec4", 0), np.divide(tuned.color, 255))
        inputs.append(vertex.inputs | fragment.inputs)
        suffix = str(index + 1) * (len(tuned.passes) > 1)
        members = block("uniform Tuned", Stage(vertex.unit, inputs[-1]).numbers)
        texts = {
            f"vs{suffix}": _vertex_program(vertex, members, each, tint, target),
            f"fs{suffix}": _program(fragment, members, [], target, is_vertex=False),
        }
        programs += (_section(f"CCProgram {name}", text) for name, text in texts.items())
        entries = [f"{name}:{name[:2]}Main" if target is not CREATOR_2 else name for name in texts]
        description += [f"  - vert: {entries[0]}", f"    frag: {entries[1]}"]
        description += (f"    {line}" for line in (*_states(each), *_properties(inputs[-1])))
    head = f"// Tuned on a sprite of {width} by {height}.\n"
    text = "\n".join([head, _section("CCEffect", "\n".join(description)), *programs])
    return WrittenEffect(text, inputs)


def _section(title: str, body: str) -> str:
    """Nothing in a comment may end it."""
    safe = body.strip().replace("}%", "} %").replace("%}", "% }")
    return f"{title} %{{\n{textwrap.indent(safe, '  ')}\n}}%\n"


def _states(tuned: TunedPass) -> Iterator[str]:
    blend, depth = tuned.blend, tuned.shader.depth
    yield from ("blendState:", "  targets:", f"  - blend: {str(not blend.hides_all_below).lower()}")
    for suffix, each in (("", blend), ("Alpha", blend.alpha or blend)):
        yield f"    blendSrc{suffix}: {each.source.lower()}"
        yield f"    blendDst{suffix}: {each.destination.lower()}"
        if each.equation != "ADD":
            yield f"    blend{suffix}Eq: {each.equation.lower()}"
    yield from ("rasterizerState:", f"  cullMode: {tuned.shader.culled or 'none'}")
    yield from ("depthStencilState:", f"  depthTest: {str(bool(depth)).lower()}")
    yield f"  depthWrite: {str(bool(depth and depth.writes)).lower()}"
    if depth:
        yield f"  depthFunc: {depth.comparison.lower()}"


def _properties(inputs: dict[str, Input]) -> Iterator[str]:
    yield "properties:"
    for name, each in inputs.items():
        if "sampler" in each.uniform.type:
            yield f"  {name}: {{ value: white }}"
        else:
            numbers = gl_numbers(each)
            hint = ", editor: { type: color }" * name.startswith(TINT)
            yield f"  {name}: {{ value: {numbers if len(numbers) > 1 else numbers[0]}{hint} }}"


def _vertex_program(
    stage: Stage, members: list[str], tuned: TunedPass, tint: str, target: Engine
) -> str:
    unit, theirs, ours = stage.unit, tuned.shader.engine.attributes, target.attributes
    color = fresh_name("spriteColor", unit)
    values = {
        theirs.position: ("vec4", f"vec4({ours.position}, 1.0)"),
        theirs.uv: ("vec2", ours.uv),
        theirs.color: ("vec4", f"{color}()"),
    }
    expressions = {}
    for declaration, variable in unit.outline.variables("attribute"):
        glsl_type, value = values.get(variable.name, ("vec4", "vec4(0.0, 0.0, 0.0, 1.0)"))
        whole = value if glsl_type == "vec4" else f"vec4({value}, 0.0, 1.0)"
        is_same = declaration.type == glsl_type
        expressions[variable.name] = value if is_same else f"{declaration.type}({whole})"
    result = _PREMULTIPLIED if tuned.premultiplies_color else "color"
    head = [
        f"in vec3 {ours.position};",
        f"in vec2 {ours.uv};",
        f"in vec4 {ours.color};",
        "",
        _SPRITE_COLOR.format(name=color, tint=tint, result=result),
    ]
    stage = stage._replace(unit=with_globals_replaced(unit, expressions))
    return _program(stage, members, head, target, is_vertex=True)


def _program(
    stage: Stage, members: list[str], head: list[str], target: Engine, *, is_vertex: bool
) -> str:
    unit, is_version_2 = stage.unit, target is CREATOR_2
    lines = [
        f"#extension {name} : enable"
        if is_version_2
        else f"#pragma extension([{name}, __VERSION__ < 300])"
        for name in stage.extensions
    ]
    lines.append("precision highp float;")
    if not target.built_ins.keys().isdisjoint(unit.uses):
        lines.append(f"#include <{'' if is_version_2 else 'builtin/uniforms/'}cc-global>")
    lines += ["", *members * bool(stage.numbers)]
    lines += (f"uniform {each.declared()}" for each in stage.samplers)
    if target.sprite_sampler in unit.uses:
        where = "" if is_version_2 else "#pragma builtin(local)\nlayout(set = 2, binding = 12) "
        lines.append(f"{where}uniform sampler2D {target.sprite_sampler};")
    if is_version_2:
        body = readable(unit.renamed({"varying": "out" if is_vertex else "in"}).tokens)
    else:
        body = _with_entry(in_es_300_spelling(unit, is_vertex=is_vertex), is_vertex=is_vertex)
    return "\n".join([*lines, *(head or [""]), body])


def _with_entry(unit: Unit, *, is_vertex: bool) -> str:
    """Creator 3 has a function return the result."""
    entry, built_in = ("vsMain", "gl_Position") if is_vertex else ("fsMain", "gl_FragColor")
    result, run = fresh_name("spriteResult", unit), fresh_name("spriteMain", unit)
    names = {built_in: result, "main": run, entry: fresh_name(entry, unit)}
    body = readable(unit.renamed(names).tokens)
    return f"vec4 {result};\n\n{body}\nvec4 {entry}()\n{{\n    {run}();\n    return {result};\n}}"
