"""Checking a shader for several engines, and saying each thing once."""

import codecs
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .._cocos.classic import read_shaders, read_stages
from .._cocos.creator.load import open_effect
from .._cocos.engines.engine import Engine
from .._cocos.load import is_for_creator
from .._glsl.errors import Fault, OtherKindError, ShaderError
from .._glsl.files import read_text
from .._glsl.source import Source
from .classic import classic_faults, likely_engines
from .creator import creator_faults


class Finding(NamedTuple):
    fault: Fault
    engines: tuple[str, ...]

    def as_fault(self) -> Fault:
        engines = f" [{', '.join(self.engines)}]" if self.engines else ""
        return self.fault._replace(message=self.fault.message + engines)


class Verdict(NamedTuple):
    engines: tuple[str, ...]
    """Those that were tried. There are none if the file could not be read as a shader."""
    findings: list[Finding]


def check_file(
    path: Path, vertex: Path | None = None, engine: Engine | None = None, number: int | None = None
) -> Verdict:
    """Every shader in it, or only the one of that number, from 1.

    Raises an OtherKindError if the file is no sprite shader, or not of that engine's kind.
    """
    try:
        text, file = read_text("source", path)
        if is_for_creator(text, file, engine):
            opened = open_effect(text, file, engine)
            return verdict_of([opened.engine], lambda _: creator_faults(opened))
        pairs = _pairs_in(path, vertex, text)
    except OtherKindError:
        raise
    except ShaderError as error:
        return Verdict((), [Finding(fault, ()) for fault in error.faults])
    verdicts = [
        verdict_of([engine] if engine else likely_engines(*stages), partial(_of_files, stages))
        for stages in (pairs[number - 1 : number] if number else pairs)
    ]
    engines = dict.fromkeys(name for each in verdicts for name in each.engines)
    findings = {str(found.as_fault()): found for each in verdicts for found in each.findings}
    return Verdict(tuple(engines), list(findings.values()))


def several_in(path: Path) -> list[tuple[Source, Source | None]]:
    """The stages of each shader in a script that has more than one, and otherwise none.

    They share the script's vertex shader if it has just one.
    """
    found = read_shaders("source", path)
    fragments = list({each.text: each for each in found.fragment}.values())
    vertex = found.vertex[0] if len({each.text for each in found.vertex}) == 1 else None
    return [(each, vertex) for each in fragments] if len(fragments) > 1 else []


def verdict_of(
    engines: Sequence[Engine], faults_in: Callable[[Engine], Iterable[Fault]]
) -> Verdict:
    found: dict[tuple[str, int, str], Finding] = {}
    for engine in engines:
        first_by_line: dict[tuple[str, int], Fault] = {}
        for fault in _to_the_end(faults_in(engine)):
            first_by_line.setdefault(fault.place, fault)
        for place, fault in first_by_line.items():
            earlier = found.get((*place, fault.message), Finding(fault, ()))
            found[*place, fault.message] = Finding(fault, (*earlier.engines, engine.name))
    return Verdict(tuple(each.name for each in engines), [found[key] for key in sorted(found)])


def _pairs_in(path: Path, vertex: Path | None, text: str) -> list[tuple[Source, Source | None]]:
    if not read_shaders("source", path).fragment:
        return [read_stages(_stand_in(text), path)]
    return (not vertex and several_in(path)) or [read_stages(path, vertex)]


def _stand_in(vertex_text: str) -> str:
    """A fragment stage to link with a vertex shader that has none."""
    if "#version 310 es" in vertex_text:
        return "#version 310 es\nlayout(location = SV_Target0) out vec4 color; void main() {}"
    return "void main() {}"


def _to_the_end(faults: Iterable[Fault]) -> Iterator[Fault]:
    try:
        yield from faults
    except OtherKindError:
        raise
    except ShaderError as error:
        yield from error.faults


def _of_files(stages: tuple[Source, Source | None], engine: Engine) -> Iterator[Fault]:
    for source in filter(None, stages):
        is_plain_file = source.text == source.file_text and Path(source.file).is_file()
        if is_plain_file and Path(source.file).read_bytes().startswith(codecs.BOM_UTF8):
            yield Fault(source, 1, "the file starts with a byte order mark: save it without one")
    yield from classic_faults(*stages, engine)
