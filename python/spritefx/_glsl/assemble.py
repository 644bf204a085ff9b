"""Putting the engine's declarations and our wrapper around a shader, and linking it.

A shader's own lines are edited in place and never moved, so an offset is all it takes to turn the
compiler's line numbers back into the user's.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from .. import _core
from .._render.runtime import link
from .errors import compile_error, link_error
from .hoist import hoisted
from .loops import guard_loops
from .source import LOOP, Source, blank
from .stages import Stages, read_glsl

_EXTENSION = re.compile(r"^[ \t]*#[ \t]*extension[ \t]+(\w+)[ \t]*:[ \t]*(\w+)", re.MULTILINE)
_OURS_TO_WRITE = re.compile(r"^[ \t]*#[ \t]*(?:version|extension|line)\b.*", re.MULTILINE)
_PRECISION = re.compile(r"\bprecision\s+\w+\s+\w+\s*;")
_ENGINE_UNIFORM = re.compile(r"^(uniform \w+ (\w+);)", re.MULTILINE)

# Ordinary names in GLSL 1.20, which the extension behind SFX_LIGHT_VARYINGS would take away.
_GPU_SHADER4_WORDS = frozenset({"flat", "noperspective", "unsigned", "uvec2", "uvec3", "uvec4"})


class Options(NamedTuple):
    exact_uv: bool = False
    """Compute v_texCoord from the pixel's place instead of interpolating it."""
    ring: bool = False
    """Take that place from the list that csrc/draw/ring.h describes."""
    loop_budget: int = 1
    """The turns that all loops together may take for one pixel."""


class _Assembled(NamedTuple):
    text: str
    lines_ahead: int


def build(stages: Stages, options: Options) -> _core.Program:
    """Link the stages for rendering, or raise a ShaderError."""
    vertex, fragment = _assemble(stages, options)
    try:
        return link(vertex.text, fragment.text)
    except _core.CompileError as error:
        stage, log = error.args
    if stage == "link":
        raise link_error(stages.sources, log)
    if stage == "vertex":
        raise compile_error(stages.vertex, log, vertex.lines_ahead)
    raise compile_error(stages.fragment, log, fragment.lines_ahead)


@lru_cache(maxsize=32)
def _assemble(stages: Stages, options: Options) -> tuple[_Assembled, _Assembled]:
    vertex, fragment = hoisted(stages) if stages.is_ours else (stages.vertex, stages.fragment)
    version = "130" if options.ring else _version(stages)
    replaced = set()
    common = []
    if options.exact_uv:
        replaced = {each.name for each in fragment.declarations("varying", "in")}
        replaced &= {"v_texCoord", "v_fragmentColor"}
        common += ["#define SFX_EXACT_UV"] * ("v_texCoord" in replaced)
        common += ["#define SFX_EXACT_COLOR"] * ("v_fragmentColor" in replaced)
        if _GPU_SHADER4_WORDS.isdisjoint(fragment.words):
            common += ["#extension GL_EXT_gpu_shader4 : enable", "#define SFX_LIGHT_VARYINGS"]
    if options.ring:
        common.append(f"#define SFX_RING_SIZE vec2({_core.RING_WIDTH}, {_core.RING_HEIGHT})")

    for_vertex = [*common, *_dialect(version, is_vertex=True)]
    for_fragment = [*common, *_dialect(version, is_vertex=False)]
    output = "gl_FragData[0]" if "gl_FragData" in fragment.words else "gl_FragColor"
    if version not in ("100", "120") and (named := next(fragment.declarations("out"), None)):
        output = named.name
        replaced.add(output)
        for_fragment.append(f"out highp vec4 {output};")
    for_fragment.append(f"#define SFX_OUTPUT {output}")

    if stages.has_loops:
        mark = ", ".join(map(str, _core.OVERRUN_MARK.to_bytes(4, "little")))
        guard = [
            f"#define SFX_LOOP_BUDGET {options.loop_budget}",
            f"#define SFX_OVERRUN_MARK (vec4({mark}) / 255.0)",
            read_glsl("host/loop_guard.glsl"),
        ]
        for_fragment += guard
        fragment = Source.plain(guard_loops(fragment.code), fragment.file)
        if LOOP.search(vertex.code):
            for_vertex += guard
            vertex = Source.plain(guard_loops(vertex.code), vertex.file)
    return (
        _wrap(
            vertex,
            version,
            for_vertex,
            "host/wrapper.vert",
            {"a_color"} if "v_fragmentColor" in replaced else (),
        ),
        _wrap(fragment, version, for_fragment, "host/wrapper.frag", replaced),
    )


def _version(stages: Stages) -> str:
    """One version for both stages: the nearest to their own that has the right precision."""
    asked = [source.version for source in stages.sources if source.version]
    number = max((330 if each.endswith("es") else int(each) for each in asked), default=120)
    if stages.mobile:
        return "100" if number <= 120 else "300 es"
    return f"{number} compatibility" if number >= 150 else str(max(number, 120))


def _is_desktop(version: str) -> bool:
    return version not in ("100", "300 es")


def _dialect(version: str, *, is_vertex: bool) -> list[str]:
    """Lines that let code written for phones compile under a version."""
    if _is_desktop(version):
        return [
            *(f"#define {qualifier}" for qualifier in ("lowp", "mediump", "highp")),
            "#define texture2DLodEXT texture2DLod",
            "#define texture2DGradEXT texture2DGradARB",
        ]
    precision = "highp" if is_vertex else "mediump"  # as the engine declares it
    lines = [f"precision {precision} float;", f"precision {precision} int;"]
    if version == "300 es":
        lines += ["#define attribute in", f"#define varying {'out' if is_vertex else 'in'}"]
    return lines


def _wrap(
    source: Source, version: str, preamble: list[str], wrapper: str, replaced: Collection[str]
) -> _Assembled:
    engine = {
        name: line
        for line, name in _ENGINE_UNIFORM.findall(read_glsl("host/engine.glsl"))
        if name in source.words
    }
    code = _OURS_TO_WRITE.sub(blank, _set_aside(source, {*replaced, *engine}))
    extensions = [name for name, use in _EXTENSION.findall(source.code) if use != "disable"]
    if _is_desktop(version):
        code = _PRECISION.sub(blank, code)
        extensions += ["GL_ARB_shader_texture_lod"] * ("GL_EXT_shader_texture_lod" in extensions)
    head = [
        f"#version {version}",
        *(f"#extension {name} : enable" for name in extensions),
        *preamble,
        *engine.values(),
        read_glsl("host/varyings.glsl"),
        read_glsl(wrapper),
    ]
    text = "\n".join(head) + "\n"
    return _Assembled(text + code + "\n", text.count("\n"))


def _set_aside(source: Source, names: set[str]) -> str:
    """The code, with its own declarations of `names` renamed so that ours stand alone."""
    code = source.code
    for each in reversed(list(source.declarations("uniform", "attribute", "varying", "in", "out"))):
        if each.name in names:
            end = each.start + len(each.name)
            code = f"{code[: each.start]}sfx_unused{each.start}{code[end:]}"
    return code
