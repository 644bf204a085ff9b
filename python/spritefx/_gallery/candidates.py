"""Values that are worth trying for a parameter, the likeliest first."""

import re
from enum import StrEnum
from typing import Any

import numpy as np

from .._image.pixels import Size
from .._params.naming import Role, role_of
from .._params.parameter import Parameter
from .._params.spans import span_for

_OF_NOISE = re.compile(r"(?i)noise|mask|dis[pst]|depth|height|normal|flow|bump|ramp|alpha")
_COLORS = [(1.0, 0.6, 0.1, 1.0), (0.2, 0.7, 1.0, 1.0), (0.7, 1.0, 0.3, 1.0)]
_SHARES = (0.5, 0.25, 0.75, 1, 0.1)
_LONGEST_LOOP = 16
_MAGNITUDES = (0.5, 0.02, 4, 0.15, 1, 24, 100)


class Sample(StrEnum):
    """An image for a sampler."""

    SPRITE = "the sprite"
    NOISE = "sample noise"


def images_for(samplers: list[str], *, has_sprite: bool, is_creator: bool) -> dict[str, list[Any]]:
    """For those with no image. Unless another reads the sprite, the first that could is for that.

    In the classic engines it has the sprite already.
    """
    own = next((name for name in samplers if not (has_sprite or _OF_NOISE.search(name))), None)
    return {
        name: [Sample.NOISE] * (name != own) + [Sample.SPRITE] * is_creator for name in samplers
    }


def is_unset(parameter: Parameter) -> bool:
    """Whether it is as GL leaves a uniform that the game is meant to set."""
    if parameter.default is None:
        return parameter.kind == "image"
    return parameter.kind in ("number", "integer") and not np.any(parameter.default)


def candidates(parameter: Parameter, size: Size, turn: int, *, is_wary: bool) -> list[Any]:
    """Each `turn` starts from another colour. `is_wary` if a number might set a loop's length."""
    if parameter.kind == "choice":
        return [each for each in parameter.choices if each != parameter.default]
    if parameter.kind == "flag":
        return [np.logical_not(np.broadcast_to(parameter.default or 0, parameter.shape)).tolist()]
    values = [_shaped(each, parameter) for each in _likely(parameter, size, turn)]
    if is_wary and not parameter.shape and role_of(parameter.name) is not Role.EXTENT:
        values = values[:1] + [each for each in values if abs(each) <= _LONGEST_LOOP]
    others = (each for each in values if not np.array_equal(each, parameter.default))
    return list({repr(each): each for each in others}.values())


def _likely(parameter: Parameter, size: Size, turn: int) -> list[Any]:
    role, shape = role_of(parameter.name), parameter.shape
    if parameter.is_color:
        colors = np.roll(_COLORS, -turn, axis=0)[:, : shape[-1]]
        return [np.resize(colors, shape)]
    if len(shape) > 1 and parameter.help.startswith("uniform mat"):
        identity = np.eye(shape[-2], shape[-1])
        mixing = 0.6 * identity + 0.4 * np.roll(identity, 1, axis=0)
        return [identity, mixing, 1 / identity.size]  # the last is a kernel that blurs
    low, high = span_for(parameter, None)
    within = [low + (high - low) * share for share in _SHARES]
    if not parameter.span_is_guess and role is not Role.ANGLE:
        return within
    sizes = np.array([*size, 1, 1][: shape[-1]] if shape[-1:] in ((2,), (3,), (4,)) else size[0])
    by_role: dict[Role | None, list[Any]] = {
        Role.EXTENT: [sizes, 1 / sizes] if high > 1 else [1 / sizes, sizes],
        Role.TEXEL: [1 / sizes],
        Role.PLACE: [sizes / 2, 0.5] if high > 1 else [0.5, sizes / 2],
        Role.ANGLE: [high / 8, 45, 0.8],
        Role.FACTOR: [1, 1.5],
        Role.SPEED: [1],
        Role.TIME: [1],
        Role.COUNT: [8],
        Role.DIRECTION: [0.7],
        Role.LENGTH: [0.3 * high],
    }
    whole = [1, 4, 16] if parameter.kind == "integer" else []
    scaled = [np.multiply(parameter.default, by) for by in (4, 0.25) if np.any(parameter.default)]
    return [*scaled, *by_role.get(role, whole), *within[:1], *_MAGNITUDES, sizes]


def _shaped(value: Any, parameter: Parameter) -> Any:
    """As a user would write it."""
    numbers = np.broadcast_to(value, parameter.shape)
    if parameter.kind == "integer":
        return np.ceil(numbers).astype(int).clip(*parameter.range).tolist()
    return np.vectorize(lambda number: float(f"{number:.3g}"))(numbers).tolist()
