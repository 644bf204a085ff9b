"""The macros that users set from outside a shader."""

import math
from collections.abc import Mapping

import numpy as np

from .._glsl.source import Source
from .._glsl.tokens import NAME, STRAY, STRING, kind_of, spell, tokenize

Defines = Mapping[str, bool | int | float | str]


def as_macros(defines: object) -> dict[str, str | None]:
    """Each one's text. False is None, which is 0 in an #if, and not defined for #ifdef."""
    if defines is None:
        return {}
    if not isinstance(defines, Mapping):
        raise TypeError(f"defines must be a dict by macro name, not {type(defines).__name__}")
    for name in defines:
        if not isinstance(name, str) or kind_of(name) != NAME:
            raise ValueError(f"defines must have GLSL names as its keys, not {name!r}")
    return {name: _text(name, value) for name, value in defines.items()}


def _text(name: str, value: object) -> str | None:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, bool):
        return "1" if value else None
    if isinstance(value, int) or (isinstance(value, float) and math.isfinite(value)):
        return repr(value)
    if not isinstance(value, str):
        error = ValueError if isinstance(value, float) else TypeError
        raise error(f"defines[{name!r}] must be a bool, a finite number or GLSL, not {value!r}")
    tokens = tokenize(Source.plain(value, name))
    if any(token.kind in (STRAY, STRING) or token.text == "#" for token in tokens):
        raise ValueError(f"defines[{name!r}] must be GLSL with no directive, not {value!r}")
    return spell(tokens)
