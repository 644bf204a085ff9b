"""The two stages for a classic engine: the user's own text if it will do, or else rewritten."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from .._check.classic import classic_faults
from .._check.findings import Verdict, verdict_of
from .._cocos.engines.engine import Engine
from .._glsl.printing import readable
from .._glsl.rewrite.dialect import in_es_300_spelling
from .._glsl.source import Source
from .._glsl.text_edits import after_header, standing_alone
from .._glsl.tokens import tokenize
from .._glsl.uniforms import Uniform, declared_uniforms
from .._glsl.unit import Edits, Unit
from .blocks import block, widened
from .portable import Input, Stage, fresh_name, portable_stages
from .tuned import Tuned

_HIGHEST_PRECISION = """\
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
"""
_AXMOL_LOCATIONS = {"a_position": "POSITION", "a_texCoord": "TEXCOORD0", "a_color": "COLOR0"}


class Written(NamedTuple):
    vertex: str
    fragment: str
    inputs: dict[str, Input]

    def verdict(self, name: str, engines: Sequence[Engine]) -> Verdict:
        return _verdict(self.vertex, self.fragment, name, tuple(engines))


@lru_cache(maxsize=8)
def _verdict(vertex: str, fragment: str, name: str, engines: tuple[Engine, ...]) -> Verdict:
    stages = Source.plain(fragment, f"{name}.frag"), Source.plain(vertex, f"{name}.vert")
    # The export's own script turns on the extensions that its engine leaves off.
    willing = [
        replace(e, portability=e.portability._replace(disabled_extensions=())) for e in engines
    ]
    return verdict_of(willing, lambda engine: classic_faults(*stages, engine))


def as_it_stands(tuned: Tuned, target: Engine) -> Written | None:
    """None if the target would not fill in what it reads."""
    shader, _, _, values = tuned.passes[0]
    units = shader.vertex, shader.fragment
    uniforms = {each.name: each for unit in units for each in declared_uniforms(unit)}
    supplied = {*target.portability.declared_ahead, target.projection}
    needed = uniforms.keys() & shader.engine.built_ins.keys()
    if not needed <= supplied or not supplied.isdisjoint(values.keys() - needed):
        return None
    vertex, fragment = (standing_alone(each.source, each.included, tuned.macros) for each in units)
    inputs = {
        name: Input(uniforms.get(name) or Uniform(name, "float", 0), value)
        for name, value in values.items()
        if name not in needed
    }
    return Written(vertex.text.strip() + "\n", _safe_on_phones(fragment), inputs)


def rewritten(tuned: Tuned, target: Engine) -> Written:
    vertex, fragment = portable_stages(tuned.passes[0], target, tuned.time)
    if target.portability.needs_blocks:
        vertex, fragment = widened(vertex), widened(_apart_from(vertex, fragment))
        texts = _for_axmol(vertex, fragment, target)
    else:
        texts = _with_head(vertex, target), _with_head(fragment, target)
    return Written(*texts, vertex.inputs | fragment.inputs)


@lru_cache(maxsize=8)
def _safe_on_phones(fragment: Source) -> str:
    """The text with the best default precision there is, and no lowp coordinates."""
    tokens = tokenize(fragment)
    words = [token.text for token in tokens]
    chooses = "GL_FRAGMENT_PRECISION_HIGH" in words
    edits = after_header(fragment, "" if chooses else _HIGHEST_PRECISION)
    for index, word in enumerate(words):
        if words[index : index + 2] == ["lowp", "vec2"]:
            edits.replace(tokens[index : index + 2], "vec2")
        elif word == "precision" and words[index + 2 : index + 4] == ["float", ";"] and not chooses:
            edits.replace(tokens[index : index + 4])
    return edits.applied().strip() + "\n"


def _engines_uniforms(stage: Stage, target: Engine) -> list[Input]:
    """Those that the target fills in, and yet leaves to the shader to declare."""
    types = {target.projection: "mat4", target.sprite_sampler: "sampler2D"}
    return [
        Input(Uniform(name, glsl_type, 0), None)
        for name, glsl_type in types.items()
        if name in stage.unit.uses and name not in target.portability.declared_ahead
    ]


def _with_head(stage: Stage, target: Engine) -> str:
    extensions = "".join(f"#extension {name} : enable\n" for name in stage.extensions)
    precision = _HIGHEST_PRECISION.replace("highp float;", "highp float;\nprecision highp int;")
    inputs = [*_engines_uniforms(stage, target), *stage.inputs.values()]
    parts = [
        f"#ifdef GL_ES\n{extensions}#endif\n" * bool(extensions) + precision,
        "".join(f"uniform {each.declared()}\n" for each in inputs),
        readable(stage.unit.tokens),
    ]
    return "\n".join(filter(None, parts))


def _apart_from(vertex: Stage, fragment: Stage) -> Stage:
    """Axmol has a block for each stage, and a name can be in only one."""
    edits, inputs = Edits(fragment.unit), dict(fragment.inputs)
    for each in fragment.numbers:
        if (name := each.uniform.name) in vertex.inputs:
            own = fresh_name(f"{name.rstrip('_')}_fs", fragment.unit)
            inputs[own] = inputs.pop(name)._replace(uniform=each.uniform._replace(name=own))
            for index in fragment.reads_of(name):
                edits.replace(range(index, index + 1), own)
    return Stage(edits.applied(), inputs)


def _for_axmol(vertex: Stage, fragment: Stage, target: Engine) -> tuple[str, str]:
    handed_on = [variable.name for _, variable in vertex.unit.outline.variables("varying")]
    locations: dict[str, Any] = {name: index for index, name in enumerate(handed_on)}
    color = fresh_name("FragColor", fragment.unit)
    texts, binding = [], 0
    for stage, prefix in ((vertex, "vs"), (fragment, "fs")):
        lines = ["#version 310 es", "precision highp float;", "precision highp int;", ""]
        whole = Stage(
            stage.unit, {e.uniform.name: e for e in _engines_uniforms(stage, target)} | stage.inputs
        )
        for sampler in whole.samplers:
            lines.append(f"layout(binding = {binding}) uniform {sampler.declared()}")
            binding += 1
        lines += block(f"layout(std140) uniform {prefix}_ub", whole.numbers)
        lines += [f"layout(location = SV_Target0) out vec4 {color};"] * (stage is fragment)
        unit = _located(stage.unit, locations | _AXMOL_LOCATIONS).renamed({"gl_FragColor": color})
        body = readable(in_es_300_spelling(unit, is_vertex=stage is vertex).tokens)
        texts.append("\n".join([*lines, "", body]))
    return texts[0], texts[1]


def _located(unit: Unit, locations: dict[str, Any]) -> Unit:
    """With each input and output in a statement of its own, or left out if it has no location."""
    edits = Edits(unit)
    for declaration in unit.outline.globals:
        if storage := " ".join(declaration.qualifiers & {"attribute", "varying"}):
            statements = (
                f"layout(location = {locations[each.name]}) {storage} {declaration.type} "
                + "".join(token.text for token in unit.tokens[each.name_index : each.end])
                + ";"
                for each in declaration.variables
                if each.name in locations
            )
            edits.replace(declaration.span, " ".join(statements))
    return edits.applied()
