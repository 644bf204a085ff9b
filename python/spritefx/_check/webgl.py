"""WebGL 1's limits on loops and indexes, which are those of GLSL ES 1.00, appendix A."""

from collections.abc import Iterator

from .._glsl.errors import Fault
from .._glsl.facts import Facts
from .._glsl.outline import Variable
from .._glsl.scopes import Scopes, statement_end
from .._glsl.tokens import NAME
from .._glsl.unit import Unit

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_COUNT_INSTEAD = "count up to a constant, and leave early with break"
_NEVER_CONSTANT = ("texture", "dFd", "fwidth")


def limit_faults(unit: Unit, *, is_vertex: bool) -> Iterator[Fault]:
    limits = _Limits(unit)
    for index in unit.uses.get("while", ()):
        yield Fault.at(unit.tokens[index], f"WebGL 1 has only for loops: {_COUNT_INSTEAD}")
    for index in unit.uses.get("for", ()):
        if problem := limits.loop_problem(index):
            yield Fault.at(unit.tokens[index], f"in WebGL 1, {problem}")
    for index, token in enumerate(unit.tokens):
        if token.text == "[" and not limits.may_index(index, is_vertex=is_vertex):
            yield Fault.at(
                token,
                "in WebGL 1 an index may hold only constants and loop counters: "
                "loop over the elements, and pick one with if",
            )


class _Limits:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._texts = [token.text for token in unit.tokens] + [""] * 3
        self._partner = unit.outline.partner
        self._scopes, self._facts = Scopes(unit), Facts(unit)
        self._functions = {function.name for function in unit.outline.functions}

    def loop_problem(self, keyword: int) -> str:
        if self._texts[keyword + 1] != "(":
            return ""
        close = self._partner[keyword + 1]
        stops = [index for index in range(keyword, close) if self._texts[index] == ";"]
        if len(stops) != 2:
            return ""  # the compiler will say so
        counter = self._counter(range(keyword + 2, stops[0]))
        if not counter or not counter.value:
            return "a loop must declare one int or float counter: write for (int i = 0; ..."
        if not self._is_constant(counter.value):
            return f"a loop must start from a constant: {_COUNT_INSTEAD}"
        test = range(stops[0] + 1, stops[1])
        while test and self._partner.get(test.start) == test[-1]:
            test = test[1:-1]
        (left, comparison), bound = self._texts[test.start : test.start + 2], test[2:]
        is_compound = not {"&&", "||", "^^", ",", "?"}.isdisjoint(self._outermost(bound))
        if left != counter.name or comparison not in _COMPARISONS or is_compound:
            return f"a loop's test must be like {counter.name} < 8: test the rest in its body"
        if not self._is_constant(bound):
            return f"a loop's bound must be constant: {_COUNT_INSTEAD}"
        if not self._is_step(counter.name, range(stops[1] + 1, close)):
            return f"a loop's step must be like {counter.name}++, or += a constant"
        body = range(close, statement_end(self._unit, keyword))
        if any(i in body and self._facts.may_change(i) for i in self._scopes.uses_of(counter)):
            return f"a loop's body may not change {counter.name}: change a copy of it"
        return ""

    def may_index(self, bracket: int, *, is_vertex: bool) -> bool:
        if self._is_constant(range(bracket + 1, self._partner[bracket]), counters_too=True):
            return True
        indexed = self._scopes.binding(bracket - 1)
        of = indexed.declaration if indexed else None
        return bool(is_vertex and of and "uniform" in of.qualifiers and "sampler" not in of.type)

    def _counter(self, head: range) -> Variable | None:
        for index in head:
            binding = self._scopes.binding(index)
            if binding and binding.variable.name_index == index:
                of = binding.declaration
                is_plain = of.type in ("int", "float") and "const" not in of.qualifiers
                return binding.variable if is_plain and len(of.variables) == 1 else None
        return None

    def _is_step(self, counter: str, span: range) -> bool:
        texts = self._texts[span.start : span.stop]
        if sorted(texts) in (sorted([counter, "++"]), sorted([counter, "--"])):
            return True
        is_sum = texts[:2] in ([counter, "+="], [counter, "-="])
        return is_sum and "," not in self._outermost(span) and self._is_constant(span[2:])

    def _outermost(self, span: range) -> list[str]:
        enclosing = self._unit.enclosing
        return [self._texts[i] for i in span if enclosing[i] == enclosing[span.start]]

    def _is_constant(self, span: range, *, counters_too: bool = False) -> bool:
        for index in span:
            name = self._texts[index]
            if self._unit.tokens[index].kind != NAME or self._texts[index - 1] == ".":
                continue
            if self._texts[index + 1] == "(":
                if name in self._functions or name.startswith(_NEVER_CONSTANT):
                    return False
            elif binding := self._scopes.binding(index):
                start = binding.declaration.span.start
                is_counter = "for" in self._texts[max(start - 3, 0) : start]
                is_const = "const" in binding.declaration.qualifiers and not binding.is_parameter
                if not (is_const or (counters_too and is_counter)):
                    return False
            elif name not in ("true", "false") and not name.startswith("gl_Max"):
                return False
        return True
