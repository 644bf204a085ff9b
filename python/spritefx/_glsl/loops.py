"""Making every loop of a shader count its turns. See shaders/host/loop_guard.glsl."""

import re

from .source import LOOP

_LOOP_OR_PARENTHESIS = re.compile(rf"{LOOP.pattern}|[()]")
_SEMICOLON_NEXT = re.compile(r"\s*;")


def guard_loops(code: str) -> str:
    """The code with a guard in each loop, and every line where it was."""
    insertions: list[tuple[int, str]] = []
    unclosed: list[re.Match[str]] = []
    for token in _LOOP_OR_PARENTHESIS.finditer(code):
        if token[0] != ")":
            unclosed.append(token)
        elif unclosed and (keyword := (opening := unclosed.pop())[1]):
            if keyword == "while" and _SEMICOLON_NEXT.match(code, token.end()):
                # The end of a do-while has no body to put it in.
                insertions += [(opening.end(), "!sfx_spent() && ("), (token.start(), ")")]
            else:
                # Left out of the condition, it lets the compiler unroll and then drop the guard.
                insertions.append((token.end(), " if (sfx_spent()) break; else "))
    pieces, done = [], 0
    for offset, text in sorted(insertions):
        pieces += [code[done:offset], text]
        done = offset
    return "".join(pieces) + code[done:]
