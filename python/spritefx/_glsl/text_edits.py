"""Changing a shader's text where it stands, so that its comments and layout stay the user's own."""

from collections.abc import Mapping, Sequence

from .preprocess import included_name
from .source import Source
from .tokens import Token, split_lines


class TextEdits:
    def __init__(self, source: Source) -> None:
        self._text = source.text
        self._edits: list[tuple[int, int, str]] = []

    def replace(self, tokens: Sequence[Token], text: str = "") -> None:
        """From the first of some tokens to the last. They must come straight from the source."""
        self._edits.append((tokens[0].start, tokens[-1].start + len(tokens[-1].text), text))

    def insert(self, offset: int, text: str) -> None:
        self._edits.append((offset, offset, text))

    def applied(self) -> str:
        pieces, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: edit[:2]):
            if start >= done:  # or it lies within one that is made already
                pieces += [self._text[done:start], text]
                done = end
        return "".join(pieces) + self._text[done:]


def directive_of(line: Sequence[Token]) -> str:
    """Such as "define", or nothing for a line of code."""
    return line[1].text if line[0].text == "#" and len(line) > 1 else ""


def standing_alone(
    source: Source, included: Mapping[tuple[str, str], Source], defines: Mapping[str, str | None]
) -> Source:
    """With the files that it includes pasted in, and macros from outside written into it."""
    pasted: set[str] = set()

    def text_of(each: Source, around: tuple[str, ...]) -> str:
        edits = TextEdits(each)
        for line in split_lines(each):
            word, operand = directive_of(line), [token.text for token in line[2:3]]
            other = included.get((each.file, included_name(line[2:]) or ""))
            if word == "include":
                is_new = other and other.file not in (*around, *pasted)
                edits.replace(
                    line, text_of(other, (*around, other.file)) if other and is_new else ""
                )
            elif word == "pragma" and operand == ["once"]:
                pasted.add(each.file)
                edits.replace(line)
            elif word in ("define", "undef") and not defines.keys().isdisjoint(operand):
                edits.replace(line)
            elif word not in ("ifdef", "ifndef"):
                for index, token in enumerate(line):
                    is_tested = "defined" in (t.text for t in line[max(index - 2, 0) : index])
                    if defines.get(token.text, "") is None and not is_tested:
                        edits.replace([token], "0")
        return edits.applied()

    if not included and not defines:
        return source
    lines = "".join(
        f"#define {name} {text}\n" for name, text in defines.items() if text is not None
    )
    whole = Source.plain(text_of(source, (source.file,)), source.file)
    return Source.plain(after_header(whole, lines).applied(), source.file)


def after_header(source: Source, text: str) -> TextEdits:
    """Edits that begin by adding lines at the top, but after any #version and #extension."""
    offset = depth = 0
    pending = False
    for line in split_lines(source):
        word = directive_of(line)
        depth += word.startswith("if") - (word == "endif")
        pending = pending or word in ("version", "extension")
        if pending and depth <= 0:
            offset, pending = source.text.find("\n", line[-1].start) + 1 or len(source.text), False
    edits = TextEdits(source)
    edits.insert(offset, text)
    return edits
