"""One preprocessed stage of a shader, and making edits to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from .outline import Outline, read_outline
from .source import Source
from .tokens import NAME, Token, written_at


class Version(NamedTuple):
    number: int
    is_es: bool


@dataclass(frozen=True, eq=False)
class Unit:
    """Tokens with no directive or macro left among them. A rewrite makes one from another."""

    tokens: tuple[Token, ...]
    source: Source
    version: Version | None
    extensions: tuple[str, ...]
    included: Mapping[tuple[str, str], Source]
    """By the file that included it, and the name that it used."""

    @cached_property
    def outline(self) -> Outline:
        return read_outline(self.tokens)

    @cached_property
    def uses(self) -> Mapping[str, list[int]]:
        """Where each name stands, other than as a member or a swizzle."""
        places = defaultdict(list)
        for index, token in enumerate(self.tokens):
            if token.kind == NAME and not (index and self.tokens[index - 1].text == "."):
                places[token.text].append(index)
        return dict(places)

    @cached_property
    def enclosing(self) -> Mapping[int, int]:
        """From each token to the innermost bracket around it."""
        around: dict[int, int] = {}
        unclosed: list[int] = []
        for index in range(len(self.tokens)):
            if unclosed:
                around[index] = unclosed[-1]
            if (other := self.outline.partner.get(index, index)) > index:
                unclosed.append(index)
            elif other < index:
                unclosed.pop()
        return around

    def renamed(self, names: Mapping[str, str]) -> "Unit":
        """With other text, which may be empty, in place of some words wherever they stand."""
        edits = Edits(self)
        for index, token in enumerate(self.tokens):
            if token.text in names:
                edits.replace(range(index, index + 1), names[token.text])
        return edits.applied()


class Edits:
    """Changes by token index, which all take effect together."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._inserted: defaultdict[int, list[Token]] = defaultdict(list)
        self._removed: set[int] = set()

    def insert(self, index: int, text: str) -> None:
        """Before that token."""
        tokens = self._unit.tokens
        self._inserted[index] += written_at(tokens[min(index, len(tokens) - 1)], text)

    def append(self, index: int, text: str) -> None:
        """After that token."""
        self._inserted[index + 1] += written_at(self._unit.tokens[index], text)

    def wrap(self, span: range, before: str, after: str) -> None:
        self.insert(span.start, before)
        self._inserted[span.stop] += written_at(
            self._unit.tokens[span[-1]]._replace(spaced=False), after
        )

    def remove(self, span: Iterable[int]) -> None:
        self._removed.update(span)

    def replace(self, span: range, text: str) -> None:
        self.insert(span.start, text)
        self.remove(span)

    def applied(self) -> Unit:
        if not self._inserted and not self._removed:
            return self._unit
        old, start = self._unit.tokens, 0
        tokens: list[Token] = []
        for index in sorted({*self._inserted, *self._removed}):
            tokens += old[start:index]
            tokens += self._inserted.get(index, ())
            start = index + (index in self._removed)
        tokens += old[start:]
        return replace(self._unit, tokens=tuple(tokens))
