"""What a stage with no branch or loop leaves in each variable, as a formula of its inputs."""

from .outline import PRECISIONS
from .tokens import NAME
from .types import NUMERIC
from .unit import Unit

UNKNOWN = "?"

_BEYOND_US = frozenset({"if", "for", "while", "do", "switch", "{", "?", "&&", "||"})
_LONGEST = 200  # characters in a formula


class _TooHardError(Exception):
    pass


def trace(unit: Unit) -> dict[str, str] | None:
    """By the variable's name. None if the stage is not that simple.

    A formula has no spaces, and is a product of names and constructors. Any other is UNKNOWN.
    """
    outline = unit.outline
    names = [variable.name for each in outline.all_declarations() for variable in each.variables]
    names += [function.name for function in outline.functions]
    if len(set(names)) < len(names):
        return None
    tracer = _Tracer(unit)
    try:
        tracer.call("main")
    except _TooHardError:
        return None
    return tracer.values


class _Tracer:
    def __init__(self, unit: Unit) -> None:
        self.values: dict[str, str] = {}
        self._unit = unit
        self._texts = [token.text for token in unit.tokens]
        self._functions = {function.name: function for function in unit.outline.functions}
        self._called: set[str] = set()
        inputs = unit.outline.variables("attribute", "in", "uniform")
        self._inputs = {variable.name for _, variable in inputs}

    def call(self, name: str) -> str:
        """Only main and the one function that it leaves the work to are followed."""
        if name not in self._functions or name in self._called or len(self._called) == 2:
            raise _TooHardError
        self._called.add(name)
        body = self._functions[name].body[1:-1]
        words = set(self._texts[body.start : body.stop])
        if words & _BEYOND_US or (name == "main" and "return" in words):
            raise _TooHardError
        start = body.start
        for end in (index for index in body if self._texts[index] == ";"):
            if self._texts[start] == "return":
                return self._value(range(start + 1, end))
            self._run(range(start, end))
            start = end + 1
        return UNKNOWN

    def _run(self, statement: range) -> None:
        while statement and self._is_qualifier_or_type(statement.start):
            statement = statement[1:]
        if len(statement) > 2 and self._texts[statement[1]] == "=":
            self.values[self._texts[statement.start]] = self._value(statement[2:])
        else:
            self._forget(statement)

    def _value(self, span: range) -> str:
        texts = self._texts[span.start : span.stop]
        if texts[1:] == ["(", ")"]:
            return self.call(texts[0])
        if not all(self._is_harmless(index) for index in span):
            return self._forget(span)
        formula = "".join(self.values.get(text, text) for text in texts)
        return formula if len(formula) <= _LONGEST else UNKNOWN

    def _forget(self, span: range) -> str:
        """Anything that it names may have changed."""
        names = [self._texts[index] for index in span if self._unit.tokens[index].kind == NAME]
        if not self._functions.keys().isdisjoint(names):
            raise _TooHardError
        variables = (name for name in names if self._may_be_written(name))
        self.values |= dict.fromkeys(variables, UNKNOWN)
        return UNKNOWN

    def _may_be_written(self, name: str) -> bool:
        return name not in NUMERIC and name not in self._inputs

    def _is_qualifier_or_type(self, index: int) -> bool:
        text = self._texts[index]
        return text in PRECISIONS or (text in NUMERIC and self._texts[index + 1] != "(")

    def _is_harmless(self, index: int) -> bool:
        """Whether the token can be part of a formula that changes nothing."""
        text = self._texts[index]
        if text == "(":
            return self._texts[index - 1] in NUMERIC
        return text in (")", ",", ".", "*") or text[-1].isalnum() or text[-1] in "._"
