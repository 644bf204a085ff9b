"""A Creator effect's properties and switches as parameters, and on their way to its passes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._cocos.passes import Property, ShaderPass, Switch
from .._glsl.errors import ShaderError
from .._glsl.types import NUMERIC
from .._params.names import DEFINE
from .._params.parameter import Parameter, Shape
from .._params.subject import Values
from .._render.painter import ActiveUniform, Painter

_WHOLE_NUMBERS = (-(2**31), 2**31 - 1)


def switch_parameter(name: str, switch: Switch) -> Parameter:
    parameter = Parameter(DEFINE + name, f"The macro {name}", switch.value, "flag", range=(0, 1))
    if switch.options:
        return replace(parameter, kind="choice", choices=switch.options)
    if isinstance(switch.value, bool):
        return parameter
    return replace(parameter, kind="integer", range=_WHOLE_NUMBERS, span=switch.span or (0, 16))


def macro_text(switch: Switch, value: Any) -> str | None:
    """From the checked value of a switch's parameter, for one frame."""
    number = int(value if isinstance(value, float) else np.ravel(value)[0])
    if switch.options:
        return switch.options[number]
    return None if isinstance(switch.value, bool) and not number else str(number)


def property_parameters(
    passes: Sequence[ShaderPass], uniforms: Mapping[str, Parameter], active: Sequence[Parameter]
) -> list[Parameter]:
    """The properties, and then the active uniforms that none of them reaches.

    One that is not the same in every pass has no default, so that each pass keeps its own.
    """
    found: dict[str, Parameter] = {}
    for shader in passes:
        for name, each in shader.properties.items():
            if each.uniform in uniforms:
                parameter = _parameter(name, each, uniforms[each.uniform])
                earlier = found.setdefault(name, parameter)
                if not np.array_equal(earlier.default, parameter.default):
                    found[name] = replace(earlier, default=None)
    reached = {each.uniform for shader in passes for each in shader.properties.values()}
    unlisted = (each for each in active if each.name not in reached and each.name not in found)
    is_3 = passes[0].engine.name == "creator3"  # where a matrix starts as the identity
    return [
        *found.values(),
        *(
            replace(u, default=np.eye(4).tolist()) if is_3 and u.shape == (4, 4) else u
            for u in unlisted
        ),
    ]


def fill_in(painter: Painter, given: Values) -> Values:
    """A value for each of a pass's uniforms, but for samplers that read the sprite's texture."""
    inputs = given.copy()
    shader = painter.shader
    if not shader.engine.is_creator and all(name in inputs for name in painter.numeric):
        return inputs
    for uniform in painter.uniforms:
        if uniform.type in NUMERIC:
            inputs[uniform.name] = _numbers(uniform, shader.properties, given)
        elif uniform.name not in shader.engine.sprite_samplers and uniform.name not in given:
            own = shader.properties.get(uniform.name)
            picture = own.value if own and own.value else shader.unset_sampler
            if isinstance(picture, ShaderError):
                raise picture.with_traceback(None)
            if picture:
                inputs[uniform.name] = picture
    return inputs


def _parameter(name: str, described: Property, uniform: Parameter) -> Parameter:
    hints = described.hints
    if uniform.kind == "image":
        return replace(uniform, name=name, help=hints.tooltip or f"uniform sampler2D {name}")
    shape = uniform.shape
    if described.components:
        shape = (len(described.components),) * (len(described.components) > 1)
    value = _shaped(described, shape)
    return replace(
        uniform,
        name=name,
        help=hints.tooltip or (f"part of {uniform.help}" if described.components else uniform.help),
        default=tuple(value.tolist()) if value.ndim == 1 else value.tolist(),
        shape=shape,
        span=hints.span,
        step=hints.step,
        also="color" if shape in ((3,), (4,)) else None,
        is_color=hints.is_color and shape in ((3,), (4,)),
    )


def _shaped(described: Property, shape: Shape) -> Any:
    """Its value, cut or padded with zeros to fit. Creator lists a matrix by columns."""
    numbers = np.zeros(math.prod(shape))
    value = described.value[: numbers.size] if isinstance(described.value, tuple) else ()
    numbers[: len(value)] = value
    return numbers.reshape(shape).T if shape == (4, 4) else numbers.reshape(shape)


def _numbers(uniform: ActiveUniform, properties: Mapping[str, Property], given: Values) -> Any:
    shape = (uniform.length,) * bool(uniform.length) + NUMERIC[uniform.type].shape
    parts = {name: each for name, each in properties.items() if each.uniform == uniform.name}
    if uniform.name in given and uniform.name not in parts:
        return given[uniform.name]
    value: Any = np.zeros(shape)
    value.flat[: uniform.initial.size] = uniform.initial
    for name, each in parts.items():
        own_shape = (len(each.components),) if each.components else shape
        part = given[name] if name in given else _shaped(each, own_shape)
        if each.components and len(each.components) == 1 and name in given:
            part = np.expand_dims(part, -1)
        if each.squares and own_shape:
            part = np.array(part)
            part[..., :3] **= 2
        if each.components and len(shape) == 1 and each.components.stop <= shape[0]:
            leading = np.broadcast_shapes(value.shape[:-1], np.shape(part)[:-1])
            value = np.broadcast_to(value, (*leading, *shape)).copy()
            value[..., each.components.start : each.components.stop] = part
        elif not each.components:
            value = part
    return value
