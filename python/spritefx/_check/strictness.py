"""What GLSL ES 1.00 forbids and Mesa lets pass."""

from collections.abc import Iterator
from itertools import pairwise

from .._glsl.errors import Fault, error_at
from .._glsl.rewrite.dialect import declared_names
from .._glsl.scopes import Scopes
from .._glsl.tokens import NUMBER, Token
from .._glsl.types import NUMERIC
from .._glsl.unit import Edits, Unit

_LONGEST_NAME = 256
_ONLY_FOR_FLOATS = {"abs": 1, "sign": 1, "min": 2, "max": 2, "clamp": 3}  # and their arguments
_EXTENSIONS = ("GL_OES_", "GL_EXT_")


def strictness_faults(unit: Unit) -> Iterator[Fault]:
    for token in filter(has_f_suffix, unit.tokens):
        yield Fault.at(token, f"GLSL ES 1.00 has no 'f' after a number: write {token.text[:-1]}")
    yield from _later_syntax(unit)
    for index in stray_semicolons(unit):
        yield Fault.at(unit.tokens[index], "this ';' ends nothing, outside a function: remove it")
    for name in sorted(declared_names(unit) & unit.uses.keys()):
        if "__" in name or name.startswith(("webgl_", "_webgl_")) or len(name) > _LONGEST_NAME:
            yield Fault.at(
                unit.tokens[unit.uses[name][0]],
                f"a name may not hold '__', start with webgl_ or pass {_LONGEST_NAME} letters: "
                "rename it",
            )


def refuse_directive(word: Token, rest: list[Token]) -> None:
    """Raises a ShaderError for one that GLSL ES 1.00 does not have."""
    name, texts = "".join(token.text for token in rest[:1]), [token.text for token in rest]
    if word.text == "define" and name.startswith("GL_"):
        raise error_at(word, "a macro's name may not start with GL_: rename it")
    if word.text == "define" and "##" in texts:
        raise error_at(word, "GLSL ES 1.00 has no ##: write the names out")
    if word.text == "extension" and "require" in texts and not name.startswith(_EXTENSIONS):
        raise error_at(word, f"GLSL ES has no {name}: put it under #ifndef GL_ES")


def _later_syntax(unit: Unit) -> Iterator[Fault]:
    scopes = Scopes(unit)
    for index, (token, following) in enumerate(pairwise(unit.tokens)):
        if token.kind == NUMBER and token.text[-1] in "uU":
            yield Fault.at(token, "GLSL ES 1.00 has no unsigned numbers: remove the 'u'")
        elif token.text in NUMERIC and following.text == "[":
            yield Fault.at(token, "an array's size follows its name, and it has no constructor")
        elif following.text == ":" and (chosen := scopes.binding(index)):
            is_whole = unit.tokens[index - 1].text == "?"
            if is_whole and (chosen.variable.lengths or chosen.declaration.type not in NUMERIC):
                yield Fault.at(token, "?: cannot choose a struct, an array or a sampler: use if")


def room_for_int_overloads(unit: Unit) -> Iterator[str]:
    """Lines that let a shader define its own abs(int) or the like, though Mesa has one."""
    for name in {function.name for function in unit.outline.functions} & _ONLY_FOR_FLOATS.keys():
        others = "bc"[: _ONLY_FOR_FLOATS[name] - 1]
        forms = {
            f"{whole} sfx_user_{name}({whole} a{''.join(f', {part} {x}' for x in others)})"
            for whole in ("float", "vec2", "vec3", "vec4")
            for part in (whole, "float")
        }
        yield from (f"{form} {{ return a; }}" for form in sorted(forms))
        yield f"#define {name} sfx_user_{name}"


def has_f_suffix(token: Token) -> bool:
    return token.kind == NUMBER and token.text[-1] in "fF" and "x" not in token.text.lower()


def stray_semicolons(unit: Unit) -> list[int]:
    after_functions = {function.span.stop for function in unit.outline.functions}
    return [
        index
        for index, token in enumerate(unit.tokens)
        if token.text == ";"
        and index not in unit.enclosing
        and (not index or index in after_functions or unit.tokens[index - 1].text == ";")
    ]


def with_floats_required(unit: Unit) -> Unit:
    """Mesa has abs and the like for ints too. It has no floor for one, so this fails to compile."""
    edits = Edits(unit)
    own = declared_names(unit)
    for name in (each for each in _ONLY_FOR_FLOATS if each not in own):
        for index in unit.uses.get(name, ()):
            if (close := unit.outline.partner.get(index + 1, 0)) > index:
                commas = (
                    i
                    for i in range(index, close)
                    if unit.tokens[i].text == "," and unit.enclosing[i] == index + 1
                )
                edits.append(index + 1, "floor(")
                edits.insert(next(commas, close), ")")
    return edits.applied()
