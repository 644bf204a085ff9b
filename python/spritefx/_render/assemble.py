"""Making a pass's two stages into text that Mesa will compile and our renderer can drive."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .. import _core
from .._cocos.passes import ShaderPass
from .._cocos.vertex_stage import uv_varyings
from .._glsl.cost import Cost, estimate
from .._glsl.errors import ShaderError, error_at
from .._glsl.rewrite.dialect import for_desktop, for_es_300, needs_es_300
from .._glsl.rewrite.hoisting import hoist
from .._glsl.rewrite.interface import (
    add_outputs,
    capture_color,
    copy_written_inputs,
    drop_layouts,
    redeclare,
    unwritten_inputs,
)
from .._glsl.rewrite.loop_guard import guard_loops
from .._glsl.rewrite.uv_reads import twin_samplers
from .._glsl.rewrite.zeroing import zero_variables
from .._glsl.shipped import shipped
from .._glsl.tokens import Token, lay_out
from .._glsl.unit import Unit

_ES_100, _ES_300 = "100", "300 es"


class Text(NamedTuple):
    glsl: str
    lines_ahead: int
    line_starts: list[Token]
    """For each line of the shader's own, which follow those ahead."""


@dataclass(frozen=True, eq=False)
class Prepared:
    """Both stages after every rewrite."""

    vertex: Unit
    fragment: Unit
    position: str
    """The name of that attribute."""
    color: str
    """The expression for what the fragment stage wrote."""
    version: str
    exact_uv: bool
    cost: Cost

    def texts(self, *options: str) -> tuple[Text, Text]:
        """Within their wrappers, with more of those files' SFX_ options."""
        shared = [*_macros(self.version), *(f"#define {option}" for option in options)]
        shared += ["#define SFX_EXACT_UV"] * self.exact_uv
        shared += ["#define SFX_GUARDED"] * bool(self.cost.turn_ns)
        outputs = _outputs(self.version, reports=bool(self.cost.turn_ns))
        fragment_head = [*outputs, *shared, f"#define SFX_COLOR {self.color}"]
        return (
            _wrap(
                self.vertex,
                self.version,
                [*shared, f"#define SFX_POSITION {self.position}"],
                "vert",
            ),
            _wrap(self.fragment, self.version, fragment_head, "frag"),
        )


@lru_cache(maxsize=32)
def prepare(shader: ShaderPass, *, is_quad: bool) -> Prepared:
    for unit in (shader.fragment, shader.vertex):
        if "main" not in unit.uses:
            file = unit.source.file
            raise ShaderError(f"{file}: nothing defines main() where the #if lines let it", file)
    _require_inputs(shader)
    version = _version(shader)
    vertex = drop_layouts(_with_constant_strangers(shader))
    fragment, color = capture_color(shader.fragment)
    fragment = drop_layouts(fragment)

    exact_uv = is_quad and shader.handed_on is not None and not shader.for_phone
    if exact_uv:
        vertex, fragment = _without_interpolation(shader, vertex, fragment)
    if not shader.for_phone:
        fragment = copy_written_inputs(fragment)
    vertex, fragment = zero_variables(vertex), zero_variables(fragment)

    cost, vertex_cost = estimate(fragment), estimate(vertex)
    if vertex_cost.turn_ns:
        vertex, cost = guard_loops(vertex), cost._replace(turn_ns=max(cost.turn_ns, 1e-3))
    if cost.turn_ns:
        fragment = guard_loops(fragment, overran="sfx_any_overran()")

    if version == _ES_300:
        vertex, fragment = for_es_300(vertex, is_vertex=True), for_es_300(fragment, is_vertex=False)
    elif version != _ES_100:
        vertex, fragment = for_desktop(vertex), for_desktop(fragment)
        if (uvs := uv_varyings(shader)) is not None:
            vertex, fragment = hoist(vertex, fragment)
            fragment = twin_samplers(fragment, uvs if is_quad else (), _core.AT_UV_PREFIX)
    vertex, fragment = (unit.renamed({"main": "sfx_main"}) for unit in (vertex, fragment))
    return Prepared(
        vertex, fragment, shader.engine.attributes.position, color, version, exact_uv, cost
    )


def _require_inputs(shader: ShaderPass) -> None:
    """From GLSL 1.30 on, Mesa would let the fragment stage read junk instead."""
    for variable in unwritten_inputs(shader.vertex, shader.fragment):
        raise error_at(
            shader.fragment.tokens[variable.name_index],
            f"no vertex stage hands on {variable.name}; pass a vertex shader that writes it",
        )


def _version(shader: ShaderPass) -> str:
    """One version for both stages: the nearest to their own that has the right precision."""
    asked = [unit.version for unit in (shader.vertex, shader.fragment) if unit.version]
    number = max((330 if v.is_es and v.number > 100 else v.number for v in asked), default=0)
    if shader.for_phone:
        return _ES_100 if number <= 120 and not needs_es_300(shader.fragment) else _ES_300
    return f"{number} compatibility" if number >= 150 else str(max(number, 130))


def _with_constant_strangers(shader: ShaderPass) -> Unit:
    """An attribute that no sprite has reads as (0, 0, 0, 1), and must not share a place of ours."""
    constants = {
        variable.name: f"{of.type} {variable.name} = {of.type}(vec4(0.0, 0.0, 0.0, 1.0));"
        for of, variable in shader.vertex.outline.variables("attribute", "in")
        if variable.name not in shader.engine.attributes and "mat" not in of.type
    }
    return redeclare(shader.vertex, constants)


def _without_interpolation(shader: ShaderPass, vertex: Unit, fragment: Unit) -> tuple[Unit, Unit]:
    declarations = {"uv": "vec2 {} = sfx_exact_uv();", "color": "vec4 {} = sfx_color_in;"}
    handed_on = shader.handed_on or {}
    fragment = redeclare(
        fragment, {name: declarations[kind].format(name) for name, kind in handed_on.items()}
    )
    color = ("vec4", "sfx_color_in", shader.engine.attributes.color)
    return add_outputs(vertex, [color], "flat out"), fragment


def _macros(version: str) -> list[str]:
    meanings = {"IN": "in", "OUT": "out", "FLAT_IN": "flat in", "FLAT_OUT": "flat out"}
    if version == _ES_100:
        meanings = dict.fromkeys(meanings, "varying") | {"IN": "SFX_ES_100_INPUT"}
    meanings |= {
        "MAX_LOOP_TURNS": str(_core.MAX_LOOP_TURNS),
        "TURNS_A_LEVEL": str(_core.TURNS_A_LEVEL),
    }
    return [f"#define SFX_{name} {meaning}" for name, meaning in meanings.items()]


def _outputs(version: str, *, reports: bool) -> list[str]:
    if version == _ES_300:
        return [
            "layout(location = 0) out highp vec4 SFX_PICTURE;",
            *["layout(location = 1) out highp vec4 SFX_REPORT;"] * reports,
        ]
    return ["#define SFX_PICTURE gl_FragData[0]", "#define SFX_REPORT gl_FragData[1]"]


def _wrap(unit: Unit, version: str, head: list[str], stage: str) -> Text:
    extensions = list(unit.extensions)
    if version == _ES_100 and stage == "frag":
        extensions.append("GL_EXT_draw_buffers")
    if "GL_EXT_shader_texture_lod" in extensions:
        extensions.append("GL_ARB_shader_texture_lod")
    precision = "highp" if stage == "vert" else "mediump"  # as the engines declare it
    wrapper = shipped(f"host/wrapper.{stage}").text
    wrapper = wrapper.replace("SFX_LOOP_GUARD\n", shipped("host/loop_guard.glsl").text)
    before, _, after = wrapper.partition("SFX_SHADER\n")
    lines = [
        f"#version {version}",
        *(f"#extension {name} : enable" for name in extensions),
        f"precision {precision} float; precision {precision} int;",
        f"#define SFX_ES_100_INPUT {'attribute' if stage == 'vert' else 'varying'}",
        *head,
        before,
    ]
    ahead = "\n".join(lines)
    code, line_starts = lay_out(unit.tokens)
    return Text(f"{ahead}{code}\n{after}", ahead.count("\n"), line_starts)
