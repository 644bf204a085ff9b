"""Wording what is wrong with a shader in terms of the user's own file."""

import re
from collections.abc import Iterable

from .._base.limits import MAX_LOOP_TURNS
from .source import LOOP, Source

# Mesa writes "0:12(5): error: ...", and NVIDIA "0(12) : error C0000: ...".
_LOG_LINE = re.compile(r"\d+(?::(\d+)\(\d+\)|\((\d+)\) ): (?:preprocessor )?error(?: C\d+)?: (.*)")
_LUA_COMMENT = re.compile(r"(?:^|[;{})])[ \t]*--(?![ \t]*\w+[ \t]*[;,)\[.])", re.MULTILINE)
_MOST_SHOWN = 20
_WIDEST_SHOWN = 200


class ShaderError(ValueError):
    """A shader cannot be read, compiled or run to its end.

    Attributes
    ----------
    file : str or None
    line : int or None
        Where the first fault is, counted in the user's file.
    """

    __module__ = "spritefx"

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.file = file
        self.line = line


def error_at(source: Source, faults: Iterable[tuple[int, str]]) -> ShaderError:
    """An error that quotes each fault's line. Lines are counted in `source.text`."""
    faults = list(dict.fromkeys(faults))[:_MOST_SHOWN]
    paragraphs = []
    for line, message in faults:
        number, content = source.locate(line)
        paragraphs.append(
            f"{source.file}:{number}: {message}\n    {content.strip()[:_WIDEST_SHOWN]}"
        )
    return ShaderError("\n".join(paragraphs), source.file, source.locate(faults[0][0])[0])


def compile_error(source: Source, log: str, lines_ahead: int) -> ShaderError:
    """For a stage that did not compile, with `lines_ahead` of ours in front of it."""
    log = _in_users_words(log)
    last = source.line_at(len(source.text.rstrip()))
    faults = [
        (min(int(mesa or nvidia) - lines_ahead, last), message)
        for mesa, nvidia, message in _LOG_LINE.findall(log)
    ]
    if comment := _LUA_COMMENT.search(source.code):
        message = "'--' starts a comment in Lua, but not in GLSL: use //"
        faults.insert(0, (source.line_at(comment.end()), message))
    if not faults:
        return ShaderError(f"{source.file}: {log.strip()}", source.file)
    return error_at(source, faults)


def link_error(sources: Iterable[Source], log: str) -> ShaderError:
    """A link log has no line numbers, but the name that it quotes leads to one."""
    errors = re.findall(r"error(?: C\d+)?: (.*)", log) or [log]
    message = _in_users_words(errors[0]).strip()
    if re.search("no matching output|not written by", message):
        message += "; pass a vertex shader that writes it"
    sources = list(sources)
    for name in re.findall(r"(?:[`'\"]|varying )(\w+)", message):
        for source in sources:
            if found := re.search(rf"\b{name}\b", source.code):
                return error_at(source, [(source.line_at(found.start()), message)])
    return ShaderError(f"{sources[0].file}: {message}", sources[0].file)


def runaway_error(sources: Iterable[Source]) -> ShaderError:
    looping = [source for source in sources if LOOP.search(source.code)]
    which = "this loop" if sum(len(LOOP.findall(s.code)) for s in looping) == 1 else "these loops"
    message = f"{which} ran past {MAX_LOOP_TURNS:,} turns for one pixel, and may never end"
    errors = [
        error_at(
            source, [(source.line_at(loop.start()), message) for loop in LOOP.finditer(source.code)]
        )
        for source in looping
    ]
    return combined(errors)


def combined(errors: list[ShaderError]) -> ShaderError:
    return ShaderError("\n".join(map(str, errors)), errors[0].file, errors[0].line)


def _in_users_words(log: str) -> str:
    return log.replace("sfx_main", "main")
