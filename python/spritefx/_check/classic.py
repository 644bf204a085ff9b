"""Checking a classic shader behind one engine's prelude."""

from collections.abc import Iterator
from dataclasses import replace

from .._cocos.classic import engine_of, make_pass
from .._cocos.engines.classic import COCOS2D_JS, COCOS2D_X, COCOS2D_X_4
from .._cocos.engines.engine import Engine
from .._glsl.errors import Fault
from .._glsl.files import include_beside
from .._glsl.outline import PRECISIONS
from .._glsl.preprocess import Settings, preprocess
from .._glsl.rewrite.dialect import for_desktop, for_es_300
from .._glsl.rewrite.interface import drop_layouts, redeclare
from .._glsl.rewrite.zeroing import reads_before_writing
from .._glsl.shipped import shipped
from .._glsl.source import Source
from .._glsl.text_edits import directive_of
from .._glsl.tokens import Token, spell, split_lines, tokenize
from .._glsl.types import NUMERIC
from .._glsl.unit import Edits, Unit
from .._render.assemble import prepare
from .._render.link import link
from .compiler import Stages
from .strictness import refuse_directive

_DERIVATIVES = ("dFdx", "dFdy", "fwidth")


def likely_engines(fragment: Source, vertex: Source | None) -> list[Engine]:
    """All that it could be for."""
    if (engine := engine_of(fragment, vertex)) is not COCOS2D_JS:
        return [engine]
    words = {token.text for source in (fragment, vertex) if source for token in tokenize(source)}
    needs_prelude = not words.isdisjoint(COCOS2D_JS.prelude)
    return [COCOS2D_JS, COCOS2D_X] + [COCOS2D_X_4] * (not needs_prelude)


def classic_faults(fragment: Source, vertex: Source | None, engine: Engine) -> Iterator[Fault]:
    """It may end by raising a ShaderError, which has more of them."""
    portability = engine.portability
    sources = [fragment, *filter(None, [vertex])]
    for source in sources:
        yield from _directive_faults(source, engine)
    units = [_read(source, engine, for_phone=True) for source in sources]
    for unit in units:
        yield from _prelude_faults(unit, engine)
        if portability.runs_natively:
            yield from reads_before_writing(unit)
    if portability.runs_on_old_desktop_gl:
        on_desktop = [_read(source, engine, for_phone=False) for source in sources]
        for unit in on_desktop:
            yield from _precision_faults(unit)
    if (
        any(unit.version and unit.version.number > 120 for unit in units)
        and not portability.version
    ):
        return  # nothing more that a compiler could say of it would help
    stages = [_behind_prelude(drop_layouts(unit), engine) for unit in units]
    own_vertex = stages[1] if vertex else _default_vertex_stage(engine)
    yield from Stages(own_vertex, stages[0], engine, portability.version or "100").faults()
    if portability.runs_on_old_desktop_gl and _code_of(on_desktop) != _code_of(units):
        shader = make_pass(fragment, vertex, engine, (), False)
        link(shader, prepare(shader, is_quad=True))


def _read(source: Source, engine: Engine, *, for_phone: bool) -> Unit:
    watcher = refuse_directive if for_phone and not engine.portability.version else None
    settings = Settings(for_phone, engine.macros, include=include_beside, on_directive=watcher)
    return preprocess(source, settings)


def _code_of(units: list[Unit]) -> list[str]:
    return [spell(for_desktop(unit).tokens) for unit in units]


def _directive_faults(source: Source, engine: Engine) -> Iterator[Fault]:
    lines = split_lines(source)
    versions = [line for line in lines if directive_of(line) == "version"]
    if wanted := engine.portability.version:
        if [spell(line[2:]) for line in versions] != [wanted]:
            yield Fault(source, 1, f"the first line must be #version {wanted}")
        return
    for line in versions:
        yield Fault.at(line[0], "the engine's own lines come first, so remove this #version")
    for line in lines:
        if directive_of(line) == "include":
            yield Fault.at(line[0], "the engine has no #include: paste the file in, as export does")


def _prelude_faults(unit: Unit, engine: Engine) -> Iterator[Fault]:
    portability = engine.portability
    declared = {variable.name: variable for _, variable in unit.outline.variables("uniform")}

    def first_read(name: str) -> Token | None:
        reads = unit.uses.get(name, [])[name in declared :]
        return unit.tokens[reads[0]] if reads else None

    for name, glsl_type in COCOS2D_JS.prelude.items():
        if name in declared and name in portability.declared_ahead:
            place = unit.tokens[declared[name].name_index]
            yield Fault.at(place, f"the engine declares {name} itself: remove this declaration")
        elif name not in (*declared, *portability.declared_ahead) and (read := first_read(name)):
            mend = f"declare a uniform {glsl_type} with a name of your own"
            yield Fault.at(read, f"the engine does not declare {name}: {mend}")
    for read in filter(None, map(first_read, portability.moves_twice)):
        yield Fault.at(
            read,
            f"{read.text} has the node's transform, as a_position does, so the sprite is moved "
            f"twice: use {engine.projection} alone",
        )
    if portability.disabled_extensions:
        for read in filter(None, map(first_read, _DERIVATIVES)):
            mend = "call gl.getExtension first, as the script from export does, or do without"
            yield Fault.at(read, f"the engine does not turn on {read.text}: {mend}")
    for of, variable in unit.outline.variables("uniform") if portability.needs_blocks else ():
        if of.type in NUMERIC:
            mend = "put it in layout(std140) uniform fs_ub { ... }, or vs_ub"
            yield Fault.at(unit.tokens[variable.name_index], f"this uniform is loose: {mend}")


def _precision_faults(unit: Unit) -> Iterator[Fault]:
    for token in unit.tokens:
        if token.text in PRECISIONS:
            mend = "put it under #ifdef GL_ES, or remove it"
            yield Fault.at(token, f"on desktops, GLSL 1.10 has no {token.text}: {mend}")


def _behind_prelude(unit: Unit, engine: Engine) -> Unit:
    """What is reported already, a built-in declared twice or not at all, is put right."""
    used = [name for name in COCOS2D_JS.prelude if name in unit.uses]
    edits = Edits(redeclare(unit, dict.fromkeys(used, "")))
    for name in used:
        edits.insert(0, f"uniform highp {COCOS2D_JS.prelude[name]} {name};")
    return edits.applied()


def _default_vertex_stage(engine: Engine) -> Unit:
    unit = _behind_prelude(preprocess(shipped("sprite.vert"), Settings()), engine)
    unit = replace(unit.renamed({"v_fragmentColor": engine.color_varying}), version=None)
    return for_es_300(unit, is_vertex=True) if engine.portability.version else unit
