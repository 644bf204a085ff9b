"""From a program and a choice of macros to a stage that the renderer can take."""

from dataclasses import replace

from ..._glsl.errors import error_at
from ..._glsl.preprocess import Settings, preprocess_lines
from ..._glsl.rewrite.dialect import in_es_100_spelling
from ..._glsl.rewrite.interface import flatten_blocks
from ..._glsl.rewrite.pruning import without_unreachable_functions
from ..._glsl.tokens import NAME
from ..._glsl.unit import Edits, Unit
from ..passes import Macros
from .program import Program, not_a_sprite

_OF_MODELS = ("a_normal", "a_tangent", "a_joints", "a_weights")


def preprocessed(program: Program, macros: Macros, version: int) -> Unit:
    """As the editor leaves it for GLSL ES of that version, but still in the effect's spelling."""
    switches = {name: spell_value(switch.value) for name, switch in program.switches.items()}
    forced = {
        name: "0" if text is None and name in switches else text for name, text in macros.items()
    }
    settings = Settings(
        predefined=switches | {"__VERSION__": str(version)},
        forced=forced,
        has_phone_macros=True,
        allows_redefinition=True,
    )
    unit = preprocess_lines(program.source, program.lines, settings)
    unit = with_blocks_closed(replace(unit, included=program.included, version=None))
    if all(function.name != program.entry.text for function in unit.outline.functions):
        raise error_at(program.entry, f"its program has no function {program.entry.text}()")
    return without_unreachable_functions(unit, program.entry.text)


def compiled(program: Program, macros: Macros, *, is_vertex: bool, for_phone: bool) -> Unit:
    unit = preprocessed(program, macros, 100 if for_phone else 300)
    for name in _OF_MODELS if is_vertex else ():
        if len(unit.uses.get(name, ())) > 1:
            raise not_a_sprite(unit.tokens[unit.uses[name][0]], "3D", f"it reads {name}")
    unit = with_main(unit, program, "gl_Position" if is_vertex else "gl_FragColor")
    return in_es_100_spelling(flatten_blocks(unit), is_vertex=is_vertex)


def with_main(unit: Unit, program: Program, result: str) -> Unit:
    """With a main that gives `result` what the entry function returns."""
    edits = Edits(unit)
    if (entry := program.entry.text) != "main":
        edits.append(len(unit.tokens) - 1, f"void main() {{ {result} = {entry}(); }}")
    return edits.applied()


def spell_value(value: bool | int | str) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def with_blocks_closed(unit: Unit) -> Unit:
    """Creator 2.2 let a block end with no semicolon."""
    edits = Edits(unit)
    for close in unclosed_blocks(unit):
        edits.append(close, ";")
    return edits.applied()


def unclosed_blocks(unit: Unit) -> list[int]:
    """The closing brace of each."""
    tokens, found = unit.tokens, []
    for index in unit.uses.get("uniform", ()):
        if [token.text for token in tokens[index + 2 : index + 3]] == ["{"]:
            close = unit.outline.partner[index + 2]
            after = tokens[close + 1 : close + 3]
            is_instance = len(after) == 2 and after[0].kind == NAME and after[1].text in (";", "[")
            found += [close] * (not is_instance and [t.text for t in after[:1]] != [";"])
    return found
