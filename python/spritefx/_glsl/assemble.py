"""Putting the engine's declarations and our wrapper around a shader, and linking it.

A shader's own lines are edited in place and never moved, so an offset is all it takes to turn the
compiler's line numbers back into the user's.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from .. import _core
from .._runtime import link
from .errors import compile_error, link_error
from .loops import guard_loops
from .source import LOOP, Source, blank
from .stages import Stages, read_glsl

_EXTENSION = re.compile(r"^[ \t]*#[ \t]*extension[ \t]+(\w+)[ \t]*:[ \t]*(\w+)", re.MULTILINE)
_OURS_TO_WRITE = re.compile(r"^[ \t]*#[ \t]*(?:version|extension|line)\b.*", re.MULTILINE)
_PRECISION = re.compile(r"\bprecision\s+\w+\s+\w+\s*;")

_DESKTOP_DEFINES = {
    "lowp": "",
    "mediump": "",
    "highp": "",
    "texture2DLodEXT": "texture2DLod",
    "texture2DGradEXT": "texture2DGradARB",
}


def build(
    stages: Stages, *, exact_uv: bool = False, ring: bool = False, loop_budget: int = 1
) -> _core.Program:
    """Link the stages for rendering.

    Parameters
    ----------
    exact_uv
        Compute v_texCoord from the pixel's place instead of interpolating it.
    ring
        Take that place from the list that csrc/draw/ring.h describes.
    loop_budget
        The turns that all loops together may take for one pixel.
    """
    vertex, fragment = _assemble(stages, exact_uv, ring, loop_budget if stages.has_loops else 0)
    try:
        return link(vertex.text, fragment.text)
    except _core.CompileError as error:
        stage, log = error.args
    if stage == "link":
        raise link_error(stages.sources, log)
    if stage == "vertex":
        raise compile_error(stages.vertex, log, vertex.lines_ahead)
    raise compile_error(stages.fragment, log, fragment.lines_ahead)


class _Assembled(NamedTuple):
    text: str
    lines_ahead: int


@lru_cache(maxsize=32)
def _assemble(
    stages: Stages, exact_uv: bool, ring: bool, loop_budget: int
) -> tuple[_Assembled, _Assembled]:
    version = "130" if ring else _version(stages)
    defines = {} if stages.mobile else dict(_DESKTOP_DEFINES)
    if ring:
        defines["SFX_RING_SIZE"] = f"vec2({_core.RING_WIDTH}, {_core.RING_HEIGHT})"
    if loop_budget:
        mark = ", ".join(map(str, _core.OVERRUN_MARK.to_bytes(4, "little")))
        defines["SFX_OVERRUN_MARK"] = f"(vec4({mark}) / 255.0)"

    fragment = stages.fragment
    provided = set()
    if (exact_uv or ring) and "v_texCoord" in (
        d.name for d in fragment.declarations("varying", "in")
    ):
        defines["SFX_EXACT_UV"] = ""
        provided.add("v_texCoord")
    output = ""
    defines["SFX_OUTPUT"] = "gl_FragData[0]" if "gl_FragData" in fragment.words else "gl_FragColor"
    if fragment.version not in (None, "100", "110", "120") and (
        named := next(fragment.declarations("out"), None)
    ):
        output = f"out highp vec4 {named.name};"
        defines["SFX_OUTPUT"] = named.name
        provided.add(named.name)

    vertex_defines = defines.copy()
    if version == "300 es":  # our wrapper is written in the older dialect
        vertex_defines |= {"attribute": "in", "varying": "out"}
        defines |= {"varying": "in"}
    precision = "precision {0} float; precision {0} int;" if stages.mobile else ""
    return (
        _wrap(
            stages.vertex,
            "vert",
            version,
            vertex_defines,
            precision.format("highp"),
            set(),
            loop_budget,
        ),
        _wrap(
            fragment,
            "frag",
            version,
            defines,
            precision.format("mediump") + output,
            provided,
            loop_budget,
        ),
    )


def _version(stages: Stages) -> str:
    """One version for both stages: the nearest to their own that has the right precision."""
    asked = [source.version for source in stages.sources if source.version]
    number = max((330 if each.endswith("es") else int(each) for each in asked), default=120)
    if stages.mobile:
        return "100" if number <= 120 else "300 es"
    return f"{number} compatibility" if number >= 150 else str(max(number, 120))


def _wrap(
    source: Source,
    suffix: str,
    version: str,
    defines: dict[str, str],
    preamble: str,
    provided: set[str],
    loop_budget: int,
) -> _Assembled:
    engine = {
        name: line
        for line, name in re.findall(
            r"^(uniform \w+ (\w+);)", read_glsl("host/engine.glsl"), re.MULTILINE
        )
        if name in source.words
    }
    extensions = [name for name, use in _EXTENSION.findall(source.code) if use != "disable"]
    desktop = version not in ("100", "300 es")
    if desktop and "GL_EXT_shader_texture_lod" in extensions:
        extensions.append("GL_ARB_shader_texture_lod")
    guarded = bool(loop_budget and (suffix == "frag" or LOOP.search(source.code)))
    ahead = [
        f"#version {version}",
        *(f"#extension {name} : enable" for name in extensions),
        *(f"#define {name} {value}" for name, value in defines.items()),
        preamble,
        *engine.values(),
        *([f"#define SFX_LOOP_BUDGET {loop_budget}", read_glsl("host/loop_guard.glsl")] * guarded),
        read_glsl(f"host/wrapper.{suffix}"),
    ]
    code = _OURS_TO_WRITE.sub(blank, _set_aside(source, provided | engine.keys()))
    if desktop:
        code = _PRECISION.sub(blank, code)
    head = "\n".join(ahead) + "\n"
    return _Assembled(head + (guard_loops(code) if guarded else code) + "\n", head.count("\n"))


def _set_aside(source: Source, names: set[str]) -> str:
    """The code, with its own declarations of `names` renamed so that ours stand alone."""
    code = source.code
    for each in reversed(list(source.declarations("uniform", "varying", "in", "out"))):
        if each.name in names:
            code = (
                f"{code[: each.start]}sfx_unused{each.start}{code[each.start + len(each.name) :]}"
            )
    return code
