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


def check_file(path: Path, vertex: Path | None = None, engine: Engine | None = None) -> Verdict:
    """Raises an OtherKindError if the file is no sprite shader, or not of that engine's kind."""
    try:
        text, file = read_text("source", path)
        if is_for_creator(text, file, engine):
            opened = open_effect(text, file, engine)
            return verdict_of([opened.engine], lambda _: creator_faults(opened))
        is_vertex = not read_shaders("source", path).fragment
        stages = read_stages(*((_stand_in(text), path) if is_vertex else (path, vertex)))
    except OtherKindError:
        raise
    except ShaderError as error:
        return Verdict((), [Finding(fault, ()) for fault in error.faults])
    return verdict_of([engine] if engine else likely_engines(*stages), partial(_of_files, stages))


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
