"""Choosing the ends of a slider."""

import math
from typing import Any

import numpy as np

from .parameter import Parameter

Span = tuple[float, float]

_WIDEST_RANGE = 1e8  # that can stand in for a span


def span_for(parameter: Parameter, value: Any) -> Span:
    """Its own span, if the value sits well in it. `value` is a number, several, or None."""
    numbers = np.ravel(0.0 if value is None else value)
    least, most = float(numbers.min()), float(numbers.max())
    largest = max(-least, most)
    low, high = parameter.span or parameter.range
    is_guess = parameter.span_is_guess
    if not low < high or (not parameter.span and high - low > _WIDEST_RANGE):
        low, high, is_guess = 0, 1, True
    if is_guess and largest and not high / 10 <= largest <= high * 0.9:
        high = _room_above(largest)
        high = max(high, 4) if parameter.kind == "integer" else high
        low = -high if low < 0 else 0
    if value is not None and least < low:
        low = min(-_room_above(-least), -high if is_guess else 0) if least < 0 else 0
    if value is not None and most > high:
        high = _room_above(most) if most > 0 else 0
    return max(low, parameter.range[0]), min(high, parameter.range[1])


def step_for(parameter: Parameter, span: Span) -> float:
    if parameter.kind != "number":
        return 1
    width = span[1] - span[0]
    if parameter.step and parameter.step <= width / 2:
        return parameter.step
    return float(10 ** math.floor(math.log10(width / 200)))


def _room_above(number: float) -> float:
    """A round number that leaves it well inside the slider. A fraction tends to stay one."""
    if 0.1 <= number <= 1:
        return 1 if number < 1 else 2
    number = min(max(number, 1e-30), 1e300)
    power = 10.0 ** math.floor(math.log10(2 * number))
    return float(f"{next(n * power for n in (1, 2, 5, 10) if n * power >= 2 * number):.1g}")
