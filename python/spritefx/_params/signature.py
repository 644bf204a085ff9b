"""The arguments that an effect accepts, and binding a call's arguments to them."""

import copy
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from .._base.wording import suggestion
from .._image.pixels import Size
from .batch import Batch, Values
from .colors import parse_css
from .parameter import Parameter, Shape
from .values import ImageReader, Stack, convert


class Signature:
    """An effect's parameters and uniforms, with their checked defaults.

    A uniform is a parameter too. If its name is taken, it goes by "uniforms.NAME" instead.
    """

    def __init__(
        self,
        owner: str,
        size: Size,
        parameters: Iterable[Parameter],
        *,
        uniforms: Iterable[Parameter] = (),
        unlisted_uniforms: Iterable[Parameter] = (),
    ) -> None:
        self._owner = owner
        self._convert = partial(convert, size=size, read=ImageReader())
        self._accepted = {parameter.name: parameter for parameter in parameters}
        self.uniforms: dict[str, Parameter] = {}
        """By GLSL name."""
        self._add_uniforms(uniforms)
        self._listed = list(self._accepted)
        self._add_uniforms(unlisted_uniforms)
        self.samplers = {each.name for each in self.uniforms.values() if each.kind == "image"}

        self._optional = {name for name, each in self._accepted.items() if each.default is None}
        self._leading: dict[str, Shape] = {}
        self.given: Values = {}
        """The defaults that came from the user."""
        self.defaults: Values = {
            name: None if each.default is None else self._convert(each, each.default)[0]
            for name, each in self._accepted.items()
        }

    def _add_uniforms(self, uniforms: Iterable[Parameter]) -> None:
        for uniform in uniforms:
            name = uniform.name
            if name in self._accepted or name == "uniforms":
                uniform = replace(uniform, name=f"uniforms.{name}")
            self.uniforms[name] = self._accepted[uniform.name] = uniform

    def listed(self) -> dict[str, Parameter]:
        return {name: self._accepted[name] for name in self._listed}

    def lookup(self, name: str) -> Parameter:
        try:
            return self._accepted[name]
        except KeyError:
            hint = suggestion(name, self._accepted)
            raise TypeError(f"{self._owner} has no parameter {name!r}; {hint}") from None

    def with_defaults(self, given: Values) -> Self:
        """A copy whose defaults include `given`, and share no memory with it."""
        given = self.flatten(given)
        batch = self.bind(given)
        other = copy.copy(self)
        other._accepted = self._accepted.copy()
        other.defaults, other._leading = batch.values, batch.leading
        other.given = {}
        for name, original in given.items():
            value = batch.values[name]
            if isinstance(value, Stack):
                other.defaults[name] = value = value.copy()
                value = value.as_given()
            plain = original is None or isinstance(original, int | float | tuple)
            if plain or (isinstance(original, str) and parse_css(original)):
                value = original
            other.given[name] = _read_only(value)
            other._accepted[name] = replace(self._accepted[name], default=other.given[name])
        return other

    def surviving(self, given: Values) -> Values:
        """Those of another signature's arguments that are good for this one too."""
        kept = {}
        for name, value in given.items():
            with suppress(TypeError, ValueError):
                self.bind({name: value})
                kept[name] = value
        return kept

    def flatten(self, given: Values) -> Values:
        """The arguments with ``uniforms={...}`` spread among them."""
        given = given.copy()
        uniforms = given.pop("uniforms", None)
        if uniforms is None:
            return given
        if not isinstance(uniforms, Mapping):
            raise TypeError(f"uniforms must be a dict by GLSL name, not {type(uniforms).__name__}")
        for name, value in uniforms.items():
            if name not in self.uniforms:
                hint = suggestion(name, self.uniforms)
                raise TypeError(f"{self._owner} has no uniform {name!r}; {hint}")
            given[self.uniforms[name].name] = value
        return given

    def bind(self, given: Values) -> Batch:
        """Check a call's arguments, and fill in the defaults."""
        if "uniforms" in given:
            given = self.flatten(given)
        values, leading = self.defaults.copy(), self._leading.copy()
        for name, value in given.items():
            if value is None and name in self._optional:
                values[name] = None
                axes: Shape = ()
            else:
                values[name], axes = self._convert(self.lookup(name), value)
            if axes:
                leading[name] = axes
            elif leading:
                leading.pop(name, None)
        return Batch(values, leading)


def _read_only(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = value.view()
        value.flags.writeable = False
    return value
