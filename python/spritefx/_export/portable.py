"""A pass in plain GLSL ES 1.00, with another engine's names for what the engine supplies."""

from typing import Any, NamedTuple

import numpy as np

from .._check.strictness import has_f_suffix, stray_semicolons
from .._cocos.engines.engine import Engine
from .._glsl.errors import error_at
from .._glsl.printing import Comments
from .._glsl.rewrite.dialect import (
    LATER_NAMES,
    declared_names,
    in_es_100_spelling,
    without_precision,
)
from .._glsl.rewrite.initializers import non_constant_globals, set_in_main
from .._glsl.rewrite.interface import copy_written_inputs, drop_layouts, redeclare
from .._glsl.rewrite.pruning import without_unreachable_functions, without_unused_uniforms
from .._glsl.rewrite.zeroing import reads_before_writing, zero_variables
from .._glsl.scopes import Scopes, with_globals_replaced
from .._glsl.types import NUMERIC
from .._glsl.uniforms import Uniform, declared_uniforms
from .._glsl.unit import Edits, Unit
from .tuned import TunedPass

CLOCK = "u_time"
"""Stands in where an engine has no clock."""

_EXTENSIONS = {
    "GL_OES_standard_derivatives": {"dFdx", "dFdy", "fwidth"},
    "GL_EXT_shader_texture_lod": {"texture2DLodEXT", "texture2DProjLodEXT", "texture2DGradEXT"},
}


class Input(NamedTuple):
    """A uniform that the game or a material has to set."""

    uniform: Uniform
    value: Any
    remark: str = ""
    """The comment that followed its declaration."""

    def declared(self) -> str:
        name, glsl_type, length = self.uniform
        return f"{glsl_type} {name}{f'[{length}]' * bool(length)};{self.remark}"


class Stage(NamedTuple):
    unit: Unit
    """It declares no uniform."""
    inputs: dict[str, Input]

    @property
    def extensions(self) -> list[str]:
        """Those that GLSL ES 1.00 needs for it."""
        return [name for name, words in _EXTENSIONS.items() if words & self.unit.uses.keys()]

    def reads_of(self, uniform: str) -> list[int]:
        scopes = Scopes(self.unit)
        return [index for index in self.unit.uses.get(uniform, ()) if not scopes.binding(index)]

    @property
    def numbers(self) -> list[Input]:
        return [each for each in self.inputs.values() if each.uniform.type in NUMERIC]

    @property
    def samplers(self) -> list[Input]:
        return [each for each in self.inputs.values() if each.uniform.type not in NUMERIC]


def portable_stages(tuned: TunedPass, target: Engine, time: float) -> tuple[Stage, Stage]:
    """The vertex stage, then the fragment stage."""
    vertex = _plain(tuned.shader.vertex, is_vertex=True)
    fragment = _plain(tuned.shader.fragment, is_vertex=False)
    return _ported(vertex, tuned, target, time), _ported(fragment, tuned, target, time)


def fresh_name(wanted: str, *units: Unit) -> str:
    while any(wanted in unit.uses for unit in units):
        wanted += "2"
    return wanted


def _plain(unit: Unit, *, is_vertex: bool) -> Unit:
    """With what only desktops accept mended, where that can be done without changing a pixel."""
    edits = Edits(unit)
    edits.remove(stray_semicolons(unit))
    for index, token in enumerate(unit.tokens):
        if has_f_suffix(token):
            edits.replace(range(index, index + 1), token.text[:-1])
    unit = drop_layouts(without_precision(edits.applied()))
    if not is_vertex:
        outputs = [variable.name for _, variable in unit.outline.variables("out")]
        if len(outputs) == 1:
            unit = redeclare(unit, {outputs[0]: ""}).renamed({outputs[0]: "gl_FragColor"})
        unit = copy_written_inputs(unit)
    unit = without_unreachable_functions(in_es_100_spelling(unit, is_vertex=is_vertex), "main")
    unit = unit if is_vertex else unit.renamed({"texture2DLod": "texture2DLodEXT"})
    if any(reads_before_writing(unit)):
        unit = zero_variables(unit)
    unit = set_in_main(unit, (variable for variable, _ in non_constant_globals(unit)))
    return without_unused_uniforms(unit)


def _ported(unit: Unit, tuned: TunedPass, target: Engine, time: float) -> Stage:
    source = tuned.shader.engine
    declared = {variable.name: variable for _, variable in unit.outline.variables("uniform")}
    taken = LATER_NAMES | {target.sprite_sampler, target.projection}
    inputs: dict[str, Input] = {}
    expressions: dict[str, str] = {}
    comments = Comments(unit.source)
    for uniform in declared_uniforms(unit):
        name = uniform.name
        if name not in declared:
            place = next(each for each in declared.values() if name.startswith(each.name))
            message = "export cannot rewrite a struct or an array of samplers: use plain uniforms"
            raise error_at(unit.tokens[place.name_index], message)
        if name in source.built_ins and (meaning := _meaning(name, source, target)):
            expressions[name] = meaning
        elif uniform.type not in NUMERIC and name not in tuned.values:
            expressions[name] = target.sprite_sampler
        else:
            is_engines = name.lower().startswith("cc_")
            own = f"u_{name[3:]}" if is_engines else name + "_" * (name in taken)
            expressions[name] = own
            token = unit.tokens[declared[name].name_index]
            remark = comments.after[token.line] if token.source is unit.source else ""
            value = tuned.values.get(name, _zeros(uniform))
            inputs[own] = Input(uniform._replace(name=own), value, remark)
    unit = with_globals_replaced(unit, expressions, renaming=taken & declared_names(unit))
    if CLOCK in unit.uses and CLOCK not in declared_names(unit):
        inputs.setdefault(CLOCK, Input(Uniform(CLOCK, "float", 0), np.array(time)))
    return Stage(unit, inputs)


def _meaning(name: str, source: Engine, target: Engine) -> str:
    """A built-in in the target's terms. Empty if it has to become an ordinary uniform."""
    meaning = source.meanings.get(name, "")
    is_there_too = name in target.portability.declared_ahead or (
        source is target and target.is_creator
    )
    if is_there_too and not (meaning and source.built_ins[name].type.startswith("mat")):
        return name
    return meaning.format(projection=target.projection, time=target.time or CLOCK)


def _zeros(uniform: Uniform) -> Any:
    """For a uniform that has no effect on the picture."""
    shape = NUMERIC[uniform.type].shape if uniform.type in NUMERIC else ()
    return np.zeros((uniform.length or 1,) * (uniform.length != 0) + shape)
