"""Finding the GLSL in a file, which may be JavaScript, TypeScript, Lua or C.

Suffixes mislead, so only the content counts: any string that defines main is a shader, and a file
with no such string is plain GLSL.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .errors import ShaderError, error_at
from .source import Source, strip_comments

_TOKEN = re.compile(
    r"""
      //[^\n]* | /\*.*?(?:\*/|\Z)                                   # C and JS comments
    | --\[(?P<comment_level>=*)\[.*?(?:\](?P=comment_level)\]|\Z)   # Lua comments
    | (?<![\w\])])--[^\n]*
    | `(?P<template>(?:[^`\\]|\\.?)*+)`?
    | \[(?P<level>=*)\[(?P<long>.*?)(?:\](?P=level)\]|\Z)
    | \bR"(?P<tag>\w{0,16})\((?P<raw>.*?)(?:\)(?P=tag)"|\Z)
    | "(?P<double>(?:[^"\\\n]|\\.)*+)"?
    | '(?P<single>(?:[^'\\\n]|\\.)*+)'?
    | \b(?P<macro>\w{0,40}(?:STRINGI[FZ]\w{1,2}|SHADER_STRING))\s*\(
    """,
    re.VERBOSE | re.DOTALL,
)
_JOINER = re.compile(r"[\s\\]*+(?:\+|\.\.|(?P<comma>,)|;?\s*+\w++\s*+\+=)?[\s\\]*+")
# In Shift JIS, GBK and Big5 a comment's last byte can look like a backslash. It escapes nothing.
_ESCAPE = re.compile(r"(?<=[^\0-\x7f])\\(?=\n)|\\(.?)|[^\\\n]+|\n", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": ""}
_PARENTHESIS = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)|[()]", re.DOTALL)
_MAIN = re.compile(r"\bmain\s*\(")
_CREATOR = re.compile(r"^[ \t]*(?:CCEffect|CCProgram[ \t]+[\w-]+)\s*%\{", re.MULTILINE)
_STAGE_SWITCH = re.compile(
    r"^[ \t]*#[ \t]*(?:ifdef|if|elif)\b[ \t(]*(?:defined[ \t(]*)?(\w+)", re.MULTILINE
)


class Shaders(NamedTuple):
    vertex: list[Source]
    fragment: list[Source]


class _Piece(NamedTuple):
    text: str
    line: int


def unwrap(text: str, file: str) -> Shaders:
    """Every shader in a file, by stage."""
    whole = Source.plain(text, file)
    if creator := _CREATOR.search(whole.code):
        message = (
            "Cocos Creator .effect files are not supported: "
            "spritefx runs classic sprite shaders, which use CC_Texture0 and v_texCoord"
        )
        raise error_at(whole, [(whole.line_at(creator.start()), message)])
    sources = [_join(pieces, whole) for pieces in _strings(text)]
    sources = [source for source in sources if _MAIN.search(source.code)]
    for source in sources:
        if (at := source.code.find("${")) >= 0:
            message = "${...} is filled in by JavaScript: write the value, or make it a uniform"
            raise error_at(source, [(source.line_at(at), message)])
    if not sources:
        if "main" not in whole.words:
            raise ShaderError(f"{file}: there is no shader here: nothing defines main()", file)
        if both := _split_by_macro(whole):
            return both
        sources = [whole]
    return Shaders(
        vertex=[source for source in sources if "gl_Position" in source.words],
        fragment=[source for source in sources if "gl_Position" not in source.words],
    )


def _split_by_macro(whole: Source) -> Shaders | None:
    """Both stages as plain GLSL, under #ifdef VERTEX and the like."""
    switches = _STAGE_SWITCH.findall(whole.code)
    vertex = [name for name in switches if re.search(r"VERT|(^|_)VS($|_)", name)]
    fragment = [
        name for name in switches if re.search(r"^(?!GL_).*(FRAG|PIXEL)|(^|_)FS($|_)", name)
    ]
    if (
        len(_MAIN.findall(whole.code)) < 2
        or "gl_Position" not in whole.words
        or not vertex + fragment
    ):
        return None

    def defining(names: list[str]) -> list[Source]:
        line = f"#define {names[0]} 1\n" if names else "\n"
        return [Source(line + whole.text, whole.file, whole.text, (1, *whole.file_lines))]

    return Shaders(defining(vertex), defining(fragment))


def _strings(text: str) -> Iterator[list[_Piece]]:
    """Each string of the host language, with those that are joined to it."""
    run: list[_Piece] = []
    gap, content, position, line = "", "", 0, 1
    has_main, depth = False, 0
    while token := _TOKEN.search(text, position):
        gap += text[position : token.start()]
        line += text.count("\n", position, token.start())
        pieces, position = _content(token, line)
        line += text.count("\n", token.start(), position)
        if pieces is None:
            continue
        joiner = _JOINER.fullmatch(gap)
        closed = has_main and depth <= 0 and "}" in content
        if run and (not joiner or (joiner["comma"] and closed)):
            yield run
            run, has_main, depth = [], False, 0
        elif run and joiner and joiner["comma"]:  # an array of lines
            run.append(_Piece("\n", line))
        content = "".join(piece.text for piece in pieces)
        depth += content.count("{") - content.count("}")
        has_main = has_main or "main" in content
        run += pieces
        gap = ""
    if run:
        yield run


def _content(token: re.Match[str], line: int) -> tuple[list[_Piece] | None, int]:
    """A string's text (None for a comment), and where the file goes on."""
    text, kind = token.string, token.lastgroup
    if kind in (None, "comment_level"):
        return None, token.end()
    if kind == "macro":
        end = _closing_parenthesis(text, token.end())
        body = strip_comments(text[token.end() : end])
        return _unescape(body, line + token[0].count("\n")), min(end + 1, len(text))
    body = token[kind or 0]
    if kind in ("long", "raw"):
        body = body.replace("\\", "\\\\")
    return _unescape(body, line), token.end()


def _closing_parenthesis(text: str, start: int) -> int:
    depth = 1
    for token in _PARENTHESIS.finditer(text, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            return token.start()
    return len(text)


def _unescape(body: str, line: int) -> list[_Piece]:
    pieces = []
    for token in _ESCAPE.finditer(body):
        escaped = token[1]
        pieces.append(_Piece(token[0] if escaped is None else _ESCAPES.get(escaped, escaped), line))
        line += token[0].endswith("\n")
    return pieces


def _join(pieces: list[_Piece], whole: Source) -> Source:
    """Lay the pieces out so that each line of GLSL comes from one line of the file."""
    lines: list[list[str]] = [[]]
    numbers = [pieces[0].line if pieces else 1]
    started = unbreakable = False
    for text, number in pieces:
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
