"""Cutting GLSL into tokens, and joining tokens into text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .source import Source

NAME, NUMBER, SYMBOL, STRING, STRAY = "name", "number", "symbol", "string", "stray"

_LEXEME = re.compile(
    r"""
      (?P<space>   [ \t\v\f]+ | //[^\n]* | /\*.*?(?:\*/|\Z) )
    | (?P<newline> \n )
    | (?P<splice>  \\[ \t]*\n )
    | (?P<name>    [A-Za-z_][A-Za-z0-9_]* )
    | (?P<number>  0[xX][A-Za-z0-9_]* | (?:[0-9]+\.?[0-9]*|\.[0-9]+)
                   (?:[eE][-+]?[0-9]+)?[A-Za-z0-9_]* )
    | (?P<symbol>  <<=|>>=|\+\+|--|<<|>>|&&|\|\||\^\^|\#\#|[-+*/%&|^<>=!]=
                 | [-+*/%&|^<>=!~?:;,.(){}\[\]\#] )
    | (?P<string>  "[^"\n]*" )
    | (?P<stray>   . )
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    text: str
    kind: str
    source: Source
    line: int
    """In `source.text`, from 1. What a macro or a rewrite made has the line of its place."""
    start: int
    """Likewise, the offset in `source.text`."""
    spaced: bool
    """Whether space or a comment comes before it."""

    def moved_to(self, place: "Token") -> "Token":
        return Token(self.text, self.kind, place.source, place.line, place.start, self.spaced)


def split_lines(source: Source) -> list[list[Token]]:
    """The lines that the preprocessor sees, where a comment or a backslash may join several."""
    return [line.copy() for line in _lines_of(source, id(source))]


@lru_cache(maxsize=8)
def _lines_of(source: Source, _identity: int) -> list[list[Token]]:
    """Tokens tell their sources apart by identity, so an equal one cannot share them."""
    lines: list[list[Token]] = []
    current: list[Token] = []
    line, spaced = 1, True
    for match in _LEXEME.finditer(source.text):
        kind, text = match.lastgroup or STRAY, match[0]
        if kind == "newline" and current:
            lines.append(current)
            current = []
        if kind in ("space", "newline", "splice"):
            line += text.count("\n")
            spaced = spaced or kind != "splice"
        elif current and not spaced and line > current[-1].line and _is_cut(current[-1], text):
            current[-1] = current[-1]._replace(text=current[-1].text + text)
        else:
            current.append(Token(text, kind, source, line, match.start(), spaced))
            spaced = False
    return [*lines, current] if current else lines


def _is_cut(first: Token, rest: str) -> bool:
    """Whether a backslash at the end of a line has cut one token in two."""
    return kind_of(first.text + rest) == first.kind


def tokenize(source: Source) -> list[Token]:
    return [token for line in split_lines(source) for token in line]


def kind_of(text: str) -> str | None:
    """None unless the text is one token."""
    match = _LEXEME.match(text)
    is_token = match and match.end() == len(text) and match.lastgroup != "space"
    return match.lastgroup if match and is_token else None


def written_at(place: Token, text: str) -> list[Token]:
    """Tokens of our own, which count as standing where another does."""
    _, _, source, line, start, spaced = place
    padded = (" " if spaced else "\n") + text
    return [
        Token(
            match[0],
            match.lastgroup or STRAY,
            source,
            line,
            start,
            padded[match.start() - 1] == " ",
        )
        for match in _LEXEME.finditer(padded)
        if match.lastgroup not in ("space", "newline")
    ]


def comments(source: Source) -> Iterator[tuple[int, str, str]]:
    """Each one's line, what comes before it on that line, and its text."""
    line = 1
    for match in _LEXEME.finditer(source.text):
        if match.lastgroup == "space" and match[0].startswith("/"):
            start = source.text.rfind("\n", 0, match.start()) + 1
            yield line, source.text[start : match.start()], match[0]
        line += match[0].count("\n")


def spell(tokens: Iterable[Token]) -> str:
    return " ".join(token.text for token in tokens)


def lay_out(tokens: Iterable[Token]) -> tuple[str, list[Token]]:
    """Text for a compiler, and the first token of each of its lines."""
    lines: list[list[Token]] = []
    for token in tokens:
        if lines and token.line == lines[-1][0].line and token.source is lines[-1][0].source:
            lines[-1].append(token)
        else:
            lines.append([token])
    return "\n".join(map(spell, lines)), [line[0] for line in lines]
