"""Compiling two stages as an engine hands them to GLSL ES, with nothing of the renderer's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .._cocos.engines.engine import Engine
from .._glsl.errors import Fault, ShaderError
from .._glsl.rewrite.initializers import non_constant_globals, set_in_main
from .._glsl.rewrite.interface import unwritten_inputs
from .._glsl.tokens import lay_out
from .._glsl.unit import Unit
from .._render.assemble import Text
from .._render.link import link_texts
from .strictness import room_for_int_overloads, strictness_faults, with_floats_required
from .webgl import limit_faults

_DERIVATIVES = "#extension GL_OES_standard_derivatives : enable"
# Mesa lacks that extension. These take the same arguments.
_LOD_STAND_INS = [
    "#define texture2DLodEXT(s, p, level) texture2D(s, p, level)",
    "#define texture2DProjLodEXT(s, p, level) texture2DProj(s, p, level)",
    "#define texture2DGradEXT(s, p, x, y) texture2D(s, (p) + (x) + (y))",
]
_MENDS = {
    r"implicit|arithmetic|relational|cannot be assigned|type mismatch|wrong type": (
        "GLSL ES never turns an int into a float: write 1.0, or float(n)"
    ),
    r"must be a constant expression": "set it at the start of main",
    r"cannot initialize uniform": "set it from the game",
    r"mismatching precision": "declare it highp in both stages",
    r"'(dFd[xy]|fwidth)'|`(dFd[xy]|fwidth)\(": f"it needs {_DERIVATIVES}",
    r"operator '%'": "write mod(a, b), with floats",
    r"reserved word": "rename it",
    r"no matching function": "check the arguments' types: an int is never turned into a float",
    r"undeclared": "declare it above this line",
}


@dataclass(frozen=True)
class Stages:
    vertex: Unit
    fragment: Unit
    engine: Engine
    version: str = "100"

    def faults(self) -> Iterator[Fault]:
        stages, portability = self, self.engine.portability
        for variable in unwritten_inputs(self.vertex, self.fragment):
            yield Fault.at(
                self.fragment.tokens[variable.name_index],
                f"the vertex stage does not hand on {variable.name}: use a name that it does, "
                "or a vertex shader of your own",
            )
        if self.version != "100":
            yield from self.compile()
            return
        for unit in (self.vertex, self.fragment):
            yield from strictness_faults(unit)
            if portability.runs_on_webgl:
                yield from limit_faults(unit, is_vertex=unit is self.vertex)
        if not portability.runs_natively:
            stages = replace(self, vertex=_tolerant(self.vertex), fragment=_tolerant(self.fragment))
        vertex, fragment = map(with_floats_required, (stages.vertex, stages.fragment))
        if stricter := replace(self, vertex=vertex, fragment=fragment).compile():
            message = "abs, sign, min, max and clamp take no int in GLSL ES 1.00: write float(n)"
            yield from stages.compile() or (each._replace(message=message) for each in stricter)

    def compile(self) -> list[Fault]:
        precision = self.engine.portability.fragment_precision
        texts = self._text(self.vertex, "highp"), self._text(self.fragment, precision)
        try:
            link_texts((self.vertex, self.fragment), texts, self.engine.attributes)
        except ShaderError as error:
            return [_with_mend(fault) for fault in error.faults]
        return []

    def _text(self, unit: Unit, precision: str) -> Text:
        portability = self.engine.portability
        enabled = [name for name in unit.extensions if name not in portability.disabled_extensions]
        ahead = [
            f"#version {self.version}",
            *(f"#extension {name} : enable" for name in enabled),
            *_LOD_STAND_INS * ("GL_EXT_shader_texture_lod" in enabled),
            f"precision {precision} float; precision {precision} int;",
            *room_for_int_overloads(unit),
        ]
        code, line_starts = lay_out(unit.tokens)
        return Text("\n".join([*ahead, code]), len(ahead), line_starts)


def _tolerant(unit: Unit) -> Unit:
    return set_in_main(unit, (each for each, passes in non_constant_globals(unit) if passes))


def _with_mend(fault: Fault) -> Fault:
    mends = (mend for pattern, mend in _MENDS.items() if re.search(pattern, fault.message, re.I))
    return fault._replace(message="; ".join([fault.message, *mends][:2]))
