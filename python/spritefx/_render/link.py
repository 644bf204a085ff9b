"""Linking a pass, and wording Mesa's complaints in terms of the user's own file."""

import re
from collections.abc import Iterator

from .. import _core
from .._base.limits import MAX_LOOP_TURNS
from .._cocos.passes import ShaderPass
from .._glsl.errors import Fault, ShaderError, error_at, error_for, likely_causes
from .._glsl.rewrite.dialect import USERS_PREFIX
from .._glsl.rewrite.loop_guard import loop_keywords
from .._glsl.unit import Unit
from . import runtime
from .assemble import Prepared, Text

# Mesa writes "0:12(5): error: ...", and NVIDIA "0(12) : error C0000: ...".
_LOG_LINE = re.compile(r"\d+(?::(\d+)\(\d+\)|\((\d+)\) ): (?:preprocessor )?error(?: C\d+)?: (.*)")
_OUR_PREFIXES = ("sfx_copy_", "sfx_flat_", _core.AT_UV_PREFIX, USERS_PREFIX)
_OUR_NAMES = {"sfx_main": "main"} | dict.fromkeys(_OUR_PREFIXES, "")


def link(shader: ShaderPass, prepared: Prepared, *options: str) -> _core.Program:
    """Raises a ShaderError if it does not compile or link."""
    stages = shader.vertex, shader.fragment
    return link_texts(stages, prepared.texts(*options), shader.engine.attributes)


def link_texts(
    stages: tuple[Unit, Unit], texts: tuple[Text, Text], attributes: tuple[str, str, str]
) -> _core.Program:
    """Both pairs have the vertex stage first."""
    try:
        return runtime.program(texts[0].glsl, texts[1].glsl, attributes)
    except _core.CompileError as error:
        stage, log = error.args
    log = in_users_words(log)
    if stage == "link":
        raise _link_error(stages[::-1], log)
    unit, text = stages[stage != "vertex"], texts[stage != "vertex"]
    if faults := [*likely_causes(unit.tokens), *_faults(log, text)]:
        raise error_for(faults)
    raise ShaderError(f"{unit.source.file}: {log.strip()}", unit.source.file)


def in_users_words(text: str) -> str:
    for ours, theirs in _OUR_NAMES.items():
        text = text.replace(ours, theirs)
    return text


def runaway_error(shader: ShaderPass) -> ShaderError:
    loops = [*loop_keywords(shader.fragment), *loop_keywords(shader.vertex)]
    which = "this loop" if len(loops) == 1 else "these loops"
    message = f"{which} ran past {MAX_LOOP_TURNS:,} turns for one pixel, and may never end"
    if not loops:  # then it is one of ours, which starts an array at 0
        return error_at(shader.fragment.tokens[0], f"an array has over {MAX_LOOP_TURNS:,} elements")
    return error_for(Fault.at(loop, message) for loop in loops)


def _faults(log: str, text: Text) -> Iterator[Fault]:
    for mesa, nvidia, message in _LOG_LINE.findall(log):
        line = min(max(int(mesa or nvidia) - text.lines_ahead, 1), len(text.line_starts))
        yield Fault.at(text.line_starts[line - 1], message.removesuffix("; candidates are:"))


def _link_error(units: tuple[Unit, ...], log: str) -> ShaderError:
    """A link log has no line numbers, but the name that it quotes leads to one."""
    message = (re.findall(r"error(?: C\d+)?: (.*)", log) or [log])[0].strip()
    for name in re.findall(r"(?:[`'\"]|varying )(\w+)", message):
        for unit in units:
            if name in unit.uses:
                return error_at(unit.tokens[unit.uses[name][0]], message)
    file = units[0].source.file
    return ShaderError(f"{file}: {message}", file)
