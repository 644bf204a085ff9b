"""A user's uniforms as parameters: their types, and those that convention fills in."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._glsl.errors import ShaderError
from .._glsl.types import NUMERIC
from .._glsl.uniforms import Uniform, declared_uniforms
from .._glsl.unit import Unit
from .._image.pixels import Size
from .._params.parameter import Kind, Parameter
from .._render.painter import Painter

_LARGEST_FLOAT = float(np.finfo(np.float32).max)
_ELEMENTS: dict[str, tuple[Kind, tuple[float, float]]] = {
    "float": ("number", (-_LARGEST_FLOAT, _LARGEST_FLOAT)),
    "int": ("integer", (-(2**31), 2**31 - 1)),
    "uint": ("integer", (0, 2**32 - 1)),
    "bool": ("flag", (0, 1)),
}

_PREFIX = r"(?i)(?:u|i|cc|sys)?_?"
_TIME = re.compile(rf"{_PREFIX}(?:global_?|f)?time")
_RESOLUTION = re.compile(rf"{_PREFIX}resolution")
_SCREEN_SIZE = re.compile(rf"{_PREFIX}(?:screen|win|view(?:port)?)_?size")
_TEXTURE_SIZE = re.compile(rf"{_PREFIX}tex(?:ture)?_?size")


class Uniforms(NamedTuple):
    active: list[Parameter]
    """Those that a linked program reads, in the order of the text."""
    dropped: list[Parameter]
    """Declared, but of no effect."""


def describe_uniforms(painters: Sequence[Painter], switched: Sequence[Uniform]) -> Uniforms:
    """`switched` are those that other macros may bring."""
    units = [unit for each in painters for unit in (each.shader.fragment, each.shader.vertex)]
    declared = {uniform.name: uniform for uniform in switched}
    declared |= {uniform.name: uniform for unit in units for uniform in declared_uniforms(unit)}
    active = {}
    for painter in painters:
        for each in painter.uniforms:
            if not (parameter := _parameter(each.name, each.type, each.length, each.initial)):
                file = painter.shader.fragment.source.file
                raise ShaderError(f"{file}: the type of uniform {each.name} is not supported", file)
            active[each.name] = parameter
    dropped = (
        _parameter(name, glsl_type, 1 if length is None else length, None)
        for name, glsl_type, length in declared.values()
        if name not in active
    )
    in_order = [active[name] for name in {**declared, **active} if name in active]
    return Uniforms(in_order, list(filter(None, dropped)))


def is_time(uniform: Parameter) -> bool:
    return uniform.kind == "number" and not uniform.shape and bool(_TIME.fullmatch(uniform.name))


def is_screen_size(uniform: Parameter, fragments: Sequence[Unit]) -> bool:
    """A resolution is the screen's in a shader that counts pixels on it, and else the sprite's."""
    counts_pixels = any("gl_FragCoord" in unit.uses for unit in fragments)
    named = _SCREEN_SIZE.fullmatch(uniform.name) or (
        counts_pixels and _RESOLUTION.fullmatch(uniform.name)
    )
    return bool(named) and _could_hold_a_size(uniform)


def fixed_size_for(
    uniform: Parameter, units: Sequence[Unit], sprite: Size, texture: Size
) -> tuple[int, ...] | None:
    """The default of a uniform that is plainly for the sprite's size or its texture's."""
    if not _could_hold_a_size(uniform):
        return None
    if _RESOLUTION.fullmatch(uniform.name):
        return fitted(sprite, uniform)
    # Shaders that only multiply by a "texture size" mostly want one texel's size in UV.
    if _TEXTURE_SIZE.fullmatch(uniform.name) and any(_divides_by(u, uniform.name) for u in units):
        return fitted(texture, uniform)
    return None


def fitted(size: Size, uniform: Parameter) -> tuple[int, ...]:
    return (*size, 1)[: uniform.shape[0]]


def _could_hold_a_size(uniform: Parameter) -> bool:
    is_numbers = uniform.kind in ("number", "integer") and uniform.shape in ((2,), (3,))
    return is_numbers and "[" not in uniform.help and not np.any(uniform.default)


def _divides_by(unit: Unit, name: str) -> bool:
    for index in unit.uses.get(name, ()):
        before = (token.text for token in reversed(unit.tokens[max(index - 4, 0) : index]))
        if next((t for t in before if t != "(" and t not in NUMERIC), "") in ("/", "/="):
            return True
    return False


def _parameter(
    name: str, glsl_type: str, length: int, initial: NDArray[np.float64] | None
) -> Parameter | None:
    """None for a type that is not supported. With no `initial` value, the uniform is unused."""
    summary = f"uniform {glsl_type} {name}" + (f"[{length}]" if length else "")
    if glsl_type == "sampler2D":
        return Parameter(name, f"{summary}; the sprite's texture unless given", kind="image")
    if glsl_type not in NUMERIC:
        return None
    kind, limits = _ELEMENTS[NUMERIC[glsl_type].element]
    shape = (length,) * bool(length) + NUMERIC[glsl_type].shape
    default: Any = None
    if initial is not None:
        value = np.zeros(shape)
        value.flat[: initial.size] = initial
        default = tuple(value.tolist()) if value.ndim == 1 else value.tolist()
    also = "color" if glsl_type in ("vec3", "vec4") else None
    return Parameter(name, summary, default, kind, shape, limits, also=also)  # type: ignore[arg-type]
