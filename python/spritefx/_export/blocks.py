"""Uniforms as the members of a block that every engine lays out alike: floats, and no padding."""

from collections.abc import Iterable

import numpy as np

from .._glsl.types import NUMERIC
from .._glsl.uniforms import Uniform
from .._glsl.unit import Edits
from .portable import Input, Stage, fresh_name

_ORDER = ("mat4", "vec4", "vec2", "float")


def widened(stage: Stage) -> Stage:
    """With each uniform as one of those four types, and narrowed again where it is read."""
    unit, inputs = stage.unit, dict(stage.inputs)
    edits = Edits(unit)
    for each in stage.numbers:
        name, glsl_type, length = each.uniform
        inputs[name] = wide = _widened(each)
        if wide.uniform.type == glsl_type:
            continue
        for index in stage.reads_of(name):
            last = unit.outline.partner.get(index + 1, index) if length else index
            if glsl_type.startswith("mat"):
                side, matrix = NUMERIC[glsl_type].shape[0], range(index, last + 1)
                whole = "".join(unit.tokens[i].text for i in matrix)
                columns = (f"{whole}[{column}].{'xyz'[:side]}" for column in range(side))
                edits.replace(matrix, f"{glsl_type}({', '.join(columns)})")
            else:
                edits.wrap(range(index, last + 1), f"{glsl_type}(", ")")
    return Stage(edits.applied(), inputs)


def without_arrays(stage: Stage) -> Stage:
    """With a uniform for each element, since an array can have no default and no inspector."""
    unit, inputs = stage.unit, {}
    main = next(function for function in unit.outline.functions if function.name == "main")
    edits = Edits(unit)
    for each in stage.inputs.values():
        name, glsl_type, length = each.uniform
        if not length:
            inputs[name] = each
            continue
        edits.insert(0, f"{glsl_type} {name}[{length}];")
        for index in range(length):
            element = fresh_name(f"{name.rstrip('_')}_{index}", unit)
            inputs[element] = Input(Uniform(element, glsl_type, 0), each.value[index])
            edits.append(main.body.start, f"{name}[{index}] = {element};")
    return Stage(edits.applied(), inputs)


def block(head: str, members: Iterable[Input]) -> list[str]:
    """Its lines, or none if it would be empty."""
    ordered = sorted(members, key=lambda each: _ORDER.index(each.uniform.type))
    return [f"{head} {{", *(f"    {each.declared()}" for each in ordered), "};"] * bool(ordered)


def _widened(narrow: Input) -> Input:
    name, glsl_type, length = narrow.uniform
    shape = NUMERIC[glsl_type].shape
    if len(shape) == 2:
        wide = "mat4"
    elif length or shape in ((3,), (4,)):
        wide = "vec4"
    else:
        wide = "vec2" if shape else "float"
    value = np.zeros((length or 1,) * bool(length) + NUMERIC[wide].shape)
    corner = tuple(map(slice, shape)) or (0,) * bool(length)
    value[..., *corner] = narrow.value
    return narrow._replace(uniform=Uniform(name, wide, length), value=value)
