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


class Fault(NamedTuple):
    source: Source
    line: int
    """In `source.text`."""
    message: str

    @classmethod
    def at(cls, token: Token, message: str) -> "Fault":
        return cls(token.source, token.line, message)


def error_for(faults: Iterable[Fault]) -> ShaderError:
    """An error that quotes each faulty line once, with the first thing said of it."""
    paragraphs: dict[tuple[str, int], str] = {}
    for source, line, message in faults:
        number, content = source.locate(line)
        paragraph = f"{source.file}:{number}: {message}\n    {content.strip()[:_WIDEST_SHOWN]}"
        paragraphs.setdefault((source.file, number), paragraph)
    return ShaderError("\n".join(list(paragraphs.values())[:_MOST_SHOWN]), *next(iter(paragraphs)))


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
