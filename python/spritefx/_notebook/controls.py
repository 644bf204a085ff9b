"""Which controls a widget has, described for tuner.js, and their values on the way there and back.

A value travels as a word or as a flat list of numbers.
"""

import math
import reprlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .._params.colors import as_colors, parse_css
from .._params.names import DEFINE, PLACEMENT, UNIFORM, Names
from .._params.parameter import Parameter, as_single
from .._params.spans import Span, span_for, step_for
from .tuning import Tuning

FRAME = "#frame"
"""The control that steps through a batch. No parameter can have its name."""

_NIGHT, _WHITE = "#0a1028", "white"
_OF_EVERY_SPRITE = ("tint", "opacity", "background", "position")


def as_ranges(ranges: object, names: Names, prefix: str = "") -> dict[str, Span]:
    """Checked, and by dotted name."""
    if ranges is None:
        return {}
    if not isinstance(ranges, Mapping):
        raise TypeError(f"ranges must be a dict of (low, high) by name, not {reprlib.repr(ranges)}")
    spans: dict[str, Span] = {}
    for name, ends in ranges.items():
        if isinstance(ends, Mapping):
            spans |= as_ranges(ends, names, f"{prefix}{name}.")
            continue
        parameter = names.lookup(f"{prefix}{name}")
        if parameter.kind not in ("number", "integer"):
            raise ValueError(f"ranges has {parameter.name}, which is no number and has no slider")
        pair = Parameter(f"the range of {parameter.name}", "", shape=(2,), range=parameter.range)
        low, high = as_single(pair, ends).tolist()
        if not (low < high and math.isfinite(high - low)):
            raise ValueError(f"{pair.name} must be (low, high), not {reprlib.repr(ends)}")
        spans[parameter.name] = low, high
    return spans


class Panel:
    """The controls for an effect as it was loaded. Their ends stay put while they are dragged."""

    def __init__(self, tuning: Tuning, ranges: Mapping[str, Span], outer: Names) -> None:
        """`outer` are the names that the effect had before `interact`."""
        self.parameters = {
            each.name: each
            for each in _in_order(list(_tunable(tuning, ranges)))
            if outer.takes(each.name)
        }
        self.controls = [
            _control(each, self._shown(each, tuning), ranges.get(name))
            for name, each in self.parameters.items()
        ]
        if (count := tuning.signature.defaults.count) > 1:
            frame = Parameter(FRAME, "Of the batch", 0, "integer", range=(0, count - 1))
            self.controls.insert(0, _control(frame, [0], None) | {"label": "frame"})

    def values(self, tuning: Tuning) -> dict[str, Any]:
        """For each control that has anything to do, what it shows and whether that is set."""
        idle = tuning.unread | (set() if tuning.reads_time else {"time"})
        values = {
            name: {"shown": self._shown(each, tuning), "isSet": tuning.value_of(name) is not None}
            for name, each in self.parameters.items()
            if name not in idle
        }
        return values | {FRAME: {"shown": [tuning.frame_number], "isSet": True}}

    def argument(self, name: str, sent: Any) -> Any:
        """From what a control has sent."""
        parameter = self.parameters[name]
        if sent is None or isinstance(sent, str):
            return sent
        if parameter.kind in ("color", "background"):
            rgba = bytes(np.rint(np.clip(sent, 0, 255)).astype(np.uint8))
            return "#" + rgba.removesuffix(b"\xff").hex()
        numbers = np.asarray(sent, float).reshape(parameter.shape)
        if parameter.kind != "number":
            numbers = np.rint(numbers).astype(bool if parameter.kind == "flag" else np.int64)
        value = numbers.tolist()
        return tuple(value) if len(parameter.shape) == 1 else value

    def _shown(self, parameter: Parameter, tuning: Tuning) -> Any:
        """One that is not set shows what it comes to, or where it would start."""
        value = followed_value(parameter, tuning)
        if value is None:
            value = tuning.uniforms.get(parameter.name.replace(UNIFORM, ""))
        if parameter.kind == "choice":
            return value
        if parameter.kind in ("color", "background"):
            unset = _WHITE if parameter.kind == "color" else _NIGHT
            return as_colors(parameter.name, unset if value is None else value).tolist()
        if value is None:
            is_scalar = not parameter.shape and parameter.name != "time"
            value = sum(span_for(parameter, None)) / 2 if is_scalar else 0
        if isinstance(value, str):
            value = as_colors(parameter.name, value)[: parameter.shape[-1]] / 255
        return np.broadcast_to(np.asarray(value, float), parameter.shape).ravel().tolist()


def followed_value(parameter: Parameter, tuning: Tuning) -> Any:
    """Its own, or else that of the one which it follows."""
    value = tuning.value_of(parameter.name)
    if value is None and parameter.follows:
        return followed_value(tuning.parameters[parameter.follows], tuning)
    return value


def _tunable(tuning: Tuning, ranges: Mapping[str, Span]) -> Iterator[Parameter]:
    """With any unlisted uniform that was given a value or a range."""
    unlisted = [name for name in (*tuning.given, *ranges) if name not in tuning.parameters]
    named = map(tuning.signature.names.lookup, tuning.signature.surviving(dict.fromkeys(unlisted)))
    for each in (*tuning.parameters.values(), *named):
        if each.kind == "image" or each.name in tuning.batched:
            continue
        value = tuning.value_of(each.name)
        if each.kind == "background" and not (value is None or _is_color(value)):
            continue
        if _last_word(each) != "position" or each.kind != "integer" or value is not None:
            yield each  # a position means nothing until there is a larger background


def _is_color(value: Any) -> bool:
    if isinstance(value, str):
        return parse_css(value) is not None
    return isinstance(value, tuple | list | np.ndarray) and np.ndim(value) == 1


def _last_word(parameter: Parameter) -> str:
    return parameter.name.rpartition(".")[2]


def _group_of(parameter: Parameter) -> str:
    """The sprite or the pass that it belongs to."""
    own = parameter.name.replace(UNIFORM, "").replace(DEFINE, "")
    return own.partition(".")[0] if "." in own else ""


def _in_order(parameters: list[Parameter]) -> list[Parameter]:
    """Group by group, with what is the shader's own first, and what every sprite has last."""
    groups = {name: n for n, name in enumerate(dict.fromkeys(["", *map(_group_of, parameters)]))}

    def key(parameter: Parameter) -> tuple[int, int]:
        group, word = _group_of(parameter), _last_word(parameter)
        rank = 3 if word in _OF_EVERY_SPRITE else 2 if group and word in PLACEMENT else 0
        rank = 0 if UNIFORM in parameter.name else 1 if DEFINE in parameter.name else rank
        return len(groups) if rank == 3 and not group else groups[group], rank

    return sorted(parameters, key=key)


def _control(parameter: Parameter, shown: Any, asked: Span | None) -> dict[str, Any]:
    is_rgba = parameter.kind in ("color", "background")
    control = {
        "name": parameter.name,
        "label": parameter.name,
        "help": parameter.help,
        "group": _group_of(parameter),
        "kind": "color" if is_rgba or (parameter.is_color and not asked) else parameter.kind,
        "isOptional": parameter.default is None and parameter.name != "time",
    }
    if parameter.kind == "choice":
        return control | {"choices": list(parameter.choices)}
    if is_rgba:
        parameter = replace(parameter, kind="integer", shape=(4,), range=(0, 255), span=None)
    span = asked or span_for(parameter, shown)
    return control | {
        "shape": _elements_of(parameter),
        "span": list(span),
        "step": step_for(parameter, span),
        "limits": list(parameter.range),
        "white": 255 if is_rgba else 1,
    }


def _elements_of(parameter: Parameter) -> list[int]:
    """How many there are, and how many numbers each has. A matrix's elements are its rows."""
    shape = parameter.shape
    is_array = "[" in parameter.help.partition(":")[0]  # the shape cannot tell float[3] from vec3
    width = 1 if not shape or (len(shape) == 1 and (is_array or shape[0] > 4)) else shape[-1]
    return [math.prod(shape) // width, width]
