"""The strings in a JavaScript, TypeScript, Lua or C file, with those that are joined made one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._base.limits import MAX_SHADER_BYTES

_LEXEME = re.compile(
    r"""
      (?P<skipped> [\s\\]+ | //[^\n]* | /\*.*?(?:\*/|\Z)
        | --\[(?P<comment_level>=*)\[.*?(?:\](?P=comment_level)\]|\Z) | (?<![\w\])])--[^\n]* )
    | `(?P<template>(?:[^`\\]|\\.?)*+)`?
    | \[(?P<level>=*)\[(?P<long>.*?)(?:\](?P=level)\]|\Z)
    | R"(?P<tag>\w{0,16})\((?P<raw>.*?)(?:\)(?P=tag)"|\Z)
    | "(?P<double>(?:[^"\\\n]|\\.)*+)"?
    | '(?P<single>(?:[^'\\\n]|\\.)*+)'?
    | (?P<macro>\w{0,40}(?:STRINGI[FZ]\w{1,2}|SHADER_STRING))\s*\(
    | (?P<name>[\w$]++(?:(?:\.|::)[\w$]++)*+)
    | (?P<symbol>\+=|\.\.|.)
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(.?)|[^\\\n]+|\n", re.DOTALL)
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "\n": ""}
_COMMENT_OR_PARENTHESIS = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)|[()]", re.DOTALL)
_PLACEHOLDER = re.compile(r"\$\{\s*([^{}]*?)\s*\}")
_JOINERS = ("+", "..")


class Piece(NamedTuple):
    text: str
    line: int
    is_unknown: bool = False
    """If so, `text` is an expression whose value only running the file would tell."""


class _Lexeme(NamedTuple):
    kind: str
    """"string", "name", or the symbol itself."""
    pieces: list[Piece]
    """A name is one piece, and unknown."""


def read_strings(text: str) -> Iterator[list[Piece]]:
    """A name that stands for an earlier string of the file is replaced by that."""
    lexemes = [*_lex(text), _Lexeme("", []), _Lexeme("", [])]
    known: dict[str, list[Piece]] = {}
    appended: dict[str, list[Piece]] = {}
    budget = 4 * MAX_SHADER_BYTES  # names can double a string again and again
    index = 0
    while index < len(lexemes) - 2:
        start = index
        operands, index = _expression(lexemes, index)
        if all(each.kind != "string" and each.pieces[0].text not in known for each in operands):
            continue
        if len(operands) == 1 and operands[0].kind == "name":
            continue
        pieces: list[Piece] = []
        for piece in (piece for operand in operands for piece in operand.pieces):
            value = known.get(piece.text, [piece]) if piece.is_unknown else [piece]
            budget -= sum(len(each.text) + 1 for each in value)
            pieces += value if budget > 0 or not piece.is_unknown else [piece]
        name, operator = _assigned_to(lexemes, start)
        if operator == "+=" and name in known:
            known[name] += pieces
        elif name:
            if name in appended and not any(
                o.pieces[:1] and o.pieces[0].text == name for o in operands
            ):
                yield appended[name]
            known[name] = appended[name] = pieces
        else:
            yield pieces
    yield from appended.values()


def _assigned_to(lexemes: list[_Lexeme], start: int) -> tuple[str, str]:
    """The name and the operator in "name = ", "name += ", "name: string = " or "name[] = "."""
    index = start - 1
    index -= index >= 0 and lexemes[index].kind == "["  # an array of lines
    if index < 1 or (operator := lexemes[index].kind) not in ("=", "+="):
        return "", ""
    index -= 3 if index >= 3 and lexemes[index - 2].kind in (":", "[") else 1
    return (lexemes[index].pieces[0].text, operator) if lexemes[index].kind == "name" else ("", "")


def _expression(lexemes: list[_Lexeme], index: int) -> tuple[list[_Lexeme], int]:
    """The operands that are joined from `index` on, and where the file goes on."""
    operands: list[_Lexeme] = []
    has_main, depth = False, 0
    while (operand := lexemes[index]).kind in ("string", "name"):
        operands.append(operand)
        content = "".join(piece.text for piece in operand.pieces)
        depth += content.count("{") - content.count("}")
        has_main = has_main or "main" in content
        is_whole = has_main and depth <= 0 and "}" in content
        after, beyond = lexemes[index + 1], lexemes[index + 2]
        if after.kind in _JOINERS:
            index += 2
        elif operand.kind == after.kind == "string":
            index += 1
        elif (operand.kind, after.kind, beyond.kind) == ("string", ",", "string") and not is_whole:
            operands.append(_Lexeme("string", [Piece("\n", operand.pieces[-1].line)]))
            index += 2  # an array of lines
        else:
            break
    return operands, min(index + 1, len(lexemes) - 2)


def _lex(text: str) -> Iterator[_Lexeme]:
    position, line = 0, 1
    while match := _LEXEME.match(text, position):
        kind, end = match.lastgroup or "skipped", match.end()
        if kind == "macro":
            body, end = _macro_argument(text, end)
            yield _Lexeme("string", _unescape(body, line + match[0].count("\n")))
        elif kind == "name":
            yield _Lexeme(kind, [Piece(match[0], line, is_unknown=True)])
        elif kind == "symbol":
            yield _Lexeme(match[0], [])
        elif kind == "template":
            yield _Lexeme("string", _fill_in(match[kind], line))
        elif kind != "skipped":
            body = match[kind].replace("\\", "\\\\") if kind in ("long", "raw") else match[kind]
            yield _Lexeme("string", _unescape(body, line))
        line += text.count("\n", position, end)
        position = end


def _macro_argument(text: str, start: int) -> tuple[str, int]:
    """What C's preprocessor would make a string of, and where it ends."""
    kept: list[str] = []
    done, depth = start, 1
    for match in _COMMENT_OR_PARENTHESIS.finditer(text, start):
        depth += {"(": 1, ")": -1}.get(match[0], 0)
        if depth == 0:
            return "".join(kept) + text[done : match.start()], match.end()
        if match[0].startswith("/"):
            kept += [text[done : match.start()], " " + "\n" * match[0].count("\n")]
            done = match.end()
    return "".join(kept) + text[done:], len(text)


def _fill_in(template: str, line: int) -> list[Piece]:
    pieces, done = [], 0
    for match in _PLACEHOLDER.finditer(template):
        if not template.endswith("\\", 0, match.start()):
            pieces += _unescape(template[done : match.start()], line)
            line += template.count("\n", done, match.end())
            pieces.append(Piece(match[1], line, is_unknown=True))
            done = match.end()
    return pieces + _unescape(template[done:], line)


def _unescape(body: str, line: int) -> list[Piece]:
    pieces = []
    for match in _ESCAPE.finditer(body):
        escaped = match[1]
        pieces.append(Piece(match[0] if escaped is None else _ESCAPES.get(escaped, escaped), line))
        line += match[0].endswith("\n")
    return pieces or [Piece("", line)]
