"""Where statements end, and which declaration a name means."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from .errors import error_at
from .outline import Declaration, Variable
from .unit import Edits, Unit

_DEEPEST = 100


class Binding(NamedTuple):
    declaration: Declaration
    variable: Variable
    scope: range
    is_parameter: bool = False


def statement_end(unit: Unit, index: int, depth: int = 0) -> int:
    """Just after the statement that starts at `index`."""
    tokens, partner = unit.tokens, unit.outline.partner

    def text(place: int) -> str:
        return tokens[place].text if place < len(tokens) else ""

    if depth > _DEEPEST:
        place = tokens[min(index, len(tokens) - 1)]
        raise error_at(place, f"statements are nested over {_DEEPEST} deep here")
    while text(index) in ("if", "for", "while", "switch") and text(index + 1) == "(":
        end = statement_end(unit, partner[index + 1] + 1, depth + 1)
        if text(index) != "if" or text(end) != "else":
            return end
        index = end + 1
    if text(index) == "{":
        return partner[index] + 1
    if text(index) == "do":
        index = statement_end(unit, index + 1, depth + 1)
    while text(index) not in (";", "}", ""):
        index = max(index, partner.get(index, index)) + 1
    return min(index + 1, len(tokens))


class Scopes:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._bindings: defaultdict[tuple[int | None, str], list[Binding]] = defaultdict(list)
        """By the start of their function, if they have one, and their name."""
        outline = unit.outline
        self._starts = [0, *(function.span.start for function in outline.functions)]
        for declaration in outline.globals:
            self._add(None, declaration, len(unit.tokens))
        for function in outline.functions:
            start = function.span.start
            for declaration in function.parameters:
                self._add(start, declaration, function.body.stop, is_parameter=True)
            for declaration in function.locals:
                self._add(start, declaration, self._end_of_scope(declaration.span.start))

    def binding(self, index: int) -> Binding | None:
        """Of the name at `index`. None for a function, a type or a built-in."""
        name, start = self._unit.tokens[index].text, self._starts[bisect(self._starts, index) - 1]
        for owner in (start, None):
            for each in reversed(self._bindings.get((owner, name), ())):
                if index in each.scope or index == each.variable.name_index:
                    return each
        return None

    def uses_of(self, variable: Variable) -> list[int]:
        """Where it stands, other than in its own declaration."""
        found = ((index, self.binding(index)) for index in self._unit.uses[variable.name])
        return [
            index
            for index, binding in found
            if binding and binding.variable == variable and index != variable.name_index
        ]

    def _add(
        self, owner: int | None, declaration: Declaration, end: int, *, is_parameter: bool = False
    ) -> None:
        for variable in declaration.variables:
            binding = Binding(declaration, variable, range(variable.end, end), is_parameter)
            self._bindings[owner, variable.name].append(binding)

    def _end_of_scope(self, index: int) -> int:
        opening = self._unit.enclosing[index]
        if self._unit.tokens[opening].text == "(":  # the head of a loop
            return statement_end(self._unit, opening - 1)
        return self._unit.outline.partner[opening]


def with_globals_replaced(
    unit: Unit, expressions: Mapping[str, str], renaming: Collection[str] = ()
) -> Unit:
    """With an expression for each use of some globals, whose declarations go.

    Whatever else has a name in `renaming` gets an underscore after it.
    """
    scopes, edits = Scopes(unit), Edits(unit)
    replaced: dict[int, str] = {}
    for declaration in unit.outline.globals:
        if any(variable.name in expressions for variable in declaration.variables):
            edits.remove(declaration.span)
            replaced |= dict.fromkeys(declaration.span, "")
            for variable in declaration.variables:
                replaced |= dict.fromkeys(scopes.uses_of(variable), expressions[variable.name])
    for index, token in enumerate(unit.tokens):
        text = replaced.get(index, token.text + "_" * (token.text in renaming))
        if text != token.text:
            edits.replace(range(index, index + 1), text)
    return edits.applied()
