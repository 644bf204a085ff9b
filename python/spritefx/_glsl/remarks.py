"""What a shader's comments say about its uniforms."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from .source import Source
from .tokens import comments
from .unit import Unit

_LONGEST = 200
_NUMBER = r"[-+]?(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[-+]?\d+)?"
_LOW, _HIGH = rf"(?P<low>{_NUMBER})f?", rf"(?P<high>{_NUMBER})f?"
_LIST = rf"\s*{_LOW}\s*,\s*{_HIGH}\s*(?:,\s*(?P<step>{_NUMBER})f?\s*)?"
_SPANS = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"(?:range|slider)\W{{0,3}}?[\[(]?{_LIST}",
        rf"\bmin\W{{0,3}}?{_LOW}\W+max\W{{0,3}}?{_HIGH}",
        rf"between {_LOW} and {_HIGH}",
        # With ~ and the words for "to" of Chinese, but not within a date or a version.
        rf"(?<![\w.-]){_LOW}\s*(?:\.\.\.?|to|->|[-~\u2013\uff5e\u5230\u81f3])\s*{_HIGH}(?![-.]?\d)",
        rf"(?<![\w\]])[\[(]{_LIST}[\])]",
    )
]


class Remark(NamedTuple):
    text: str = ""
    span: tuple[float, float] | None = None
    step: float | None = None


def remarks_on_uniforms(units: Iterable[Unit]) -> dict[str, Remark]:
    """From the comment that ends each one's line, or else the one that has the line above."""
    known: dict[int, dict[int, str]] = {}
    remarks: dict[str, Remark] = {}
    for unit in units:
        for _, variable in unit.outline.variables("uniform"):
            token = unit.tokens[variable.name_index]
            if id(token.source) not in known:
                known[id(token.source)] = _comments_by_line(token.source)
            if text := known[id(token.source)].get(token.line):
                remarks.setdefault(variable.name, read_remark(text))
    return remarks


def read_remark(text: str) -> Remark:
    """With the first range in it, such as 0..1, [0, 8], "-1 to 1" or range(0, 5, 0.1)."""
    words = " ".join(text.split())[:_LONGEST]
    shown = words if words.isprintable() else ""  # in an encoding that we cannot know
    for match in (each for pattern in _SPANS for each in pattern.finditer(words)):
        low, high = float(match["low"]), float(match["high"])
        step = float(match.groupdict().get("step") or 0)
        if low < high and math.isfinite(high - low) and step < high - low:
            return Remark(shown, (low, high), step if step > 0 else None)
    return Remark(shown)


def _comments_by_line(source: Source) -> dict[int, str]:
    """By the line that each is about."""
    beside, above = {}, {}
    lines = source.text.split("\n")
    for line, before, comment in comments(source):
        text = comment.strip("/*!< \t\n")
        if before.strip() or not lines[line - 1].rstrip().endswith(comment.split("\n")[0].rstrip()):
            beside[line] = text
        elif not text.startswith("uniform "):  # a declaration that was put aside
            above[line + comment.count("\n") + 1] = text
    return above | beside
