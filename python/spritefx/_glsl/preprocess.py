"""The preprocessor: conditions, macros and includes."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from .errors import Fault, error_at, error_for, likely_causes
from .expression import NotConstantError, evaluate
from .macros import Expander, Macro, read_definition
from .source import Source
from .tokens import NAME, NUMBER, STRAY, STRING, Token, spell, split_lines, tokenize
from .unit import Unit, Version

_DEEPEST_INCLUDE = 32

Include = Callable[[str, Source], Source]
"""Finds what one source includes by a name, or raises a LookupError that says why not."""

_DESKTOP_MACROS = ("GL_ARB_shader_texture_lod",)
_PHONE_MACROS = (
    "GL_ES",
    "GL_FRAGMENT_PRECISION_HIGH",
    "GL_OES_standard_derivatives",
    "GL_EXT_shader_texture_lod",
)


@dataclass(frozen=True)
class Settings:
    for_phone: bool = False
    """Whether the macros and the rules are those of GLSL ES, whatever the #version."""
    predefined: Mapping[str, str] = field(default_factory=dict)
    forced: Mapping[str, str | None] = field(default_factory=dict)
    """Macros that win over the shader's own. One that is None is 0, and yet not `defined`."""
    include: Include | None = None
    has_phone_macros: bool = False
    """Whether GL_ES and the like are defined even so."""
    allows_redefinition: bool = False
    on_directive: Callable[[Token, list[Token]], None] | None = None
    """Is shown the word and the rest of each live directive that is no condition or include."""


@dataclass
class _Branch:
    opening: Token
    live: bool
    settled: bool
    """Whether no later branch of this #if can be live."""
    has_else: bool = False


def preprocess(source: Source, settings: Settings) -> Unit:
    return preprocess_lines(source, split_lines(source), settings)


def preprocess_lines(source: Source, lines: list[list[Token]], settings: Settings) -> Unit:
    return _Preprocessor(settings).run(source, lines)


class _Preprocessor:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._expander = Expander()
        self._tokens: list[Token] = []
        self._version: Version | None = None
        self._extensions: list[str] = []
        self._included: dict[tuple[str, str], Source] = {}
        self._only_once: set[str] = set()
        self._predefine({"__FILE__": "0", "__VERSION__": "100" if settings.for_phone else "120"})
        self._predefine(
            dict.fromkeys(
                _PHONE_MACROS
                if settings.for_phone or settings.has_phone_macros
                else _DESKTOP_MACROS,
                "1",
            )
        )
        self._predefine(settings.predefined)
        self._predefine({name: "0" if v is None else v for name, v in settings.forced.items()})

    def run(self, source: Source, lines: list[list[Token]]) -> Unit:
        self._read(source, lines, depth=0)
        if stray := next((each for each in self._tokens if each.kind in (STRAY, STRING)), None):
            raise error_for([*likely_causes(self._tokens), Fault.at(stray, _describe(stray))])
        extensions = tuple(dict.fromkeys(self._extensions))
        return Unit(tuple(self._tokens), source, self._version, extensions, self._included)

    def _predefine(self, macros: Mapping[str, str]) -> None:
        for name, text in macros.items():
            self._expander.macros[name] = Macro(None, tuple(tokenize(Source.plain(text, name))))

    def _read(self, source: Source, lines: list[list[Token]], depth: int) -> None:
        branches: list[_Branch] = []
        code: list[Token] = []  # gathered, since a macro's arguments may span lines
        for line in lines:
            live = not branches or branches[-1].live
            if line[0].text != "#":
                code += line if live else ()
                continue
            self._tokens += self._expander.expand(code)
            code = []
            if len(line) == 1:
                continue
            word, rest = line[1], line[2:]
            if word.text in ("if", "ifdef", "ifndef"):
                holds = live and self._holds(word, rest)
                branches.append(_Branch(word, holds, settled=holds or not live))
            elif word.text in ("elif", "else", "endif"):
                self._next_branch(branches, word, rest)
            elif live and word.text == "include":
                self._include(source, word, rest, depth)
            elif live:
                self._obey(word, rest)
        self._tokens += self._expander.expand(code)
        if branches:
            raise error_at(branches[-1].opening, "Unterminated #if: its #endif is missing")

    def _next_branch(self, branches: list[_Branch], word: Token, rest: list[Token]) -> None:
        if not branches:
            raise error_at(word, f"#{word.text} has no #if")
        branch = branches[-1]
        if word.text == "endif":
            branches.pop()
        elif branch.has_else:
            raise error_at(word, f"#{word.text} comes after #else")
        else:
            branch.has_else = word.text == "else"
            branch.live = not branch.settled and (branch.has_else or self._holds(word, rest))
            branch.settled |= branch.live

    def _holds(self, word: Token, rest: list[Token]) -> bool:
        if word.text in ("ifdef", "ifndef"):
            return self._is_defined(_name_after(word, rest)) == (word.text == "ifdef")
        try:
            condition = self._expander.expand(self._with_defined_settled(rest))
            return bool(evaluate(self._with_defined_settled(condition), self._undefined))
        except NotConstantError as error:
            raise error_at(word, f"the condition of #{word.text} is wrong: {error}") from None

    def _with_defined_settled(self, tokens: Sequence[Token]) -> list[Token]:
        pending, done = list(reversed(tokens)), []
        while pending:
            token = pending.pop()
            if token.text == "defined":
                bracketed = [each.text for each in pending[-3::2]] == [")", "("]
                operand = [pending.pop() for _ in range(3 if bracketed else min(1, len(pending)))]
                value = self._is_defined(_name_after(token, operand[bracketed:]))
                token = token._replace(text=str(int(value)), kind=NUMBER)
            done.append(token)
        return done

    def _is_defined(self, name: Token) -> bool:
        switched_off = self._settings.forced.get(name.text, "") is None
        return not switched_off and (name.text in self._expander.macros or name.text == "__LINE__")

    def _undefined(self, name: Token) -> int:
        if self._settings.for_phone:
            raise NotConstantError(f"{name.text} is not defined, which GLSL ES does not allow")
        return 0

    def _obey(self, word: Token, rest: list[Token]) -> None:
        if self._settings.on_directive:
            self._settings.on_directive(word, rest)
        if word.text in ("define", "undef"):
            self._change_macro(word, _name_after(word, rest), rest[1:])
        elif word.text == "version":
            self._set_version(word, rest)
        elif word.text == "extension":
            name = _name_after(word, rest).text
            self._extensions += [name] * (name != "all" and rest[-1].text != "disable")
        elif word.text == "error":
            raise error_at(word, f"#error {spell(rest)}")
        elif word.text == "pragma" and spell(rest) == "once":
            self._only_once.add(word.source.file)
        elif word.text not in ("pragma", "line"):  # errors keep to the file's true lines
            raise error_at(word, f"#{word.text} is not a directive of GLSL")

    def _change_macro(self, word: Token, name: Token, rest: list[Token]) -> None:
        macros = self._expander.macros
        if name.text in self._settings.forced:
            return
        if word.text == "undef":
            macros.pop(name.text, None)
            return
        macro = read_definition(name, rest)
        if self._settings.allows_redefinition:
            macros[name.text] = macro
        elif not macros.setdefault(name.text, macro).same_as(macro):
            raise error_at(name, f"macro {name.text} is defined again, differently")

    def _set_version(self, word: Token, rest: list[Token]) -> None:
        if not rest or not rest[0].text.isdecimal() or len(rest[0].text) != 3:
            raise error_at(word, "#version needs a number such as 100")
        number = int(rest[0].text)
        self._version = Version(number, is_es=number == 100 or rest[-1].text == "es")
        self._predefine({"__VERSION__": str(number)})
        if self._version.is_es:
            self._predefine(dict.fromkeys(_PHONE_MACROS, "1"))

    def _include(self, source: Source, word: Token, rest: list[Token], depth: int) -> None:
        name = included_name(rest)
        if not name or not self._settings.include:
            raise error_at(word, '#include needs the name of a file, as in #include "noise.glsl"')
        if depth >= _DEEPEST_INCLUDE:
            message = (
                f"includes are nested over {_DEEPEST_INCLUDE} deep: does {name} include itself?"
            )
            raise error_at(word, message)
        if (source.file, name) not in self._included:
            try:
                self._included[source.file, name] = self._settings.include(name, source)
            except LookupError as error:
                raise error_at(word, f"cannot include {name}: {error}") from None
        other = self._included[source.file, name]
        if other.file not in self._only_once:
            lines = split_lines(other)
            self._expander.spend(sum(map(len, lines)) + len(other.text) // 8 + 10, word)
            self._read(other, lines, depth + 1)


def included_name(operand: Sequence[Token]) -> str | None:
    """From what follows #include: "name" or <name>."""
    text = "".join(token.text for token in operand)
    return text[1:-1] if text[:1] + text[-1:] in ('""', "<>") else None


def _name_after(word: Token, rest: Sequence[Token]) -> Token:
    if not rest or rest[0].kind != NAME:
        is_stray = rest and rest[0].kind == STRAY
        raise error_at(word, _describe(rest[0]) if is_stray else f"a name must follow {word.text}")
    return rest[0]


def _describe(stray: Token) -> str:
    character = stray.text[0]
    if character.isascii() and character.isprintable():
        return f"syntax error: GLSL has no use for {character} outside a comment"
    if not (name := unicodedata.name(character, "")) and not character.isascii():
        return "syntax error: there is text here that is not ASCII, outside a comment"
    return (
        f"syntax error: U+{ord(character):04X} {name} may stand only in a comment; "
        "type it again in ASCII"
    )
