"""One stage of an effect, put together as the editor does it before any macro is set."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..._base.limits import MAX_SHADER_TOKENS
from ..._base.wording import suggestion
from ..._glsl.errors import Fault, OtherKindError, error_at, error_for
from ..._glsl.preprocess import included_name
from ..._glsl.source import Source
from ..._glsl.text_edits import directive_of
from ..._glsl.tokens import NAME, NUMBER, Token, split_lines, written_at
from ..._glsl.types import NUMERIC
from ..passes import Switch
from .chunks import NotASpriteError, find_chunk, is_engines
from .effect_file import EffectFile, Node

Line = list[Token]

_DEEPEST_INCLUDE = 32
_LABELS = ("range", "options", "default", "editor")
_USUAL_RANGE = (0, 3)  # of a switch that is compared with a number


@dataclass(frozen=True, eq=False)
class Program:
    source: Source
    entry: Token
    lines: list[Line]
    """With includes pasted, and the macros that hold throughout moved to the top."""
    switches: dict[str, Switch]
    included: dict[tuple[str, str], Source]


def read_program(effect: EffectFile, reference: Node, *, is_version_2: bool) -> Program:
    """`reference` is a pass's vert or frag: "program", or "program:function"."""
    name, _, entry = str(reference.value).partition(":")
    name, entry = name.strip(), entry.strip() or "main"
    place = Token(entry, NAME, effect.whole, reference.line, 0, True)
    paster = _Paster(effect)
    try:
        source = paster.find(name, place)
    except LookupError:
        hint = suggestion(name, effect.programs)
        raise effect.error(reference, f"there is no CCProgram {name}; {hint}") from None
    lines = _without_overridden_macros(list(paster.paste(source, depth=0)))
    hoisted, rest = _hoist_macros(lines, every_define=is_version_2)
    switches = _find_switches(hoisted + rest, starts_at_0=is_version_2)
    return Program(source, place, hoisted + rest, switches, paster.included)


class _Paster:
    """Each include is pasted once, whatever #if it stands under."""

    def __init__(self, effect: EffectFile) -> None:
        self._effect = effect
        self._pasted: set[Source] = set()
        self._tokens = 0
        self.included: dict[tuple[str, str], Source] = {}

    def paste(self, source: Source, depth: int) -> Iterator[Line]:
        self._pasted.add(source)
        for line in split_lines(source):
            self._tokens += len(line)
            if self._tokens > MAX_SHADER_TOKENS or depth > _DEEPEST_INCLUDE:
                raise error_at(line[0], "includes grow too large, or nest too deeply, here")
            if directive_of(line) != "include":
                yield line
            elif (other := self._included_by(line)) not in self._pasted:
                yield from self.paste(other, depth + 1)

    def find(self, name: str, place: Token) -> Source:
        """A sibling program, or else a chunk. Raises a LookupError that says why there is none."""
        if name in self._effect.programs:
            return self._effect.programs[name]
        try:
            found = find_chunk(name, place.source, self._effect.whole.file)
        except NotASpriteError as error:
            raise not_a_sprite(place, str(error), f"it includes {name}") from None
        if not is_engines(found):
            self.included[place.source.file, name] = found
        return found

    def _included_by(self, line: Line) -> Source:
        operand = line[2 : -1 if line[-1].text == ";" else None]
        name = (included_name(operand) or "").strip().removesuffix(".chunk").removesuffix(".inc")
        if not name:
            raise error_at(line[0], "#include needs a name, as in #include <cc-global>")
        try:
            return self.find(name, line[0])
        except LookupError as error:
            raise error_at(line[0], f"cannot include {name}: {error}") from None


def not_a_sprite(place: Token, kind: str, reason: str) -> Exception:
    message = f"this is a {kind} effect ({reason}), and spritefx draws only those for sprites"
    return error_for([Fault.at(place, message)], OtherKindError)


def _defined_by(line: Line) -> tuple[str, Line] | None:
    """The name that a #define or a #pragma define gives a meaning, and the line as a #define."""
    if directive_of(line) == "define" and len(line) > 2:
        return line[2].text, line
    if _is_pragma(line, "define") and not _describes_switch(line):
        return line[3].text, [line[0], *line[2:]]
    return None


def _is_pragma(line: Line, word: str) -> bool:
    return directive_of(line) == "pragma" and len(line) > 3 and line[2].text == word


def _describes_switch(line: Line) -> bool:
    texts = [token.text for token in line[3:6]]
    is_older_form = len(texts) == 3 and texts[1] in _LABELS and texts[2] == "("
    return _is_pragma(line, "define") and (
        texts[:2] == ["-", "meta"] or is_older_form or len(texts) == 1
    )


def _without_overridden_macros(lines: list[Line]) -> list[Line]:
    """Newer chunks define names, such as lerp, that effects for older editors gave a meaning."""
    taken = set()
    for line in lines:
        if not is_engines(line[0].source):
            taken |= {name.text for kind, name in pairwise(line) if kind.text in NUMERIC}
            taken |= {defined[0]} if (defined := _defined_by(line)) else set()
    return [
        line
        for line in lines
        if not (is_engines(line[0].source) and (found := _defined_by(line)) and found[0] in taken)
    ]


def _hoist_macros(lines: list[Line], *, every_define: bool) -> tuple[list[Line], list[Line]]:
    """The editor replaces these throughout, whatever #if they stand under. The last one wins."""
    hoisted, rest = {}, []
    for line in lines:
        defined = _defined_by(line)
        is_ordinary = directive_of(line) == "define" and (
            not every_define or is_engines(line[0].source)
        )
        if defined and not is_ordinary:
            hoisted[defined[0]] = defined[1]
        elif _is_pragma(line, "extension") and len(line) > 5:
            rest.append(written_at(line[0], f"#extension {line[5].text} : enable"))
        else:
            rest.append(line)
    return list(hoisted.values()), rest


def _find_switches(lines: list[Line], *, starts_at_0: bool) -> dict[str, Switch]:
    """Every name in a condition is defined, and 0 unless it is described otherwise."""
    defined = {found[0] for line in lines if (found := _defined_by(line))}
    switches: dict[str, Switch] = {}
    for line in lines:
        if directive_of(line) not in ("if", "elif"):
            continue
        texts = [token.text for token in line]
        for index, token in enumerate(line[2:], 2):
            name = token.text
            is_builtin = name == "defined" or name.startswith(("GL_", "__"))
            if token.kind == NAME and not is_builtin and name not in defined:
                is_number = not {"==", "!=", "<", ">", "<=", ">="}.isdisjoint(
                    texts[index - 1 : index + 2]
                )
                switches.setdefault(name, Switch(0, _USUAL_RANGE) if is_number else Switch(False))
    for line in filter(_describes_switch, lines):
        macro, *labels = line[5:] if line[3].text == "-" and len(line) > 5 else line[3:]
        if macro.text not in defined and macro.kind == NAME:
            described = _described(labels, starts_at_0=starts_at_0)
            switches[macro.text] = described or switches.get(macro.text, Switch(False))
    return switches


def _described(labels: Line, *, starts_at_0: bool) -> Switch | None:
    """From labels such as range([2, 5]). A default of true or false has no effect at run time."""
    arguments: dict[str, list[str]] = {}
    current: list[str] = []
    for before, token in pairwise([labels[0], *labels] if labels else []):
        if token.text in _LABELS and token.text not in arguments:
            current = arguments[token.text] = []
        elif token.kind in (NAME, NUMBER):
            current.append("-" * (before.text == "-") + token.text)
    ends = _whole_numbers(arguments.get("range", ()))
    if len(ends) == 2:
        return Switch(0 if starts_at_0 else ends[0], (ends[0], ends[1]))
    if (options := arguments.get("options")) and not starts_at_0:
        return Switch(options[0], options=tuple(options))
    default = _whole_numbers(arguments.get("default", ()))
    return Switch(default[0], _USUAL_RANGE) if default else None


def _whole_numbers(words: "list[str] | tuple[()]") -> list[int]:
    return [int(word) for word in words if word.removeprefix("-").isdecimal() and len(word) < 10]
