"""Finding the GLSL in a file, which may be JavaScript, TypeScript, Lua or C.

Suffixes mislead, so only the content counts: any string that defines main is a shader, and a file
with no such string is plain GLSL.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .errors import OtherKindError, error_at
from .host_strings import Piece, read_strings
from .source import Source
from .tokens import NAME, Token, split_lines, tokenize

_UNKNOWN = "sfx_unknown_"


class Shaders(NamedTuple):
    vertex: list[Source]
    fragment: list[Source]


def unwrap(text: str, file: str) -> Shaders:
    """Every shader in a file, by stage."""
    whole = Source.plain(text, file)
    found = Shaders([], [])
    for pieces in read_strings(text):
        if "main" not in "".join(piece.text for piece in pieces):
            continue
        source = _join(pieces, whole)
        if _count_mains(tokens := tokenize(source)):
            _refuse_unknowns(tokens, pieces)
            _sort_into(found, source, tokens)
    if not any(found):
        tokens = tokenize(whole)
        if all(token.text != "main" for token in tokens):
            raise OtherKindError(f"{file}: there is no shader here: nothing defines main()", file)
        _sort_into(found, whole, tokens)
    for sources in found:
        sources.sort(key=lambda source: source.file_lines[-1])
    return found


def _count_mains(tokens: Sequence[Token]) -> int:
    return sum((a.text, b.text) == ("main", "(") for a, b in pairwise(tokens))


def _refuse_unknowns(tokens: Sequence[Token], pieces: list[Piece]) -> None:
    """One that lies in a comment does no harm."""
    for token in tokens:
        if _UNKNOWN in token.text and token.kind == NAME:
            number = token.text.partition(_UNKNOWN)[2].partition("_")[0]
            name = (
                pieces[int(number)].text
                if number.isdecimal() and int(number) < len(pieces)
                else "?"
            )
            raise error_at(
                token,
                f"{name} is filled in by the JavaScript, Lua or C around the shader, and is no "
                "earlier string of this file: write out its value, or make it a uniform",
            )


def _sort_into(found: Shaders, source: Source, tokens: Sequence[Token]) -> None:
    places_vertices = any(token.text == "gl_Position" for token in tokens)
    switches = _stage_switches(source) if places_vertices and _count_mains(tokens) > 1 else None
    if not switches:
        (found.vertex if places_vertices else found.fragment).append(source)
        return
    for sources, name in zip(found, switches, strict=True):
        line = f"#define {name} 1\n" if name else "\n"
        lines = (source.file_lines[0], *source.file_lines)
        sources.append(Source(line + source.text, source.file, source.file_text, lines))


def _stage_switches(source: Source) -> tuple[str, str] | None:
    """The macros that choose each stage, where both are under #ifdef VERTEX and the like."""
    tested = [
        token.text
        for line in split_lines(source)
        if [token.text for token in line[:2]] in (["#", "if"], ["#", "ifdef"], ["#", "elif"])
        for token in line[2:]
        if not token.text.startswith("GL_")
    ]
    vertex = [name for name in tested if "VERT" in name or "VS" in name.split("_")]
    fragment = [n for n in tested if "FRAG" in n or "PIXEL" in n or "FS" in n.split("_")]
    return ("".join(vertex[:1]), "".join(fragment[:1])) if vertex or fragment else None


def _join(pieces: list[Piece], whole: Source) -> Source:
    """Lay the pieces out so that each line of GLSL comes from one line of the file."""
    lines: list[list[str]] = [[]]
    numbers = [pieces[0].line]
    started = unbreakable = False
    for index, (content, number, is_unknown) in enumerate(pieces):
        text = f" {_UNKNOWN}{index}_ " if is_unknown else content
        moved_on = started and number != numbers[-1] and not unbreakable
        if text == "\n" or (moved_on and lines[-1][-1].endswith((";", "{", "}", " ", ",", ")"))):
            lines.append([])
            numbers.append(number)
            started = unbreakable = False
        if text != "\n":
            lines[-1].append(text)
            unbreakable = unbreakable or "#" in text or "//" in text
            if not started and text.strip():
                started, numbers[-1] = True, number
    return Source("\n".join(map("".join, lines)), whole.file, whole.text, tuple(numbers))
