"""A user's uniforms as parameters: their types, and those that convention fills in."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._image.pixels import Size
from .._params.parameter import Kind, Parameter, Shape
from .errors import ShaderError
from .source import Declaration, Source
from .stages import Stages

_TYPE = re.compile(
    r"(?P<scalar>float|int|uint|bool)|(?P<of>[iub]?)vec(?P<size>[234])"
    r"|mat(?P<columns>[234])(?:x(?P<rows>[234]))?"
)
_STRUCT = re.compile(r"\bstruct\s+(\w+)\s*\{([^{}]*)\}")
_MOST_LEAVES = 4096  # more than any GL has room for
_LARGEST_FLOAT = float(np.finfo(np.float32).max)
_ELEMENTS: dict[str, tuple[Kind, tuple[float, float]]] = {
    "f": ("number", (-_LARGEST_FLOAT, _LARGEST_FLOAT)),
    "i": ("integer", (-(2**31), 2**31 - 1)),
    "u": ("integer", (0, 2**32 - 1)),
    "b": ("flag", (0, 1)),
}

_PREFIX = r"(?:u|i|cc|sys)?_?"
_TIME = re.compile(rf"{_PREFIX}(?:global_?|f)?time", re.IGNORECASE)
_RESOLUTION = re.compile(
    rf"{_PREFIX}(?:resolution|(?:screen|win|view(?:port)?)_?size)", re.IGNORECASE
)
_TEXTURE_SIZE = re.compile(rf"{_PREFIX}tex(?:ture)?_?size", re.IGNORECASE)


class Uniforms(NamedTuple):
    active: list[Parameter]
    """The user's own, which the linked program reads."""
    dropped: list[Parameter]
    """Declared, but of no effect."""


def is_time(uniform: Parameter) -> bool:
    return uniform.kind == "number" and not uniform.shape and bool(_TIME.fullmatch(uniform.name))


def describe_uniforms(
    stages: Stages,
    linked: tuple[tuple[str, str, int, NDArray[np.float64]], ...],
    size: Size,
    texture_size: Size,
) -> Uniforms:
    declared = dict(_declared(stages))
    active = []
    for name, glsl_type, length, initial in linked:
        if name.startswith(("sfx_", "gl_")):
            continue
        # A compiler may cut off the unused tail of an array; the user still gives all of it.
        length = max(length, declared.get(name, ("", 0))[1]) if length else 0
        uniform = _parameter(name, glsl_type, length, initial, size, texture_size)
        if uniform is None:
            file = stages.fragment.file
            raise ShaderError(f"{file}: the type of uniform {name} is not supported", file)
        active.append(uniform)
    order = {name: index for index, name in enumerate(declared)}
    active.sort(key=lambda uniform: order.get(uniform.name, len(order)))

    used = {uniform.name for uniform in active}
    dropped = [
        _parameter(name, glsl_type, length, None, size, texture_size)
        for name, (glsl_type, length) in declared.items()
        if name not in used
    ]
    return Uniforms(active, [uniform for uniform in dropped if uniform])


def _declared(stages: Stages) -> Iterator[tuple[str, tuple[str, int]]]:
    """Each uniform in the text, under the name that GL would list, with its type and length."""
    for source in stages.sources:
        structs = dict(_STRUCT.findall(source.code))
        for each in source.declarations("uniform"):
            yield from islice(_leaves(each.name, each, source.code, structs), _MOST_LEAVES)


def _leaves(
    name: str, declared: Declaration, code: str, structs: dict[str, str]
) -> Iterator[tuple[str, tuple[str, int]]]:
    """GL lists structs member by member, and we list arrays of samplers one by one."""
    length = _length(declared, code)
    if declared.type not in structs and declared.type != "sampler2D":
        yield name, (declared.type, length)
        return
    for element in (f"{name}[{index}]" for index in range(length)) if length else [name]:
        if declared.type == "sampler2D":
            yield element, (declared.type, 0)
            continue
        members = "".join(
            f"uniform {member.strip()};" for member in structs[declared.type].split(";")
        )
        inner = {other: body for other, body in structs.items() if other != declared.type}
        for member in Source.plain(members, "").declarations("uniform"):
            yield from _leaves(f"{element}.{member.name}", member, code, inner)


def _length(declared: Declaration, code: str) -> int:
    """0 unless it is an array. A length that is a constant's name is looked up."""
    length = (declared.length or "0").strip()
    constant = rf"(?:#\s*define\s+{re.escape(length)}\s+|\b{re.escape(length)}\s*=\s*)(\d+)"
    if not length.isdecimal() and (found := re.search(constant, code)):
        length = found[1]
    return int(length) if length.isdecimal() else 1


def _parameter(
    name: str,
    glsl_type: str,
    length: int,
    initial: NDArray[np.float64] | None,
    size: Size,
    texture_size: Size,
) -> Parameter | None:
    """None for a type that is not supported. With no `initial` value, the uniform is unused."""
    summary = f"uniform {glsl_type} {name}" + (f"[{length}]" if length else "")
    if glsl_type == "sampler2D":
        return Parameter(name, f"{summary}; the sprite's texture unless given", kind="image")
    if not (parts := _TYPE.fullmatch(glsl_type)):
        return None
    kind, limits = _ELEMENTS[(parts["scalar"] or parts["of"] or "f")[0]]
    shape: Shape = (length,) if length else ()
    if parts["size"]:
        shape += (int(parts["size"]),)
    elif parts["columns"]:
        shape += (int(parts["rows"] or parts["columns"]), int(parts["columns"]))

    default: Any = None
    if initial is not None:
        value = np.zeros(shape)
        value.flat[: initial.size] = initial
        default = tuple(value.tolist()) if value.ndim == 1 else value.tolist()
        if glsl_type in ("vec2", "vec3", "ivec2") and not length and not np.any(default):
            for pattern, known in ((_RESOLUTION, size), (_TEXTURE_SIZE, texture_size)):
                if pattern.fullmatch(name):
                    default = (*known, 1)[: shape[0]]
    span = (0, 1) if kind == "number" else (0, 16)
    return Parameter(name, summary, default, kind, shape, limits, span)
