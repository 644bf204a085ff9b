"""Changing how a stage talks to the outside: uniform blocks, inputs and outputs."""

from collections.abc import Mapping

from ..facts import Facts
from ..outline import PRECISIONS, Declaration, Variable
from ..tokens import spell
from ..unit import Edits, Unit


def flatten_blocks(unit: Unit) -> Unit:
    """Uniform blocks become plain uniforms, or a struct if the block has an instance name."""
    edits = Edits(unit)
    for block in unit.outline.globals:
        is_block = block.members is not None and unit.tokens[block.type_index].text != "struct"
        if not is_block or "uniform" not in block.qualifiers:
            continue
        if block.variables:
            edits.insert(block.type_index, "struct")
            continue
        opening = block.type_index + 1
        edits.remove(range(block.span.start, opening + 1))
        edits.remove(range(unit.outline.partner[opening], block.span.stop))
        for member in block.members or ():
            if "uniform" not in member.qualifiers:
                edits.insert(member.span.start, "uniform")
    return edits.applied()


def drop_layouts(unit: Unit) -> Unit:
    """We bind by name, so locations, bindings and packing rules have no use."""
    edits = Edits(unit)
    for index in unit.uses.get("layout", ()):
        close = unit.outline.partner.get(index + 1, 0)
        if close <= index or unit.tokens[index + 1].text != "(":
            continue
        following = [token.text for token in unit.tokens[close + 1 : close + 3]]
        edits.remove(range(index, close + (3 if following == ["uniform", ";"] else 1)))
    return edits.applied()


def redeclare(unit: Unit, replacements: Mapping[str, str]) -> Unit:
    """Put other text, which may be empty, in place of the declarations of some globals."""
    edits = Edits(unit)
    done: set[str] = set()
    for declaration in unit.outline.globals:
        names = [variable.name for variable in declaration.variables]
        if replacements.keys().isdisjoint(names):
            continue
        kept = [each for each in declaration.variables if each.name not in replacements]
        edits.remove(declaration.span)
        if kept:
            head = spell(unit.tokens[declaration.span.start : declaration.variables[0].name_index])
            rest = ", ".join(spell(unit.tokens[each.name_index : each.end]) for each in kept)
            edits.insert(declaration.span.start, f"{head} {rest};")
        for name in names:
            if name in replacements and name not in done:
                edits.insert(declaration.span.start, replacements[name])
                done.add(name)
    return edits.applied()


def as_plain_global(
    unit: Unit, declaration: Declaration, variable: Variable, name: str = ""
) -> str:
    """Its declaration with no storage qualifier and no semicolon, and maybe another name."""
    precision = " ".join(declaration.qualifiers & PRECISIONS)
    lengths = "".join(
        f"[{spell(unit.tokens[each.start : each.stop])}]" for each in variable.lengths
    )
    return f"{precision} {declaration.type} {name or variable.name}{lengths}"


def capture_color(unit: Unit) -> tuple[Unit, str]:
    """Make a fragment stage's outputs plain globals. Also returns the vec4 that is its colour."""
    outputs = list(unit.outline.variables("out"))
    if not outputs:
        is_indexed = "gl_FragData" in unit.uses
        theirs = "gl_FragData" if is_indexed else "gl_FragColor"
        edits = Edits(unit := unit.renamed({theirs: "sfx_color"}))
        edits.insert(0, f"mediump vec4 sfx_color{'[4]' * is_indexed};")
        return edits.applied(), "sfx_color" + "[0]" * is_indexed
    facts = Facts(unit)
    declaration, variable = min(outputs, key=lambda pair: _location(unit, facts, pair[0]))
    color = variable.name + "[0]" * bool(variable.lengths)
    padding = {"float": ", 0.0, 0.0, 1.0", "vec2": ", 0.0, 1.0", "vec3": ", 1.0"}
    plain = {each.name: as_plain_global(unit, of, each) + ";" for of, each in outputs}
    return redeclare(unit, plain), f"vec4({color}{padding.get(declaration.type, '')})"


def _location(unit: Unit, facts: Facts, declaration: Declaration) -> float:
    layout = declaration.layout or range(0)
    for index in layout:
        if unit.tokens[index].text == "location":
            end = next(
                i
                for i in layout[index - layout.start :]
                if i == layout[-1] or unit.tokens[i].text == ","
            )
            return facts.constant(range(index + 2, end)) or 0
    return 0.5  # with none it takes a location that is left, so it comes after an explicit 0


def copy_written_inputs(unit: Unit) -> Unit:
    """Let a fragment stage change a varying, by giving it a copy."""
    facts = Facts(unit)
    edits = Edits(unit)
    for declaration, variable in unit.outline.variables("varying", "in"):
        if variable.lengths or not facts.ever_changes(variable):
            continue
        copy = f"sfx_copy_{variable.name}"
        declared = as_plain_global(unit, declaration, variable, copy)
        edits.append(declaration.span[-1], f"{declared} = {variable.name};")
        for index in unit.uses[variable.name]:
            if index >= declaration.span.stop:
                edits.replace(range(index, index + 1), copy)
    return edits.applied()


def add_outputs(unit: Unit, outputs: list[tuple[str, str, str]], qualifier: str) -> Unit:
    """Have a vertex stage hand on more: each is a type, a name and its value."""
    edits = Edits(unit)
    main = next(function for function in unit.outline.functions if function.name == "main")
    for glsl_type, name, value in outputs:
        edits.insert(main.span.start, f"{qualifier} {glsl_type} {name};")
        edits.insert(main.body[-1], f"{name} = {value};")
    return edits.applied()


def unwritten_inputs(vertex: Unit, fragment: Unit) -> list[Variable]:
    """Those that the fragment stage reads, and the vertex stage lacks."""
    written = {variable.name for _, variable in vertex.outline.variables("varying", "out")}
    return [
        variable
        for declaration, variable in fragment.outline.variables("varying", "in")
        if len(fragment.uses[variable.name]) > 1
        and variable.name not in written
        and declaration.members is None
    ]
