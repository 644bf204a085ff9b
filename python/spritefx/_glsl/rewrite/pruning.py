"""Removing what a stage never reaches."""

from collections import defaultdict

from ..outline import Function
from ..unit import Edits, Unit
from .interface import redeclare


def without_unreachable_functions(unit: Unit, entry: str) -> Unit:
    """It goes by name, so all the overloads of a function stay or go together."""
    by_name: defaultdict[str, list[Function]] = defaultdict(list)
    for function in unit.outline.functions:
        by_name[function.name].append(function)
    pending = [entry]
    pending += (unit.tokens[index].text for each in unit.outline.globals for index in each.span)
    while pending:
        for function in by_name.pop(pending.pop(), ()):
            pending += (unit.tokens[index].text for index in function.body)
    edits = Edits(unit)
    for functions in by_name.values():
        for function in functions:
            edits.remove(function.span)
    return edits.applied()


def without_unused_uniforms(unit: Unit) -> Unit:
    unused = {
        variable.name: ""
        for _, variable in unit.outline.variables("uniform")
        if len(unit.uses[variable.name]) == 1
    }
    return redeclare(unit, unused)
