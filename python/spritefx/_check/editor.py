"""The rules by which Creator's editor refuses a program. EFX numbers are those that it prints."""

import math
from collections.abc import Iterator

from .._cocos.creator.chunks import is_engines
from .._cocos.creator.declarations import uniform_statements
from .._cocos.creator.program import Program
from .._cocos.creator.stage import unclosed_blocks, with_blocks_closed
from .._glsl.errors import Fault
from .._glsl.facts import Facts
from .._glsl.outline import Declaration
from .._glsl.text_edits import directive_of
from .._glsl.tokens import NAME, spell
from .._glsl.types import NUMERIC
from .._glsl.unit import Unit

_VEC4_BYTES = 16


def editor_faults(programs: list[Program], *, is_version_2: bool) -> Iterator[Fault]:
    """For the two programs of a pass."""
    members_by_block: dict[str, str] = {}
    for program in programs:
        yield from _line_faults(program, is_version_2=is_version_2)
        unit = uniform_statements(program)
        for close in unclosed_blocks(unit):
            yield Fault.at(unit.tokens[close], "a block must end with ';' (EFX2209)")
        unit = with_blocks_closed(unit)
        for declaration in unit.outline.globals:
            place = unit.tokens[declaration.type_index]
            if is_engines(place.source):
                continue
            if declaration.members is None:
                if "sampler" not in declaration.type:
                    mend = "put it in one, as in uniform Constants { ... };"
                    yield Fault.at(
                        place, f"only a sampler may lie outside a block: {mend} (EFX2201)"
                    )
                continue
            yield from _block_faults(unit, declaration, is_version_2=is_version_2)
            members = spell(unit.tokens[declaration.type_index : declaration.span.stop])
            if members_by_block.setdefault(declaration.type, members) != members:
                message = f"another block is called {declaration.type}: rename one (EFX2207)"
                yield Fault.at(place, message)


def _line_faults(program: Program, *, is_version_2: bool) -> Iterator[Fault]:
    lines = [line for line in program.lines if not is_engines(line[0].source)]
    if all(token.text != "precision" for line in lines for token in line):
        yield Fault(program.source, 1, "add precision highp float; to this program (EFX2401)")
    if is_version_2 and program.included:
        name = next(iter(program.included))[1]
        message = f"only the engine's chunks can be included: make {name} a CCProgram (EFX2001)"
        yield Fault(program.source, 1, message)
    in_block, recent = False, ["", ""]
    for line in lines:
        word, names = directive_of(line), [token.text for token in line[2:] if token.kind == NAME]
        asks_if_defined = word in ("ifdef", "ifndef") or (word and "defined" in names)
        is_own_macro = not any(name.startswith(("GL_", "__")) for name in names)
        if word == "version":
            yield Fault.at(line[0], "the editor adds its own #version: remove this one")
        elif word and in_block:
            yield Fault.at(line[0], "a block may hold no directive: move it outside (EFX2206)")
        elif is_version_2 and asks_if_defined and is_own_macro:
            yield Fault.at(line[0], "every switch is always defined: test it with #if (EFX2106)")
        for token in () if word else line:
            in_block = (token.text == "{" and recent[0] == "uniform") or (
                in_block and token.text != "}"
            )
            recent = [recent[1], token.text]


def _block_faults(unit: Unit, block: Declaration, *, is_version_2: bool) -> Iterator[Fault]:
    if block.variables:
        place = unit.tokens[block.variables[0].name_index]
        yield Fault.at(place, "a block may have no instance name: remove it (EFX2209)")
    facts, offset = Facts(unit), 0
    for member in block.members or ():
        place = unit.tokens[member.type_index]
        if member.type not in NUMERIC or not member.variables:
            if "sampler" in member.type:
                yield Fault.at(place, "a sampler may not lie in a block: move it out (EFX2208)")
            continue
        size = 4 * math.prod(NUMERIC[member.type].shape)
        length = facts.length(member.variables[0]) or 0
        alignment = size if is_version_2 else min(size, _VEC4_BYTES)
        if problem := _member_problem(member, size, length, is_version_2=is_version_2):
            yield Fault.at(place, problem)
            return  # the offsets that follow will change with its mend
        if offset % alignment:
            mend = "order the members mat4, vec4, vec2, float"
            yield Fault.at(place, f"this would need padding ahead of it: {mend} (EFX2205)")
            return
        offset += size * max(length, 1)


def _member_problem(member: Declaration, size: int, length: int, *, is_version_2: bool) -> str:
    if len(member.variables) > 1:
        return "the editor sees only the first name here: declare one member in each statement"
    if length and size < _VEC4_BYTES:
        return f"a block may hold no array of {member.type}: make it an array of vec4 (EFX2203)"
    if NUMERIC[member.type].shape == (3,):
        return f"a block may hold no {member.type}: make it a vec4 (EFX2204)"
    if member.type in ("mat2", "mat3") and not is_version_2:
        code = "EFX2210" if member.type == "mat2" else "EFX2204"
        return f"a block may hold no {member.type}: make it a mat4 ({code})"
    return ""
