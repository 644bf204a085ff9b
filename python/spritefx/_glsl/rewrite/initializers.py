"""Globals that start from what is not constant, which desktops allow and GLSL ES does not."""

from collections.abc import Iterable, Iterator

from ..outline import STORAGE, Variable
from ..tokens import NAME, spell
from ..unit import Edits, Unit


def non_constant_globals(unit: Unit) -> Iterator[tuple[Variable, bool]]:
    """Each, and whether WebGL 1 lets it pass: it does if only uniforms and globals are read."""
    outline = unit.outline
    tolerated = {
        variable.name
        for declaration in outline.globals
        if declaration.qualifiers & STORAGE <= {"uniform"}
        for variable in declaration.variables
    }
    refused = {variable.name for _, variable in outline.variables("varying", "attribute", "in")}
    refused |= {function.name for function in outline.functions}
    refused |= {name for name in unit.uses if name.startswith(("gl_", "texture2D"))}
    for declaration in outline.globals:
        for variable in declaration.variables:
            if variable.value and not declaration.qualifiers & STORAGE:
                names = {unit.tokens[i].text for i in variable.value if unit.tokens[i].kind == NAME}
                if names & (tolerated | refused):
                    yield variable, names.isdisjoint(refused)


def set_in_main(unit: Unit, variables: Iterable[Variable]) -> Unit:
    """With their initialisers as the first statements of main."""
    edits = Edits(unit)
    mains = [function for function in unit.outline.functions if function.name == "main"]
    for variable in variables:
        if mains and (value := variable.value):
            edits.remove(range(value.start - 1, value.stop))
            text = spell(unit.tokens[value.start : value.stop])
            edits.append(mains[0].body.start, f"{variable.name} = {text};")
    return edits.applied()
