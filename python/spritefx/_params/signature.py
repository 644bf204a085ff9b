"""The arguments that an effect accepts, and binding a call's arguments to them."""

import copy
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self, TypeVar

import numpy as np

from .._image.sheet_frame import SheetFrame
from .._image.stack import Stack
from .batch import Batch, Part
from .names import UNIFORM, WRAPPED, Names, part_key, part_name, with_dicts_spread
from .parameter import Numbers, Parameter, Shape
from .subject import Subject, Values
from .texture import HasSignature, Texture
from .values import ImageReader, convert

_UNCHANGING = (type(None), int, float, tuple, Texture, SheetFrame, HasSignature)


class Signature:
    """A subject's parameters, uniforms and parts, with their checked defaults. It never changes.

    Attributes
    ----------
    defaults : Batch
    chosen : dict
        Those of its own defaults that came from the user, as they could be given again.
    given : dict
        The same for the latest `with_defaults` alone, with those for its parts by dotted name.
    """

    def __init__(
        self,
        owner: str,
        subject: Subject,
        parameters: Iterable[Parameter],
        *,
        uniforms: Iterable[Parameter] = (),
        unlisted_uniforms: Iterable[Parameter] = (),
        parts: Mapping[str, "Part[Signature]"] | None = None,
    ) -> None:
        parts = parts or {}
        self.subject = subject
        inner = {name: part.signature.names for name, part in parts.items()}
        self.names: Names = Names(owner, parameters, uniforms, unlisted_uniforms, inner)
        self.chosen: Values = {}
        self.given: Values = {}
        self._read = ImageReader()
        self._ambiguous = self.names.ambiguous
        draft = _Draft(Batch({}, {}, ()))
        for name, each in self.names.accepted.items():
            draft.values[name] = (
                None if each.default is None else self._convert(each, each.default)[0]
            )
        for name, part in parts.items():
            draft.set_part(part_key(name), part)
        self.defaults = draft.batch()

    def inner(self) -> Iterator[tuple[str, "Signature"]]:
        """Each part's name and signature."""
        for key in self.defaults.parts:
            yield part_name(key), self.defaults.values[key].signature

    def listed(self) -> dict[str, Parameter]:
        """What users see, with their own defaults. A part's come under dotted names."""
        listed = {
            name: replace(each, default=self.chosen[name]) if name in self.chosen else each
            for name, each in self.names.listed.items()
        }
        for part, signature in self.inner():
            for name, each in signature.listed().items():
                is_unset = name in ("background", "position") and each.default is None
                if part == WRAPPED or not (is_unset or name == "time"):
                    dotted = self.names.dotted(part, name)
                    follows, at_most = (
                        other and self.names.dotted(part, other)
                        for other in (each.follows, each.at_most)
                    )
                    listed[dotted] = replace(each, name=dotted, follows=follows, at_most=at_most)
        return listed

    def bind(self, given: Values, time: Numbers | None = None) -> Batch:
        """Check a call's arguments, and fill in the defaults. `time` is an outer effect's."""
        draft = self._draft(given, time, self._ambiguous)
        for key, part, arguments in draft.parts_to_bind() if draft.parts else ():
            with _Blaming(key):
                draft.set_part(key, replace(part, batch=part.signature.bind(arguments, draft.time)))
        return draft.batch()

    def with_defaults(
        self, given: Values, time: Numbers | None = None, *, exact: bool = False
    ) -> Self:
        """A copy whose defaults include `given`, and share no memory with it.

        With `exact`, a name that a uniform has too means the parameter.
        """
        given = with_dicts_spread(given)
        draft = self._draft(given, time, frozenset() if exact else self._ambiguous)
        own = {
            parameter.name: draft.keep(parameter.name, original)
            for name, original in given.items()
            if (parameter := self.names.own_parameter(name, original))
        }
        nested: Values = {}
        for key, part, arguments in draft.parts_to_bind():
            with _Blaming(key):
                inner = part.signature.with_defaults(arguments, draft.time)
            draft.set_part(key, replace(part, signature=inner, batch=inner.defaults))
            nested |= {self.names.dotted(part_name(key), n): v for n, v in inner.given.items()}
        other = self._with(draft)
        other.chosen, other.given = self.chosen | own, own | nested
        other._ambiguous = frozenset(n for n in self._ambiguous if UNIFORM + n not in given)  # noqa: SLF001
        return other

    def with_parts(self, signatures: Mapping[str, "Signature"]) -> Self:
        """A copy in which some parts have other signatures, by name."""
        draft = _Draft(self.defaults)
        for key in self.defaults.parts:
            if inner := signatures.get(part_name(key)):
                draft.set_part(
                    key, replace(draft.values[key], signature=inner, batch=inner.defaults)
                )
        return self._with(draft)

    def surviving(self, given: Values) -> Values:
        """Those of another signature's arguments that are good for this one too."""
        kept = {}
        for name, value in given.items():
            with suppress(TypeError, ValueError):
                parameter = self.names.lookup(name)
                if value is not None or parameter.default is not None:
                    self._convert(parameter, value)
                kept[name] = value
        return kept

    def varying(self) -> set[str]:
        """The dotted names of the defaults that have leading axes."""
        own = self.defaults.leading.keys() - self.defaults.parts
        return own.union(
            self.names.dotted(part, name)
            for part, inner in self.inner()
            for name in inner.varying()
        )

    def _with(self, draft: "_Draft") -> Self:
        other = copy.copy(self)
        other.defaults = draft.batch()
        if draft.parts or self.defaults.parts:
            other.names = self.names.with_parts({name: each.names for name, each in other.inner()})
        return other

    def _convert(self, parameter: Parameter, value: object) -> tuple[Any, Shape]:
        return convert(parameter, value, self.subject.size, self._read)

    def _draft(self, given: Values, time: Numbers | None, ambiguous: frozenset[str]) -> "_Draft":
        """With its own arguments bound, and those for its parts sorted out."""
        if "uniforms" in given or "defines" in given:
            given = with_dicts_spread(given)
        names, size, draft = self.names, self.subject.size, _Draft(self.defaults)
        if time is not None:
            draft.time = time
            if "time" in names.own:
                draft.set("time", time, np.shape(time))
        for name, value in given.items():
            if (parameter := names.own_parameter(name, value)) is None:
                part, arguments = names.for_part(name, value)
                key = part_key(part) if part_key(part) in draft.values else part
                draft.arguments.setdefault(key, {}).update(arguments)
            elif value is None and parameter.default is None:
                draft.set(parameter.name, None, ())
            elif name in ambiguous and UNIFORM + name not in given:
                raise TypeError(
                    f"{name} could be the sprite's, or the shader's uniform of that name. Set the "
                    f"uniform with uniforms={{{name!r}: ...}}; beside that, {name} is the sprite's"
                )
            elif parameter.kind == "image":
                if new := as_part(value):
                    draft.set_part(parameter.name, self._at_chosen_time(new))
                else:
                    draft.set(
                        parameter.name, *self._convert(parameter, self.subject.adopt_image(value))
                    )
            else:
                draft.set(parameter.name, *convert(parameter, value, size, self._read))
        if draft.parts and "time" in given and names.own_parameter("time", given["time"]):
            draft.time = draft.values["time"]
        return draft

    def _at_chosen_time(self, part: "Part[Signature]") -> "Part[Signature]":
        if self.chosen.get("time") is None:
            return part
        inner = part.signature.with_defaults({}, self.defaults.values["time"])
        return replace(part, signature=inner, batch=inner.defaults)


class _Draft:
    """A batch in the making."""

    __slots__ = ("arguments", "leading", "parts", "time", "values")

    def __init__(self, start: Batch) -> None:
        self.values = start.values.copy()
        self.leading = start.leading.copy()
        self.parts = start.parts
        self.arguments: dict[str, Values] = {}
        """For parts, by key."""
        self.time: Numbers | None = None
        """To hand on to every part."""

    def set(self, key: str, value: Any, axes: Shape) -> None:
        earlier, self.values[key] = self.values.get(key), value
        if axes:
            self.leading[key] = axes
        elif self.leading:
            self.leading.pop(key, None)
        if self.parts and type(value) is not Part and type(earlier) is Part:
            self.parts = tuple(each for each in self.parts if each != key)

    def set_part(self, key: str, part: Part[Signature]) -> None:
        if type(self.values.get(key)) is not Part:
            self.parts += (key,)
        self.set(key, part, part.batch.shape)

    def keep(self, name: str, original: object) -> Any:
        """Make a value fit to be a default, and return it as a user could give it again."""
        shown = self.values[name]
        if isinstance(shown, Stack) and not shown.lent and isinstance(original, str | os.PathLike):
            return original  # a colour, or a file with settings of its own
        if isinstance(shown, Stack):
            self.values[name] = shown.owned()
            shown = self.values[name].as_given()
        if isinstance(original, _UNCHANGING) or (
            isinstance(original, str) and not isinstance(self.values[name], Stack)
        ):
            return original
        if isinstance(shown, np.ndarray):
            shown = shown.view()
            shown.flags.writeable = False
        return shown

    def parts_to_bind(self) -> Iterable[tuple[str, Part[Signature], Values]]:
        keys = self.parts if self.time is not None else self.arguments
        return [
            (key, self.values[key], self.arguments.get(key, {}))
            for key in keys
            if type(self.values.get(key)) is Part
        ]

    def batch(self) -> Batch:
        return Batch(self.values, self.leading, self.parts)


class _Blaming:
    """Puts a part's name ahead of the errors about its arguments."""

    def __init__(self, key: str) -> None:
        self._name = part_name(key)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._name and error and kind in (TypeError, ValueError):
            error.args = (f"{self._name}: {error}",)


Holder = TypeVar("Holder", bound=HasSignature[Signature])


def signature_of(effect: HasSignature[Signature]) -> Signature:
    return effect._signature  # noqa: SLF001


def with_signature(effect: Holder, signature: Signature) -> Holder:
    other = copy.copy(effect)
    set_signature(other, signature)
    return other


def set_signature(effect: HasSignature[Signature], signature: Signature) -> None:
    effect._signature = signature  # noqa: SLF001


def as_part(value: object) -> Part[Signature] | None:
    """An effect, alone or in a Texture. None for anything else."""
    if isinstance(value, HasSignature):
        signature = signature_of(value)
        return Part(signature, signature.defaults)
    if isinstance(value, Texture) and (part := as_part(value.source)):
        return replace(part, sampling=value.sampling, padding=value.padding)
    return None
