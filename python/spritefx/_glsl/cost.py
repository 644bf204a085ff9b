"""How long one pixel may take, judged from the text.

The renderer cannot interrupt Mesa, so it hands over as many pixels at a time as this allows. Loops
that are not sure to end within the limit get a guard.
"""

import math
from bisect import bisect_left
from typing import NamedTuple

from .._base.limits import MAX_LOOP_TURNS, MAX_SHADER_TOKENS
from .errors import error_at
from .facts import Facts
from .outline import Function
from .scopes import statement_end
from .tokens import NAME
from .types import NUMERIC
from .unit import Unit

# Nanoseconds for a pixel on one core of llvmpipe, on the slow side.
_TEXTURE_READ, _BUILT_IN_CALL, _OTHER_TOKEN = 8.0, 1.0, 0.05

# A counter of 16 bits, as on a phone, stops growing or wraps beyond about this many steps from 0.
_FURTHEST_STEP = {"float": 512, "int": 30_000}
_LOOSER_THAN_LESS = frozenset({"<", ">", "<=", ">=", "==", "!=", "&", "^", "|", "&&", "||"})
_DEEPEST = 60


class Cost(NamedTuple):
    pixel_ns: float
    """With a guard, this counts each loop once."""
    turn_ns: float
    """What a turn of a loop may add to that. It is 0 unless the loops need a guard."""


class _Tally(NamedTuple):
    ns: float = 0
    turns: float = 0
    """Of all loops together. Both of these are infinite if a loop has no known bound."""
    once_ns: float = 0
    """With each loop counted once."""
    longest_turn_ns: float = 0
    tokens: int = 0
    """With every call inlined, as Mesa does."""

    def plus(self, other: "_Tally") -> "_Tally":
        return _Tally(
            self.ns + other.ns,
            self.turns + other.turns,
            self.once_ns + other.once_ns,
            max(self.longest_turn_ns, other.longest_turn_ns),
            self.tokens + other.tokens,
        )

    def repeated(self, turns: float) -> "_Tally":
        return self._replace(
            ns=self.ns * turns, turns=(self.turns + 1) * turns, longest_turn_ns=self.once_ns
        )


def estimate(unit: Unit) -> Cost:
    """Raises a ShaderError for a shader that is too large to compile."""
    total = _Estimator(unit).of_main()
    if total.turns <= MAX_LOOP_TURNS:
        return Cost(total.ns, 0)
    return Cost(total.once_ns, total.longest_turn_ns)


class _Estimator:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._facts = Facts(unit)
        self._texts = [token.text for token in unit.tokens] + ["", ""]
        self._partner = unit.outline.partner
        self._overloads: dict[str, list[Function]] = {}
        for function in unit.outline.functions:
            self._overloads.setdefault(function.name, []).append(function)
        self._known: dict[int, _Tally] = {}

    def of_main(self) -> _Tally:
        for function in self._unit.outline.functions:  # callees mostly come first, so this is flat
            self._of_function(function, depth=0)
        total = self._of_call("main", depth=0)
        for declaration in self._unit.outline.globals:
            total = total.plus(self._of_span(declaration.span, depth=0))
        if total.tokens > 2 * MAX_SHADER_TOKENS:
            message = f"its calls, written out, come to over {2 * MAX_SHADER_TOKENS:,} tokens"
            place = self._unit.tokens[self._unit.uses.get("main", [0])[0]]
            raise error_at(place, f"this is too large to compile: {message}")
        return total

    def _of_call(self, name: str, depth: int) -> _Tally:
        """The dearest of its overloads, in every respect."""
        overloads = self._overloads.get(name, ())
        tallies = [self._of_function(function, depth + 1) for function in overloads]
        return _Tally(*map(max, zip(_Tally(), *tallies, strict=True)))

    def _of_function(self, function: Function, depth: int) -> _Tally:
        key = function.body.start
        if key not in self._known:
            self._known[key] = _Tally()  # GLSL has no recursion: such a call is to an overload
            self._known[key] = self._of_span(function.body, depth)
        return self._known[key]

    def _of_span(self, span: range, depth: int) -> _Tally:
        self._check_depth(span.start, depth)
        total, own_ns, own_tokens = _Tally(), 0.0, 0
        index = span.start
        while index < span.stop:
            text, end = self._texts[index], index + 1
            is_call = self._texts[end] == "(" and self._unit.tokens[index].kind == NAME
            if text == "do" or (is_call and text in ("for", "while")):
                end = min(statement_end(self._unit, index), span.stop)
                total = total.plus(self._of_loop(range(index, end), depth + 1))
            elif is_call and text in self._overloads:
                total = total.plus(self._of_call(text, depth))
            elif is_call and text not in NUMERIC:
                own_ns += _TEXTURE_READ if text.startswith("tex") else _BUILT_IN_CALL
            own_ns += _OTHER_TOKEN
            own_tokens += 1
            index = end
        return total.plus(_Tally(ns=own_ns, once_ns=own_ns, tokens=own_tokens))

    def _of_loop(self, loop: range, depth: int) -> _Tally:
        keyword, inside = self._texts[loop.start], range(loop.start + 1, loop.stop)
        turns = self._turns_of_for(loop) if keyword == "for" else math.inf
        if keyword == "do" and self._texts[loop.stop - 5 : loop.stop - 2] == [
            "while",
            "(",
            "false",
        ]:
            turns, inside = 1, range(inside.start, loop.stop - 5)  # how a macro makes a statement
        return (
            _Tally(ns=_OTHER_TOKEN, once_ns=_OTHER_TOKEN)
            .plus(self._of_span(inside, depth))
            .repeated(turns)
        )

    def _turns_of_for(self, loop: range) -> float:
        """The most for "for (int i = A; i < B; i += C)" and the like. Infinite for any other."""
        texts, first, close = self._texts, loop.start + 2, self._partner[loop.start + 1]
        first += texts[first] in ("lowp", "mediump", "highp")
        semicolons = [index for index in range(first, close) if texts[index] == ";"]
        if len(semicolons) != 2 or texts[first] not in _FURTHEST_STEP or texts[first + 2] != "=":
            return math.inf
        counter, (test, advance) = texts[first + 1], (index + 1 for index in semicolons)
        direction = {"<": 1, "<=": 1, ">": -1, ">=": -1}.get(texts[test + 1], 0)
        bound = range(test + 2, advance - 1)
        start = self._facts.constant(range(first + 3, test - 1))
        stop = self._facts.constant(bound)
        step = self._step(counter, range(advance, close))
        is_plain = texts[test] == counter and all(texts[i] not in _LOOSER_THAN_LESS for i in bound)
        if start is None or stop is None or not is_plain or step * direction <= 0:
            return math.inf
        if not max(abs(start), abs(stop)) / abs(step) <= _FURTHEST_STEP[texts[first]]:
            return math.inf
        uses = self._unit.uses[counter]
        in_body = uses[bisect_left(uses, close) : bisect_left(uses, loop.stop)]
        if any(map(self._facts.may_change, in_body)):
            return math.inf
        return max((stop - start) / step, 0) + 2  # Mesa counts the last test as a turn

    def _step(self, counter: str, span: range) -> float:
        """0 if it is not constant."""
        words = self._texts[span.start : span.stop]
        for symbol, sign in (("+", 1), ("-", -1)):
            if words in ([counter, 2 * symbol], [2 * symbol, counter]):
                return sign
            if words[:2] == [counter, f"{symbol}="]:
                return sign * (self._facts.constant(span[2:]) or 0)
        return 0

    def _check_depth(self, index: int, depth: int) -> None:
        if depth > _DEEPEST:
            place = self._unit.tokens[min(index, len(self._unit.tokens) - 1)]
            raise error_at(place, f"loops and calls are nested over {_DEEPEST} deep here")
