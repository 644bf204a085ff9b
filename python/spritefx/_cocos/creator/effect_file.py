"""The parts of a .effect file: its YAML, and its programs."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from ..._glsl.errors import Fault, ShaderError, error_for
from ..._glsl.source import Source

_OPENING = re.compile(
    r"//[^\n]*|/\*.*?(?:\*/|\Z)|\b(?:CCEffect|CCProgram\s*(?P<program>[\w-]+))\s*(?P<brace>%\{)",
    re.DOTALL,
)
_CLOSING = re.compile(r"\}%|%\}")
_OLDEST_FORM = re.compile(r"^%% *[\w-]+ *\{", re.MULTILINE)
_HASH_COMMENT = re.compile(r"#.*")
_QUOTED_OR_SLASH_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|//.*""")
_TIGHT_COLON = re.compile(r"(?<=\w):(?=[\[{])")  # as in range:[0, 1], which the editor allows
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\uf8ff\ufeff\ufffe\uffff]")


class Node(NamedTuple):
    """A YAML value, and its line in the file. What is missing has the value None."""

    value: Any
    line: int

    def get(self, key: str) -> "Node":
        if not isinstance(self.value, Mapping) or key not in self.value:
            return Node(None, self.line)
        return Node(self.value[key], self._line_of(key))

    def items(self) -> list[tuple[str, "Node"]]:
        keys = self.value if isinstance(self.value, Mapping) else ()
        return [(str(key), Node(self.value[key], self._line_of(key))) for key in keys]

    def elements(self) -> list["Node"]:
        values = self.value if isinstance(self.value, list) else ()
        return [Node(value, self._line_of(index)) for index, value in enumerate(values)]

    def _line_of(self, key: object) -> int:
        """A key that was merged in, or that no file holds, has none of its own."""
        places = getattr(getattr(self.value, "lc", None), "data", None) or {}
        return places[key][0] + 1 if key in places else self.line


@dataclass(frozen=True, eq=False)
class EffectFile:
    whole: Source
    programs: Mapping[str, Source]
    yaml: Node
    slash_comments: list[int] = field(default_factory=list)
    """The lines of the YAML that have a // comment, which only Creator 2 allows."""

    def fault(self, place: Node, message: str) -> Fault:
        return Fault(self.whole, place.line, message)

    def error(self, place: Node, message: str) -> ShaderError:
        return error_for([self.fault(place, message)])


def is_effect(text: str, file: str) -> bool:
    if file.lower().endswith(".effect"):
        return True
    return "%{" in text and any(match["brace"] for match in _OPENING.finditer(text))


@lru_cache(maxsize=32)
def read_effect(text: str, file: str) -> EffectFile:
    whole = Source.plain(text, file)
    parts: dict[str | None, Source] = {}
    position, line = 0, 1
    while opening := _OPENING.search(text, position):
        line += text.count("\n", position, opening.end())
        position = opening.end()
        if not opening["brace"]:
            continue
        if not (closing := _CLOSING.search(text, position)):
            raise error_for([Fault(whole, line, "this %{ is never closed by }%")])
        body = text[position : closing.start()]
        lines = tuple(range(line, line + body.count("\n") + 1))
        parts[opening["program"]] = Source(body, file, text, lines)
        position, line = closing.end(), lines[-1]
    if (description := parts.pop(None, None)) is None:
        advice = "an effect needs one"
        if _OLDEST_FORM.search(text):
            advice = "this is the form of Creator 2.1, which later editors refuse too"
        raise error_for([Fault(whole, 1, f"there is no CCEffect %{{ ... }}%: {advice}")])
    yaml, slash_comments = _read_yaml(description, whole)
    return EffectFile(
        whole, {name or "": part for name, part in parts.items()}, yaml, slash_comments
    )


def _read_yaml(description: Source, whole: Source) -> tuple[Node, list[int]]:
    from ruamel.yaml import YAML  # slow to import, and only effects need it
    from ruamel.yaml.error import YAMLError

    first = description.file_lines[0]
    # The editor takes every # for a comment, even in quotes, and a tab for two spaces.
    text = _UNPRINTABLE.sub("?", description.text.replace("\t", "  "))
    lines = _HASH_COMMENT.sub("", text).split("\n")
    bare = [_QUOTED_OR_SLASH_COMMENT.sub(lambda match: match[1] or "", line) for line in lines]
    reader = YAML()
    reader.composer.warn_double_anchors = False  # YAML allows them
    try:
        value = reader.load("\n" * (first - 1) + _TIGHT_COLON.sub(": ", "\n".join(bare)))
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = min(mark.line + 1, description.file_lines[-1]) if mark else first
        problem = getattr(error, "problem", None) or error
        raise error_for([Fault(whole, line, f"the YAML is not valid: {problem}")]) from None
    except (RecursionError, ValueError, TypeError, LookupError, AssertionError, AttributeError):
        raise error_for(
            [Fault(whole, first, "the YAML is not valid, or nests too deeply")]
        ) from None
    commented = [first + index for index, line in enumerate(lines) if line != bare[index]]
    return Node(value, first), commented
