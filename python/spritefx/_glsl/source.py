"""One stage of a shader, with a way back to the lines of the user's file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(
    r"(?:^|(?<=[;}]))[ \t]*(?:(?:flat|smooth|invariant|centroid)\s+)?"
    r"(?P<qualifier>uniform|attribute|varying|in|out)\s+(?:(?:lowp|mediump|highp)\s+)?"
    r"(?P<type>\w+)\s+(?P<names>[^;{}#]{1,2000});",
    re.MULTILINE,
)
_DECLARATOR = re.compile(r"(?:^|,)\s*(?P<name>[A-Za-z_]\w*)\s*(?:\[(?P<length>[^\]]*)\])?")
_LAYOUT = re.compile(r"\blayout\s*\(\s*location\s*=\s*\d+\s*\)")
LOOP = re.compile(r"\b(for|while)\s*\(")


class Declaration(NamedTuple):
    """A variable through which a shader talks to the outside."""

    qualifier: str
    type: str
    name: str
    length: str | None
    """What stands between an array's brackets."""
    start: int
    """Where the name is in `Source.code`."""


@dataclass(frozen=True)
class Source:
    text: str
    """Plain GLSL, free of any wrapper."""
    file: str
    file_text: str
    file_lines: tuple[int, ...]
    """For each line of `text`, its number in the file."""

    @classmethod
    def plain(cls, text: str, file: str) -> "Source":
        return cls(text, file, text, tuple(range(1, text.count("\n") + 2)))

    @cached_property
    def code(self) -> str:
        """The text, with spaces in place of comments and of locations (we bind by name)."""
        return _LAYOUT.sub(blank, strip_comments(self.text))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(re.findall(r"\w+", self.code))

    @cached_property
    def version(self) -> str | None:
        """What follows #version, such as "300 es"."""
        found = re.search(
            r"^[ \t]*#[ \t]*version[ \t]+(\d{1,3})[ \t]*(es)?", self.code, re.MULTILINE
        )
        return " ".join(filter(None, found.groups())) if found else None

    def declarations(self, *qualifiers: str) -> Iterator[Declaration]:
        for statement in _DECLARATION.finditer(self.code):
            if statement["qualifier"] not in qualifiers:
                continue
            names = re.sub(r"\([^()]*\)", blank, statement["names"])
            for each in _DECLARATOR.finditer(names):
                start = statement.start("names") + each.start("name")
                yield Declaration(
                    statement["qualifier"], statement["type"], each["name"], each["length"], start
                )

    def line_at(self, offset: int) -> int:
        """The line of `text` that holds a character, counted from 1."""
        return self.text.count("\n", 0, offset) + 1

    def locate(self, line: int) -> tuple[int, str]:
        """The number and content of the file's line for a line of `text`."""
        number = self.file_lines[min(max(line, 1), len(self.file_lines)) - 1]
        return number, self.file_text.split("\n")[number - 1]


def blank(match: re.Match[str]) -> str:
    """Spaces in place of a match, so that no later character changes its line or offset."""
    return re.sub(r"[^\n]", " ", match[0])


def strip_comments(text: str) -> str:
    return _COMMENT.sub(blank, text)
