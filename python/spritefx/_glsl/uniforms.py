"""The uniforms that a shader declares, under the names by which OpenGL lists them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .facts import Facts
from .outline import Declaration, Variable
from .unit import Unit

_MOST = 4096  # more than any GL has room for
_DEEPEST = 8


class Uniform(NamedTuple):
    name: str
    type: str
    length: int | None
    """0 unless it is an array, and None if that is all we can tell."""


def declared_uniforms(unit: Unit) -> Iterator[Uniform]:
    """Structs come member by member, and arrays of structs or samplers element by element."""
    facts, structs = Facts(unit), unit.outline.structs

    def leaves(path: str, of: Declaration, variable: Variable, depth: int) -> Iterator[Uniform]:
        name, length = path + variable.name, facts.length(variable)
        if of.type not in structs and "sampler" not in of.type:
            yield Uniform(name, of.type, length)
            return
        elements = (f"{name}[{index}]" for index in range(min(length or 1, _MOST)))
        for element in [name] if length == 0 else elements:
            members = structs.get(of.type) if depth < _DEEPEST else None
            if not members or not any(member.variables for member in members):
                yield Uniform(element, of.type, 0)
            for member in members or ():
                for field in member.variables:
                    yield from leaves(f"{element}.", member, field, depth + 1)

    pairs = unit.outline.variables("uniform")
    return islice((leaf for of, variable in pairs for leaf in leaves("", of, variable, 0)), _MOST)
