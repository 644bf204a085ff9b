"""Tokens as text for people to read, with the indents and comments of their sources."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from .source import Source
from .tokens import Token, comments, kind_of


class Comments:
    """Those of one source, by the lines that are to be printed."""

    def __init__(self, source: Source, printed: Sequence[int] = ()) -> None:
        self.lines = source.text.split("\n")
        self.above: defaultdict[int, list[str]] = defaultdict(list)
        self.after: defaultdict[int, str] = defaultdict(str)
        for line, before, text in comments(source):
            if before.strip():
                self.after[line] += f" {text}"
            elif printed:
                following = printed[min(bisect_left(printed, line), len(printed) - 1)]
                self.above[following].append(before + text)


def readable(tokens: Sequence[Token]) -> str:
    runs = [list(run) for _, run in groupby(tokens, lambda token: (id(token.source), token.line))]
    known: dict[int, Comments] = {}
    lines: list[str] = []
    for run in runs:
        source, number = run[0].source, run[0].line
        if id(source) not in known:
            printed = sorted({each[0].line for each in runs if each[0].source is source})
            known[id(source)] = Comments(source, printed)
        found = known[id(source)]
        above, original = found.above.pop(number, []), found.lines[number - 1]
        if lines and not found.lines[max(number - len(above) - 2, 0)].strip():
            lines.append("")
        indent = original[: len(original) - len(original.lstrip())]
        lines += [*above, *(indent + statement for statement in _statements(run))]
        lines[-1] += found.after.pop(number, "")
    return "\n".join(lines) + "\n"


def _statements(run: list[Token]) -> Iterator[str]:
    """The user's line stays whole. What a rewrite added to it gets lines of its own."""
    text, depth = run[0].text, 0
    for before, token in pairwise(run):
        depth += (before.text == "(") - (before.text == ")")
        is_added = not (_is_verbatim(before) and _is_verbatim(token))
        if before.text in (";", "{") and depth <= 0 and is_added:
            yield text
            text = token.text
        else:
            joined = before.text + token.text
            would_fuse = kind_of(joined) or joined[len(before.text) - 1 :][:2] in ("//", "/*")
            text += " " * bool(token.spaced or would_fuse) + token.text
    yield text


def _is_verbatim(token: Token) -> bool:
    return token.source.text.startswith(token.text, token.start)
