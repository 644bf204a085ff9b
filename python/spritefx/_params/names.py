"""The names by which users reach an effect's parameters, its uniforms and its parts.

A uniform can always be given as "uniforms.NAME", and goes by that if its name is taken. A part's
parameters are given as ``PART={...}``, or one at a time as "PART.NAME".
"""

import copy
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Self

from .._base.wording import closest, suggestion
from .parameter import Parameter

UNIFORM, DEFINE = "uniforms.", "defines."

PLACEMENT = ("at", "anchor", "scale", "rotation", "flip_x", "flip_y")

WRAPPED = ""
"""The name of a part that takes whatever names its owner does not."""


def part_key(name: str) -> str:
    """Where a part is among the values, since a parameter may have the same name."""
    return name and f"{name}."


def part_name(key: str) -> str:
    return key.removesuffix(".")


def with_dicts_spread(given: dict[str, Any]) -> dict[str, Any]:
    """The arguments with ``uniforms={...}`` and ``defines={...}`` spread among them."""
    given = given.copy()
    for key in ("uniforms", "defines"):
        named = given.pop(key, None)
        if named is not None and not isinstance(named, Mapping):
            raise TypeError(f"{key} must be a dict by GLSL name, not {type(named).__name__}")
        given |= {f"{key}.{name}": value for name, value in (named or {}).items()}
    return given


class Names:
    """Those of one effect.

    Attributes
    ----------
    own : set of str
        Those of the parameters that are no uniforms.
    uniforms, accepted, listed : dict of Parameter
        The uniforms by GLSL name; all that may be given; and those of them that users are shown.
    ambiguous : set of str
        Those of `own` that a uniform has too.
    """

    def __init__(
        self,
        owner: str,
        parameters: Iterable[Parameter],
        uniforms: Iterable[Parameter],
        unlisted_uniforms: Iterable[Parameter],
        parts: Mapping[str, "Names"],
    ) -> None:
        self._owner = owner
        self.parts = parts
        self.accepted = {parameter.name: parameter for parameter in parameters}
        self.own = frozenset(self.accepted)
        self.uniforms: dict[str, Parameter] = {}
        self._add(uniforms)
        self.listed = self.accepted.copy()
        self._add(unlisted_uniforms)
        if WRAPPED in parts:
            self.ambiguous = self.own.intersection(parts[WRAPPED].listed)
        else:
            self.ambiguous = frozenset(name for name in self.own if UNIFORM + name in self.listed)

    def with_parts(self, parts: Mapping[str, "Names"]) -> Self:
        other = copy.copy(self)
        other.parts = parts
        return other

    def own_parameter(self, name: str, value: object = None) -> Parameter | None:
        """None if the argument is not for one of its own."""
        if name in self.parts and isinstance(value, Mapping):
            return None
        found = self.accepted.get(name)
        return found or (
            self.uniforms.get(name[len(UNIFORM) :]) if name.startswith(UNIFORM) else None
        )

    def for_part(self, name: str, value: object) -> tuple[str, Mapping[str, Any]]:
        """The part that any other argument is for, and its arguments there."""
        if name == WRAPPED or name not in self.parts:
            part, rest = self._split(name)
            return part, {rest: value}
        if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
            raise TypeError(f"{name} must be a dict of its parameters, not {reprlib.repr(value)}")
        if any(each is value for each in value.values()):
            raise ValueError(f"the dict for {name} holds itself, which is a cycle")
        return name, value

    def lookup(self, name: str) -> Parameter:
        """Its own or a part's, by any of its names."""
        if parameter := self.own_parameter(name):
            return parameter
        part, rest = self._split(name)
        found = self.parts[part].lookup(rest)
        return replace(found, name=self.dotted(part, found.name))

    def dotted(self, part: str, name: str) -> str:
        """What a part's parameter is called here."""
        if part != WRAPPED:
            return f"{part}.{name}"
        return UNIFORM + name if name in self.own else name

    def takes(self, name: str) -> bool:
        """Whether a name is one of its own, or leads to one of its parts."""
        return bool(name in self.parts or self._part_ahead_of(name) or self.own_parameter(name))

    def _add(self, uniforms: Iterable[Parameter]) -> None:
        for uniform in uniforms:
            name = uniform.name
            if (
                name in self.accepted
                or name in self.parts
                or name in ("uniforms", "defines", "out", "ranges")
            ):
                uniform = replace(uniform, name=UNIFORM + name)
            self.uniforms[name] = self.accepted[uniform.name] = uniform

    def _part_ahead_of(self, name: str) -> str | None:
        heads = (name[:index] for index in range(len(name) - 1, 0, -1) if name[index] == ".")
        return next((head for head in heads if head in self.parts), None)

    def _split(self, name: str) -> tuple[str, str]:
        if part := self._part_ahead_of(name):
            return part, name[len(part) + 1 :]
        wrapped = self.parts.get(WRAPPED)
        if wrapped and (wrapped.takes(name) or name.startswith(UNIFORM)):
            return WRAPPED, name
        if name.startswith(UNIFORM):
            name = name.removeprefix(UNIFORM)
            hint = suggestion(name, self.uniforms)
            raise TypeError(f"{self._owner} has no uniform {name!r}; {hint}")
        known = [*self.accepted, *(wrapped or self).parts, *(wrapped.listed if wrapped else ())]
        hint = suggestion(name, known)
        if name in PLACEMENT and not closest(name, known):
            hint = f"it belongs to a sprite in a scene, as in fx.Sprite(effect, {name}=...)"
        raise TypeError(f"{self._owner} has no parameter {name!r}; {hint}")
