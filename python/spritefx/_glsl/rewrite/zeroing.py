"""Starting every variable at 0, as WebGL does. Mesa would leave whatever was in memory."""

from collections.abc import Iterator

from ..errors import Fault
from ..facts import Facts
from ..outline import STORAGE, Declaration, Variable
from ..tokens import spell
from ..types import NUMERIC
from ..unit import Edits, Unit

_DEEPEST = 4


def zero_variables(unit: Unit) -> Unit:
    edits = Edits(unit)
    outline = unit.outline
    at_start_of_main = []
    for declaration in outline.globals:
        is_output = "gl_Position" in unit.uses and declaration.qualifiers & {"varying", "out"}
        if is_output or not declaration.qualifiers & STORAGE:
            at_start_of_main.append(_zero(unit, edits, declaration, may_initialise=not is_output))
    for function in outline.functions:
        first = at_start_of_main.copy() if function.name == "main" else []
        first += [
            _zero(unit, edits, parameter, may_initialise=False)
            for parameter in function.parameters
            if "out" in parameter.qualifiers
        ]
        edits.append(function.body.start, " ".join(first))
        for declaration in function.locals:
            statements = _zero(unit, edits, declaration, may_initialise=True)
            if unit.tokens[declaration.span.start - 1].text != "(":  # not in the head of a loop
                edits.append(declaration.span[-1], statements)
    return edits.applied()


def _zero(unit: Unit, edits: Edits, declaration: Declaration, *, may_initialise: bool) -> str:
    """Gives initialisers where GLSL ES 1.00 allows them, and returns statements for the rest."""
    statements = []
    for variable in declaration.variables:
        if variable.value is not None:
            continue
        if may_initialise and declaration.type in NUMERIC and not variable.lengths:
            edits.append(variable.end - 1, f"= {declaration.type}(0)")
        else:
            statements.append(_assignments(unit, "", declaration, variable, depth=0))
    return " ".join(statements)


def _assignments(unit: Unit, path: str, of: Declaration, variable: Variable, depth: int) -> str:
    if depth > _DEEPEST or not all(variable.lengths):
        return ""
    place, loops = path + variable.name, ""
    for axis, length in enumerate(variable.lengths):
        counter = f"sfx_i{depth}_{axis}"
        count = spell(unit.tokens[length.start : length.stop])
        loops += f"for (int {counter} = 0; {counter} < int({count}); {counter}++) "
        place += f"[{counter}]"
    if of.type in NUMERIC:
        return f"{loops}{place} = {of.type}(0);"
    members = (
        _assignments(unit, f"{place}.", member, field, depth + 1)
        for member in unit.outline.structs.get(of.type, ())
        for field in member.variables
    )
    return f"{loops}{{ {' '.join(members)} }}"


def reads_before_writing(unit: Unit) -> Iterator[Fault]:
    """The locals whose first use surely needs a value that they were never given."""
    facts = Facts(unit)
    for function in unit.outline.functions:
        for declaration in function.locals:
            for variable in declaration.variables:
                scope = range(variable.end, function.body.stop)
                index = None if variable.value else _first_read(unit, facts, variable.name, scope)
                if index is not None:
                    yield Fault.at(
                        unit.tokens[index],
                        f"{variable.name} is read before it has a value. WebGL starts it at 0, "
                        "but phones and desktops need not: give it one where it is declared",
                    )


def _first_read(unit: Unit, facts: Facts, name: str, scope: range) -> int | None:
    texts = [token.text for token in unit.tokens]
    uses = [index for index in unit.uses[name] if index in scope]
    if not uses or texts[uses[0] - 1] in NUMERIC:  # unused, or a namesake is declared
        return None
    first = uses[0]
    before = set(texts[scope.start : first])
    if before & {"for", "while", "do"} and before & {"if", "?"}:
        return None  # an earlier turn of the loop may have set it
    if not facts.assigns(first):
        return first
    # As in "sum = sum + texel;". A part, as in "c.g = c.r", would take a closer look.
    statement_end = texts.index(";", first) if ";" in texts[first:] else first
    is_read_again = texts[first + 1] == "=" and len(uses) > 1 and uses[1] < statement_end
    return uses[1] if is_read_again and "," not in texts[first : uses[1]] else None
