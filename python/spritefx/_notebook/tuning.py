"""An effect with the values that its user has chosen, and the frame that they give."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from .._image.pixels import Pixels
from .._params.names import UNIFORM
from .._params.narrowing import at_frame
from .._params.parameter import Parameter
from .._params.reloading import reloaded
from .._params.signature import Signature, signature_of, with_signature
from .._params.subject import Values, changes_with_time

UniformReader = Callable[[Signature, Values, tuple[int, ...]], Mapping[str, Any]]


@runtime_checkable
class _HasMacros(Protocol):
    def unread(self, values: Values) -> set[str]: ...


@dataclass(frozen=True)
class Tuning:
    """It never changes, so a widget can try the next one and keep the last that drew."""

    start: Any
    """The effect, with the arguments of `interact` as its defaults: images are converted once."""
    given: Values
    """Those arguments, by dotted name."""
    read_uniforms: UniformReader
    moved: Values = field(default_factory=dict)
    """What the controls were set to, with any uniform that the shader has lost for now."""
    frame_number: int = 0

    @property
    def signature(self) -> Signature:
        return signature_of(self.start)

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return self.signature.listed()

    @cached_property
    def batched(self) -> Values:
        return at_frame(self.signature, self.frame_number)

    @cached_property
    def changes(self) -> Values:
        """The arguments with which `start` draws the frame."""
        return self.with_twins(self.signature.surviving(self.moved) | self.batched)

    @cached_property
    def still_given(self) -> Values:
        """Those of `given` that the effect has now."""
        return self.signature.surviving(self.given)

    @cached_property
    def frame(self) -> Pixels:
        frame: Pixels = self.start.render(**self.changes)
        return frame

    @cached_property
    def raw(self) -> NDArray[np.float32]:
        raw: NDArray[np.float32] = self.start.raw(**self.changes)
        return raw

    @cached_property
    def uniforms(self) -> Values:
        """The numbers that the shaders get, by dotted name."""
        return self._uniforms_with({})

    @cached_property
    def reads_time(self) -> bool:
        has_time = "time" in self.parameters
        return has_time and changes_with_time(lambda time: self._uniforms_with({"time": time}))

    @cached_property
    def unread(self) -> set[str]:
        """The parameters that wait for a macro."""
        return set(_unread(self.signature, self._values_with({})))

    def value_of(self, name: str) -> Any:
        """None if it is left to the effect."""
        if name in self.changes:
            return self.changes[name]
        return self.parameters[name].default if name in self.parameters else self.given.get(name)

    def with_twins(self, arguments: Values) -> Values:
        """A name that a uniform has too is refused unless that uniform is given beside it."""
        places = (name.rpartition(".") for name in arguments)
        twins = (self.parameters.get(f"{part}{dot}{UNIFORM}{last}") for part, dot, last in places)
        return {twin.name: twin.default for twin in twins if twin} | arguments

    def with_moved(self, values: Values) -> "Tuning":
        """A value that passes one which it may not pass pushes that one along."""
        moved = self.moved | values
        for name, lesser in self.parameters.items():
            if (greater := lesser.at_most) and {name, greater}.isdisjoint(self.batched):
                low, high = (values.get(each, self.value_of(each)) for each in (name, greater))
                if low is not None and high is not None and low > high:
                    moved |= {greater: low} if name in values else {name: high}
        return replace(self, moved=moved)

    def reloaded(self) -> "Tuning":
        """With its files read again."""
        signature = reloaded(self.signature)
        lost = {name: value for name, value in self.given.items() if name not in self.still_given}
        signature = signature.with_defaults(signature.surviving(lost))  # an edit may bring one back
        last = signature.defaults.count - 1
        start = with_signature(self.start, signature)
        return replace(self, start=start, frame_number=min(self.frame_number, last))

    def _values_with(self, more: Values) -> Values:
        return self.signature.bind(self.changes | more).values

    def _uniforms_with(self, more: Values) -> Values:
        return dict(_dotted(self.read_uniforms(self.signature, self._values_with(more), ())))


def _dotted(uniforms: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in uniforms.items():
        if isinstance(value, Mapping):
            yield from _dotted(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def _unread(signature: Signature, values: Values) -> Iterator[str]:
    if isinstance(signature.subject, _HasMacros):
        yield from signature.subject.unread(values)
    for key in signature.defaults.parts:
        for name in _unread(values[key].signature, values[key].batch.values):
            yield signature.names.dotted(key.removesuffix("."), name)
