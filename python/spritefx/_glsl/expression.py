"""Working out constant expressions: those of #if, of array lengths and of loop bounds."""

import math
import operator
from collections.abc import Callable, Sequence

from .tokens import NAME, NUMBER, Token

Number = int | float

_DEEPEST = 100


class NotConstantError(Exception):
    """The message says why."""


def _divide(a: Number, b: Number) -> Number:
    return math.trunc(a / b) if isinstance(a, int) and isinstance(b, int) else a / b


def _shift(function: Callable[[int, int], int]) -> Callable[[int, int], int]:
    return lambda value, bits: function(value, bits & 31)


_TIERS: list[dict[str, Callable[..., Number]]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": _shift(operator.lshift), ">>": _shift(operator.rshift)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide, "%": lambda a, b: a - b * _divide(a, b)},
]
_BINARY = {text: (tier, work) for tier, each in enumerate(_TIERS) for text, work in each.items()}
_UNARY: dict[str, Callable[..., Number]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
    "int": math.trunc,
    "float": float,
}


def evaluate(tokens: Sequence[Token], value_of: Callable[[Token], Number]) -> Number:
    """`value_of` gives a name's value, or raises NotConstantError. Integers have 32 bits."""
    reader = _Reader(tokens, value_of)
    value = reader.binary(0, live=True, depth=0)
    if reader.upcoming:
        raise NotConstantError(f"'{reader.upcoming}' is not expected here")
    return value


class _Reader:
    """What is not `live` lies behind a && or || that is already decided, and is only read."""

    def __init__(self, tokens: Sequence[Token], value_of: Callable[[Token], Number]) -> None:
        self._tokens = list(reversed(tokens))
        self._value_of = value_of

    @property
    def upcoming(self) -> str:
        return self._tokens[-1].text if self._tokens else ""

    def binary(self, lowest_tier: int, *, live: bool, depth: int) -> Number:
        left = self._operand(live, depth)
        while self.upcoming in _BINARY and _BINARY[self.upcoming][0] >= lowest_tier:
            text = self._tokens.pop().text
            tier, work = _BINARY[text]
            decided = text == ("||" if left else "&&")
            right = self.binary(tier + 1, live=live and not decided, depth=depth + 1)
            left = _apply(work, left, right) if live else 0
        return left

    def _operand(self, live: bool, depth: int) -> Number:
        if not self._tokens or depth > _DEEPEST:
            raise NotConstantError(
                "it is nested too deeply" if self._tokens else "it ends too soon"
            )
        token = self._tokens.pop()
        if token.text in _UNARY and (token.kind != NAME or self.upcoming == "("):
            return _apply(_UNARY[token.text], self._operand(live, depth + 1))
        if token.text == "(":
            value = self.binary(0, live=live, depth=depth + 1)
            if self.upcoming != ")":
                raise NotConstantError("a ')' is missing")
            self._tokens.pop()
            return value
        if token.kind == NUMBER:
            return _apply(_literal, token.text)
        if token.kind != NAME:
            raise NotConstantError(f"'{token.text}' is not expected here")
        return self._value_of(token) if live else 0


def _apply(work: Callable[..., Number], *operands: object) -> Number:
    try:
        value = work(*operands)
    except (ArithmeticError, TypeError, ValueError) as error:
        by_zero = isinstance(error, ZeroDivisionError)
        raise NotConstantError("it divides by 0" if by_zero else "a number is malformed") from None
    return value if isinstance(value, float) else (value + 2**31) % 2**32 - 2**31


def _literal(text: str) -> Number:
    digits = text.lower().removesuffix("u")
    if digits.startswith("0x"):
        return int(digits, 16)
    if digits.isdecimal():
        return int(digits, 8 if digits.startswith("0") else 10)
    return float(digits.removesuffix("f"))
