"""Loading a shader of the classic engines."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Literal

from .._glsl.errors import ShaderError
from .._glsl.files import include_beside, path_of, read_text
from .._glsl.preprocess import Settings, preprocess
from .._glsl.rewrite.interface import add_outputs, flatten_blocks, redeclare
from .._glsl.shipped import shipped
from .._glsl.source import Source
from .._glsl.tokens import tokenize
from .._glsl.unit import Edits, Unit
from .._glsl.unwrap import Shaders, unwrap
from .engines import ENGINES
from .engines.classic import AXMOL, COCOS2D_JS, COCOS2D_X_4
from .engines.engine import Engine
from .passes import Loaded, Macros, ShaderPass, Switch

_UV_NAME = re.compile(r"(?i)(cc_|v_?)?(frag)?(tex(ture)?_?coord(inate)?s?|uv)(out|[01])?")
_COLOR_NAME = re.compile(r"(?i).*colou?r0?")


def load_classic(
    source: object,
    vertex: object = None,
    *,
    engine: Engine | None = None,
    defines: Macros | None = None,
    for_phone: bool = False,
) -> Loaded:
    """`source` and `vertex` are each a path or text."""
    fragment_source, vertex_source = read_stages(source, vertex)
    make = partial(
        _passes, fragment_source, vertex_source, engine.name if engine else None, for_phone
    )
    defines = defines or {}
    (made,) = make(defines)
    named = filter(None, (path_of(source), path_of(vertex)))
    included = (
        Path(s.file) for unit in (made.vertex, made.fragment) for s in unit.included.values()
    )
    files = dict.fromkeys(path.absolute() for path in (*named, *included))
    switches = {name: Switch(False).set_to(text) for name, text in defines.items()}
    return Loaded((made,), tuple(files), defines, switches, make)


def _passes(
    fragment: Source, vertex: Source | None, engine: str | None, for_phone: bool, defines: Macros
) -> tuple[ShaderPass]:
    # What a file includes may have changed, though it has not.
    includes = any(each and "include" in each.text for each in (fragment, vertex))
    make = make_pass.__wrapped__ if includes else make_pass
    return (make(fragment, vertex, ENGINES.get(engine or ""), tuple(defines.items()), for_phone),)


@cache
def load_shipped(fragment_file: str, *, for_phone: bool = False) -> Loaded:
    return Loaded((make_pass(shipped(fragment_file), None, COCOS2D_JS, (), for_phone),))


def read_shaders(argument: str, source: object) -> Shaders:
    """Every shader in a file or in text."""
    return _unwrap(*read_text(argument, source))


@lru_cache(maxsize=32)
def _unwrap(text: str, file: str) -> Shaders:
    return unwrap(text, file)


def read_stages(source: object, vertex: object) -> tuple[Source, Source | None]:
    """The fragment stage, and the vertex stage unless that is left to the engine."""
    found = read_shaders("source", source)
    if not found.fragment:
        file = found.vertex[0].file
        raise ShaderError(f"{file}: this is a vertex shader; pass it as vertex=", file)
    vertices = found.vertex
    if vertex is not None:
        other = read_shaders("vertex", vertex)
        if not (vertices := other.vertex):
            file = other.fragment[0].file
            raise ShaderError(f"{file}: this is no vertex shader: nothing sets gl_Position", file)
    return _only("fragment", found.fragment), _only("vertex", vertices) if vertices else None


def _only(stage: str, sources: list[Source]) -> Source:
    first = sources[0]
    if len({source.text for source in sources}) > 1:
        lines = ", ".join(str(source.file_lines[0]) for source in sources)
        raise ShaderError(
            f"{first.file}: there are {len(sources)} {stage} shaders here, at lines {lines}; "
            "pass the one that you mean as text, or in a file of its own",
            first.file,
        )
    return first


def engine_of(fragment: Source, vertex: Source | None) -> Engine:
    """The engine that a shader was plainly written for, or else the web's."""
    words = {token.text for token in tokenize(fragment)}
    vertex_words = {token.text for token in tokenize(vertex)} if vertex else set()
    if not COCOS2D_JS.prelude.keys().isdisjoint(words | vertex_words):
        return COCOS2D_JS
    if "SV_Target0" in words or {"310", "es", "u_tex0"} <= words:
        return AXMOL
    return COCOS2D_X_4 if "u_MVPMatrix" in vertex_words else COCOS2D_JS


@lru_cache(maxsize=32)
def make_pass(
    fragment_source: Source,
    vertex_source: Source | None,
    engine: Engine | None,
    defines: tuple[tuple[str, str | None], ...],
    for_phone: bool,
) -> ShaderPass:
    engine = engine or engine_of(fragment_source, vertex_source)
    settings = Settings(for_phone, engine.macros, dict(defines), include_beside)
    fragment = flatten_blocks(preprocess(fragment_source, settings))
    if vertex_source:
        vertex = flatten_blocks(preprocess(vertex_source, settings))
        handed_on, vertex_prelude = None, engine.prelude
    else:
        vertex, handed_on = _engines_vertex_stage(fragment, engine)
        vertex_prelude = COCOS2D_JS.prelude
    # GLSL ES wants one precision for a uniform that both stages read, and their defaults differ.
    shared = vertex.uses.keys() & fragment.uses.keys()
    return ShaderPass(
        _declare(vertex, vertex_prelude, shared),
        _declare(fragment, engine.prelude, shared),
        engine.name,
        for_phone,
        handed_on,
    )


def _engines_vertex_stage(
    fragment: Unit, engine: Engine
) -> tuple[Unit, dict[str, Literal["uv", "color"]]]:
    """It also hands on what other vertex shaders do under other names, such as v_color."""
    vertex = preprocess(shipped("sprite.vert"), Settings())
    handed_on: dict[str, Literal["uv", "color"]] = {}
    aliases = []
    for declaration, variable in fragment.outline.variables("varying", "in"):
        name, glsl_type = variable.name, declaration.type
        if glsl_type == "vec4" and _COLOR_NAME.fullmatch(name) and not variable.lengths:
            handed_on[name], value = "color", engine.attributes.color
        elif glsl_type == "vec2" and _UV_NAME.fullmatch(name) and not variable.lengths:
            handed_on[name], value = "uv", engine.attributes.uv
        else:
            continue
        aliases += [(glsl_type, name, value)] * (name not in vertex.uses)
    return add_outputs(vertex, aliases, "varying"), handed_on


def _declare(unit: Unit, prelude: Mapping[str, str], at_high_precision: set[str]) -> Unit:
    """With the engine's declarations of what it uses, in place of any of its own."""
    used = [name for name in prelude if name in unit.uses]
    edits = Edits(redeclare(unit, dict.fromkeys(used, "")))
    for name in used:
        edits.insert(0, f"uniform {'highp' * (name in at_high_precision)} {prelude[name]} {name};")
    return edits.applied()
