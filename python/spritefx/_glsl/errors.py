"""Wording what is wrong with a shader in terms of the user's own file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .source import Source
from .tokens import NAME, Token

_MOST_SHOWN = 20
_WIDEST_SHOWN = 200


class ShaderError(ValueError):
    """A shader cannot be read, compiled or run to its end.

    Attributes
    ----------
    file : str or None
    line : int or None
        Where the first fault is, counted in the user's file.
    """

    __module__ = "spritefx"

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        bare = message.removeprefix(f"{file}: ")
        self.faults: Sequence[Fault] = [Fault(Source.plain("", file or "shader"), 1, bare)]


class OtherKindError(ShaderError):
    """The file may be sound, but it is not a sprite shader of the kind that was asked for."""


class LeftOutError(OtherKindError):
    """A file that was found in a folder turns out to be nothing that a sprite could draw."""

    @classmethod
    def of(cls, error: ShaderError) -> "LeftOutError":
        same = cls(str(error), error.file, error.line)
        same.faults = error.faults
        return same


class Fault(NamedTuple):
    source: Source
    line: int
    """In `source.text`."""
    message: str

    @classmethod
    def at(cls, token: Token, message: str) -> "Fault":
        return cls(token.source, token.line, message)

    @property
    def place(self) -> tuple[str, int]:
        """The file, and the line in it."""
        return self.source.file, self.source.locate(self.line)[0]

    def __str__(self) -> str:
        number, content = self.source.locate(self.line)
        quoted = f"\n    {content.strip()[:_WIDEST_SHOWN]}".rstrip()
        return f"{self.source.file}:{number}: {self.message}{quoted}"


def error_for(faults: Iterable[Fault], kind: type[ShaderError] = ShaderError) -> ShaderError:
    """An error that quotes each faulty line once, with the first thing said of it."""
    by_place: dict[tuple[str, int], Fault] = {}
    for fault in faults:
        by_place.setdefault(fault.place, fault)
    shown = list(by_place.values())[:_MOST_SHOWN]
    error = kind("\n".join(map(str, shown)), *shown[0].place)
    error.faults = shown
    return error


def error_at(token: Token, message: str) -> ShaderError:
    return error_for([Fault.at(token, message)])


def likely_causes(tokens: Sequence[Token]) -> list[Fault]:
    """What a compiler would call a mere syntax error, in a shader that is known to have one."""
    for index, token in enumerate(tokens):
        if token.text != "--":
            continue
        before = tokens[index - 1] if index else None
        opens = not before or before.line < token.line or before.text in (";", "{", "}", ")")
        after = tokens[index + 1 : index + 3]
        decrements = len(after) == 2 and after[0].kind == NAME and after[1].text in ";,)[."
        if opens and not decrements:
            return [Fault.at(token, "'--' starts a comment in Lua, but not in GLSL: use //")]
    return []
