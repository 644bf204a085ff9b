"""The structure of a shader: its declarations and functions, as ranges of tokens.

This reads no more than the rewrites need, and passes over what it does not understand. The
compiler has the last word on what is valid.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .errors import Fault, error_at, error_for, likely_causes
from .tokens import NAME, Token
from .types import NUMERIC

PRECISIONS = frozenset({"lowp", "mediump", "highp"})
STORAGE = frozenset({"const", "uniform", "attribute", "varying", "in", "out", "inout"})
_QUALIFIERS = STORAGE | PRECISIONS | {"invariant", "centroid", "flat", "smooth", "noperspective"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_DEEPEST = 200


class Variable(NamedTuple):
    name: str
    name_index: int
    """Among the tokens."""
    lengths: tuple[range, ...]
    """What stands between each pair of an array's brackets."""
    value: range | None
    """Its initialiser."""
    end: int
    """Just after all of that."""


class Declaration(NamedTuple):
    """A statement that declares variables of one type, or a function's parameter."""

    qualifiers: frozenset[str]
    layout: range | None
    """All of "layout(...)"."""
    type: str
    type_index: int
    members: "tuple[Declaration, ...] | None"
    """If the type is a struct or a block that is defined here."""
    variables: tuple[Variable, ...]
    span: range
    """With its semicolon."""


class Function(NamedTuple):
    name: str
    parameters: tuple[Declaration, ...]
    body: range
    """With its braces."""
    locals: tuple[Declaration, ...]
    span: range


@dataclass
class Outline:
    partner: dict[int, int]
    """From each bracket to the one that matches it, both ways."""
    globals: list[Declaration] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    structs: dict[str, tuple[Declaration, ...]] = field(default_factory=dict)

    def variables(self, *storage: str) -> Iterator[tuple[Declaration, Variable]]:
        """The globals that have one of those qualifiers."""
        for declaration in self.globals:
            if not declaration.qualifiers.isdisjoint(storage):
                yield from ((declaration, variable) for variable in declaration.variables)

    def all_declarations(self) -> Iterator[Declaration]:
        yield from self.globals
        for function in self.functions:
            yield from function.parameters + function.locals


def read_outline(tokens: Sequence[Token]) -> Outline:
    """Raises a ShaderError if the brackets do not match."""
    return _Reader(tokens).read()


def _match_brackets(tokens: Sequence[Token]) -> dict[int, int]:
    partner: dict[int, int] = {}
    unclosed: list[int] = []
    for index, token in enumerate(tokens):
        if token.text in _CLOSERS:
            unclosed.append(index)
            if len(unclosed) > _DEEPEST:
                raise error_at(token, f"brackets are nested over {_DEEPEST} deep here")
        elif token.text in (")", "]", "}"):
            if not unclosed or _CLOSERS[tokens[unclosed[-1]].text] != token.text:
                break
            partner[index] = opening = unclosed.pop()
            partner[opening] = index
    else:
        if not unclosed:
            return partner
    message = f"this '{token.text}' closes nothing"
    if unclosed:
        opener = tokens[unclosed[-1]]
        message = (
            f"the '{opener.text}' on line {opener.source.locate(opener.line)[0]} is not closed"
        )
    raise error_for([*likely_causes(tokens), Fault.at(token, f"syntax error: {message}")])


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._outline = Outline(_match_brackets(tokens))
        self._partner = self._outline.partner
        # The padding lets a reader look ahead without checking for the end.
        self._texts = [token.text for token in tokens] + [""] * 4
        self._is_name = [token.kind == NAME for token in tokens] + [False] * 4
        self._count = len(tokens)

    def read(self) -> Outline:
        index = 0
        while index < self._count:
            end = self._find(index, self._count, (";", "{"))
            if self._texts[end] == "{" and self._is_function(index, end):
                self._outline.functions.append(self._function(index, end))
                index = self._partner[end] + 1
                continue
            end = self._find(index, self._count, (";",))
            if self._texts[index] != "precision" and (found := self._declaration(index, end)):
                self._outline.globals.append(found)
            index = end + 1
        return self._outline

    def _find(self, index: int, limit: int, wanted: tuple[str, ...]) -> int:
        """The first of some tokens that is not within brackets, or else `limit`."""
        texts, partner = self._texts, self._partner
        while index < limit and (text := texts[index]) not in wanted:
            index = (partner[index] if text in _CLOSERS else index) + 1
        return min(index, limit)

    def _is_function(self, start: int, brace: int) -> bool:
        return brace > start and self._texts[brace - 1] == ")"

    def _function(self, start: int, brace: int) -> Function:
        opening, body = self._partner[brace - 1], range(brace, self._partner[brace] + 1)
        parameters = self._series(opening + 1, brace - 1, ",")
        name = self._texts[opening - 1]
        return Function(name, parameters, body, tuple(self._locals(body)), range(start, body.stop))

    def _series(self, index: int, limit: int, separator: str) -> tuple[Declaration, ...]:
        found = []
        while index < limit:
            end = self._find(index, limit, (separator,))
            found.append(self._declaration(index, end))
            index = end + 1
        return tuple(filter(None, found))

    def _locals(self, body: range) -> Iterator[Declaration]:
        index = body.start + 1
        while index < body.stop - 1:
            text, before = self._texts[index], self._texts[index - 1]
            names_type = text in NUMERIC or text in self._outline.structs
            starts = (names_type and self._texts[index + 1] != "(") or text in ("struct", "const")
            if starts and before != "." and self._texts[index - 2] != "precision":
                end = self._find(index, body.stop - 1, (";", ")", "}", "]"))
                if found := self._declaration(index, end):
                    yield found
                index = end
            index += 1

    def _declaration(self, start: int, end: int) -> Declaration | None:
        texts = self._texts
        index, qualifiers, layout = start, set(), None
        while index < end:
            if texts[index] == "layout" and texts[index + 1] == "(":
                layout = range(index, self._partner[index + 1] + 1)
                index = layout.stop
            elif texts[index] in _QUALIFIERS and self._is_name[index + 1]:
                qualifiers.add(texts[index])
                index += 1
            else:
                break
        if index >= end or not self._is_name[index]:
            return None
        type_index = index
        is_struct = texts[index] == "struct"
        index += is_struct and texts[index + 1] != "{"
        type_name = f"struct at {index}" if texts[index] == "struct" else texts[index]
        index, members = index + 1, None
        if texts[index] == "{":
            members = self._series(index + 1, self._partner[index], ";")
            index = self._partner[index] + 1
            if is_struct:
                self._outline.structs[type_name] = members
        lengths, index = self._lengths(index)
        variables = self._variables(index, end, lengths)
        if variables is None:
            return None
        span = range(start, min(end + 1, self._count))
        return Declaration(
            frozenset(qualifiers), layout, type_name, type_index, members, variables, span
        )

    def _variables(
        self, index: int, end: int, shared_lengths: tuple[range, ...]
    ) -> tuple[Variable, ...] | None:
        variables = []
        while index < end:
            stop = self._find(index, end, (",",))
            lengths, after = self._lengths(index + 1)
            if not self._is_name[index] or (after < stop and self._texts[after] != "="):
                return None  # a prototype, or not valid
            value = range(after + 1, stop) if after < stop else None
            variables.append(
                Variable(self._texts[index], index, lengths + shared_lengths, value, stop)
            )
            index = stop + 1
        return tuple(variables)

    def _lengths(self, index: int) -> tuple[tuple[range, ...], int]:
        lengths = []
        while self._texts[index] == "[":
            lengths.append(range(index + 1, self._partner[index]))
            index = self._partner[index] + 1
        return tuple(lengths), index
