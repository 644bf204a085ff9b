"""Describing an effect's parameters, and checking the numbers given for them."""

import math
import reprlib
import sys
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .._base.limits import MAX_BATCH_BYTES

Kind = Literal["number", "integer", "flag", "choice", "color", "image", "background"]
Numbers = float | NDArray[np.float64]
Shape = tuple[int, ...]

FINITE = (-sys.float_info.max, sys.float_info.max)

_FAR = 1e9  # a limit from here on only keeps arithmetic sound, and is not worth a reader's time


@dataclass(frozen=True)
class Parameter:
    """One setting of an effect. Validation, sliders and the command line are all built from it.

    Attributes
    ----------
    name, help : str
    default
        None means that there is none, or that it is derived from other parameters.
    kind : {"number", "integer", "flag", "choice", "color", "image", "background"}
    shape : tuple of int
        The shape of one value. Any axes ahead of it make a batch.
    range : (low, high)
        The values allowed, ends included.
    span : (low, high) or None
        The part of `range` that a slider should cover, if not all of it.
    follows : str or None
        The parameter whose value it takes while it is None.
    at_most : str or None
        A parameter that it may not exceed. Their sliders push each other along.
    also : {"color", "number"} or None
        Another way to give a vector: as a CSS colour, or as one number for all of it.
    step : float or None
        Of a slider.
    is_color : bool
        Whether a vector is a colour, from 0 to 1, and so wants a picker.
    choices : tuple of str
        The words that a "choice" may be.
    span_is_guess : bool
        Whether `span` should give way to one that suits the value.
    """

    name: str
    help: str
    default: Any = field(default=None, compare=False)
    kind: Kind = "number"
    shape: Shape = ()
    range: tuple[float, float] = FINITE
    span: tuple[float, float] | None = None
    follows: str | None = None
    also: Literal["color", "number"] | None = None
    step: float | None = None
    is_color: bool = False
    choices: tuple[str, ...] = ()
    at_most: str | None = None
    span_is_guess: bool = False

    def describe(self) -> str:
        """What a value must be, as words that can follow "must be"."""
        if self.kind == "choice":
            return f"one of {', '.join(self.choices)}"
        if self.kind == "color":
            return "a CSS colour, or 3 or 4 numbers from 0 to 255"
        count = "x".join(map(str, self.shape))
        if self.kind == "flag":
            return f"{count} values, each True or False" if count else "True or False"
        noun = "whole number" if self.kind == "integer" else "finite number"
        what = f"{count} {noun}s" if count else f"a {noun}"
        low, high = self.range
        if high >= _FAR:
            return what if low <= -_FAR else f"{what} of at least {_spelt(low)}"
        return f"{what} from {_spelt(low)} to {_spelt(high)}"

    def refusal(self, got: str) -> str:
        """The message for a bad value."""
        return f"{self.name} must be {self.describe()}, not {got}"


def as_numbers(parameter: Parameter, value: object) -> Numbers:
    """A checked copy of `value`: a float if it is one number, otherwise a float64 array."""
    low, high = parameter.range
    plain = parameter.kind == "number" and not parameter.shape
    if plain and isinstance(value, float | int) and low <= value <= high:
        return float(value)

    array = _as_real_array(parameter, value)
    if array.shape[array.ndim - len(parameter.shape) :] != parameter.shape:
        raise ValueError(parameter.refusal(f"something of shape {array.shape}"))
    whole = parameter.kind in ("integer", "flag")
    suspects = array.ravel()
    if suspects.size > 16:  # for fewer, NumPy's overhead is more than the loop below
        allowed = (low <= suspects) & (suspects <= high)
        if whole:
            allowed &= suspects == np.rint(suspects)
        suspects = suspects[~allowed][:1]
    for number in suspects.tolist():
        if not low <= number <= high or (whole and number % 1):
            is_far = math.isfinite(number) and (number > high >= _FAR or number < low <= -_FAR)
            raise ValueError(parameter.refusal(f"{number:.12g}{', which is too large' * is_far}"))
    return array if array.ndim else float(array)


def _spelt(limit: float) -> str:
    return np.format_float_positional(limit, trim="-")


def _as_real_array(parameter: Parameter, value: object) -> NDArray[np.float64]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(parameter.refusal("sequences of unequal length")) from None
    if array.dtype.kind not in "biuf":
        error = ValueError if isinstance(value, int) else TypeError  # an int too big for NumPy
        raise error(parameter.refusal(reprlib.repr(value)))
    if array.size * 8 > MAX_BATCH_BYTES:
        raise ValueError(f"{parameter.name} has {array.size:,} numbers, which is too many to hold")
    return array.astype(np.float64)


def as_single(parameter: Parameter, value: object) -> Any:
    """Like `as_numbers`, where a batch makes no sense."""
    numbers = as_numbers(parameter, value)
    if np.shape(numbers) != parameter.shape:
        raise ValueError(parameter.refusal(f"something of shape {np.shape(numbers)}"))
    return numbers
