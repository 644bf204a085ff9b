"""A pass's properties: their defaults, their targets and their hints for an editor."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import numpy as np

from ..._glsl.errors import Fault
from ..._glsl.types import NUMERIC
from ..._glsl.uniforms import Uniform
from ..._image.stack import Sampling, Stack
from ..passes import Hints, Picture, Property
from .effect_file import EffectFile, Node

_SWIZZLES = ("xyzw", "rgba")
_FLAT_COLORS = {
    "white": (255, 255, 255, 255),
    "black": (0, 0, 0, 255),
    "grey": (119, 119, 119, 255),
    "normal": (127, 127, 255, 255),
    "empty": (0, 0, 0, 0),
}
_LARGEST = float(np.finfo(np.float32).max)


@cache
def engines_texture(name: str) -> Stack:
    """One of those that an effect can name. Any other name is the grey checker."""
    if name in _FLAT_COLORS:
        pixels = np.full((2, 2, 4), _FLAT_COLORS[name], np.uint8)
    else:
        squares = np.array([[85, 221], [221, 85]], np.uint8)
        pixels = np.kron(squares[..., None], np.ones((8, 8, 3), np.uint8))
    return Stack.of(pixels, lent=False, sampling=Sampling(wrap=("repeat", "repeat")))


def read_properties(
    described: Node, uniforms: Mapping[str, Uniform], *, is_version_2: bool
) -> dict[str, Property]:
    """One that names no uniform is left out, as older editors left it."""
    found = {}
    for name, node in described.get("properties").items():
        uniform, components = _target(name, node, is_version_2=is_version_2)
        if uniform not in uniforms:
            continue
        is_sampler = uniforms[uniform].type not in NUMERIC
        value: tuple[float, ...] | Picture | None = as_numbers(node.get("value").value)
        if is_sampler:  # Creator 2 never binds the texture that an effect names
            named = node.get("value").value
            is_named = isinstance(named, str) and not is_version_2
            value = engines_texture(named if named in _FLAT_COLORS else "") if is_named else None
        squares = node.get("linear").value is True and not is_version_2 and not is_sampler
        if squares and isinstance(value, tuple):  # only a value that is set is squared
            value = (*(math.sqrt(max(each, 0)) for each in value[:3]), *value[3:])
        found[name] = Property(uniform, value, components, _hints(node), squares)
    return found


def property_faults(
    effect: EffectFile, described: Node, uniforms: Mapping[str, Uniform], *, is_version_2: bool
) -> Iterator[Fault]:
    """What today's editor refuses."""
    for name, node in described.get("properties").items():
        if name != "__metadata__" and (message := _fault(name, node, uniforms, is_version_2)):
            yield effect.fault(node, message)


def as_numbers(value: Any) -> tuple[float, ...] | None:
    """From a number or a list of them. None for anything else."""
    numbers = value if isinstance(value, list) else [value]
    is_sane = all(isinstance(each, int | float) and abs(each) <= _LARGEST for each in numbers)
    return tuple(map(float, numbers)) if numbers and is_sane else None


def _fault(name: str, node: Node, uniforms: Mapping[str, Uniform], is_version_2: bool) -> str:
    if not isinstance(node.value, Mapping):
        return f"property {name} must be a mapping, as in {name}: {{ value: 1 }} (EFX1003)"
    if joined := next((key for key, _ in node.items() if ":" in key), None):
        return f"{joined} needs a space after its colon (EFX1004)"
    if "type" in node.value:
        return "type belongs under editor, as in editor: { type: color } (EFX3300)"
    uniform, components = _target(name, node, is_version_2=is_version_2)
    if not uniform:
        return "a target's components must follow one another, as in u.yz (EFX3304)"
    if uniform not in uniforms:
        return f"no uniform is called {uniform}: declare one, or remove the property (EFX3302)"
    declared, value = uniforms[uniform], node.get("value").value
    if declared.type not in NUMERIC or value is None:
        return ""
    wanted = len(components) if components else math.prod(NUMERIC[declared.type].shape)
    if len(as_numbers(value) or ()) != wanted:
        return f"{name} needs a value of {wanted} number{'s' * (wanted > 1)} (EFX3302)"
    return ""


def _target(name: str, node: Node, *, is_version_2: bool) -> tuple[str, range | None]:
    """The uniform, which is empty if the target is malformed, and any components of it."""
    target = node.get("target").value
    if is_version_2 or not isinstance(target, str):
        return name, None
    uniform, _, letters = target.partition(".")
    if not letters:
        return uniform, None
    start = max(swizzle.find(letters) for swizzle in _SWIZZLES)
    return (uniform, range(start, start + len(letters))) if start >= 0 else ("", None)


def _hints(node: Node) -> Hints:
    def hint(key: str) -> Any:
        holders = (node.get("editor"), node.get("inspector"), node)
        return next((found for each in holders if (found := each.get(key).value) is not None), None)

    def number(key: str) -> tuple[float, ...]:
        return (as_numbers(hint(key)) or ())[:1]

    ranged = as_numbers(hint("range")) or ()
    ends = ranged[:2] or (*(number("min") or (0.0,)), *number("max"))
    step = ranged[2:3] or number("step")
    texts = (hint("tooltip"), hint("displayName"))
    return Hints(
        tooltip=next((str(text) for text in texts if isinstance(text, str)), ""),
        span=(ends[0], ends[1]) if len(ends) == 2 and ends[0] < ends[1] else None,
        step=step[0] if step and step[0] > 0 else None,
        is_color=hint("type") in ("color", "color4", "color3"),
    )
