"""What can be told of a shader's variables without running it."""

from collections import Counter
from functools import cached_property

from .expression import NotConstantError, Number, evaluate
from .outline import Declaration, Variable
from .tokens import NAME, Token
from .unit import Unit

_UPDATES = frozenset({"++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="})
_BUILT_INS_THAT_WRITE = frozenset({"modf", "frexp", "uaddCarry", "usubBorrow"})


class Facts:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._texts = [token.text for token in unit.tokens] + ["", ""]
        self._partner = unit.outline.partner
        self._values: dict[str, Number] = {}
        for name, (declaration, variable) in self._unchanging().items():
            if variable.value and (value := self.constant(variable.value)) is not None:
                self._values[name] = float(value) if declaration.type == "float" else value

    def constant(self, span: range) -> Number | None:
        """The value of an expression of scalars, or None if it is not known to be constant."""
        try:
            return evaluate(self._unit.tokens[span.start : span.stop], self._value_of)
        except NotConstantError:
            return None

    def length(self, variable: Variable) -> int | None:
        """Of an array of one dimension; 0 for what is no array, and None if it is not known."""
        if not variable.lengths:
            return 0
        length = self.constant(variable.lengths[0]) if len(variable.lengths) == 1 else None
        return length if isinstance(length, int) and length > 0 else None

    def assigns(self, index: int) -> bool:
        """Whether the name at `index`, or a part of it, is given a value that needs no old one."""
        first, last = self._operand(index)
        is_argument = self._texts[first - 1] in ("(", ",") and self._texts[last + 1] in (")", ",")
        return self._texts[last + 1] == "=" or (
            is_argument and self._callee(first) in self._writers
        )

    def may_change(self, index: int) -> bool:
        first, last = self._operand(index)
        updated = self._texts[last + 1] in _UPDATES or self._texts[first - 1] in ("++", "--")
        return updated or self.assigns(index)

    def ever_changes(self, variable: Variable) -> bool:
        """It goes by the name, so a namesake in another scope counts too."""
        uses = self._unit.uses.get(variable.name, ())
        return any(index != variable.name_index and self.may_change(index) for index in uses)

    def _value_of(self, name: Token) -> Number:
        if name.text not in self._values:
            raise NotConstantError
        return self._values[name.text]

    def _unchanging(self) -> dict[str, tuple[Declaration, Variable]]:
        """In the order of the text, the scalars that keep their first value and share no name."""
        declarations = sorted(self._unit.outline.all_declarations(), key=lambda d: d.span.start)
        pairs = [(each, variable) for each in declarations for variable in each.variables]
        counts = Counter(variable.name for _, variable in pairs)
        return {
            variable.name: (declaration, variable)
            for declaration, variable in pairs
            if declaration.type in ("int", "float")
            and "uniform" not in declaration.qualifiers
            and counts[variable.name] == 1
            and variable.value
            and ("const" in declaration.qualifiers or not self.ever_changes(variable))
        }

    def _operand(self, index: int) -> tuple[int, int]:
        """The first and last token of a name with its members, indexes and parentheses."""
        texts, first, last = self._texts, index, index
        while True:
            if texts[last + 1] == ".":
                last = min(last + 2, len(texts) - 2)
            elif texts[last + 1] == "[":
                last = self._partner[last + 1]
            elif (texts[first - 1], texts[last + 1]) == ("(", ")") and not self._is_call(first - 1):
                first, last = first - 1, last + 1
            else:
                return first, last

    def _is_call(self, parenthesis: int) -> bool:
        before = self._unit.tokens[parenthesis - 1]
        return before.kind == NAME and before.text not in ("return", "else", "do")

    def _callee(self, argument: int) -> str:
        enclosing = self._unit.enclosing
        return self._texts[enclosing[argument] - 1] if argument in enclosing else ""

    @cached_property
    def _writers(self) -> frozenset[str]:
        """The functions that can change an argument."""
        return _BUILT_INS_THAT_WRITE | {
            function.name
            for function in self._unit.outline.functions
            if any(each.qualifiers & {"out", "inout"} for each in function.parameters)
        }
