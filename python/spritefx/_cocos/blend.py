"""Blend functions, by the names that users and engines give them."""

import reprlib
from typing import NamedTuple

from .._base.wording import suggestion

FACTORS = {
    "ZERO": 0,
    "ONE": 1,
    "SRC_COLOR": 0x300,
    "ONE_MINUS_SRC_COLOR": 0x301,
    "SRC_ALPHA": 0x302,
    "ONE_MINUS_SRC_ALPHA": 0x303,
    "DST_ALPHA": 0x304,
    "ONE_MINUS_DST_ALPHA": 0x305,
    "DST_COLOR": 0x306,
    "ONE_MINUS_DST_COLOR": 0x307,
    "SRC_ALPHA_SATURATE": 0x308,
}
EQUATIONS = {"ADD": 0x8006, "MIN": 0x8007, "MAX": 0x8008, "SUB": 0x800A, "REV_SUB": 0x800B}
COMPARISONS = (
    "NEVER",
    "LESS",
    "EQUAL",
    "LESS_EQUAL",
    "GREATER",
    "NOT_EQUAL",
    "GREATER_EQUAL",
    "ALWAYS",
)


class Blend(NamedTuple):
    """Keys of `FACTORS` and `EQUATIONS`."""

    source: str
    destination: str
    equation: str = "ADD"
    alpha: "Blend | None" = None
    """How a render texture's alpha blends, if not as its colour does."""
    hides_all_below: bool = False
    """Whether the sprite is opaque on the screen, whatever alpha it writes."""


BLENDS = {
    "normal": Blend("ONE", "ONE_MINUS_SRC_ALPHA"),
    "straight": Blend("SRC_ALPHA", "ONE_MINUS_SRC_ALPHA"),
    "add": Blend("SRC_ALPHA", "ONE"),
    "multiply": Blend("DST_COLOR", "ONE_MINUS_SRC_ALPHA"),
    "screen": Blend("ONE", "ONE_MINUS_SRC_COLOR"),
    "replace": Blend("ONE", "ZERO"),
}
UNBLENDED = Blend("ONE", "ZERO", hides_all_below=True)


def as_blend(blend: object) -> Blend:
    """From a name, or two factors."""
    if isinstance(blend, str):
        if blend not in BLENDS:
            raise ValueError(f"unknown blend {blend!r}; {suggestion(blend, BLENDS)}")
        return BLENDS[blend]
    if not isinstance(blend, tuple | list) or [type(name) for name in blend] != [str, str]:
        raise TypeError(f"blend must be a name or two GL factor names, not {reprlib.repr(blend)}")
    source, destination = (name.upper().removeprefix("GL_") for name in blend)
    for name in (source, destination):
        if name not in FACTORS:
            raise ValueError(f"unknown blend factor {name!r}; {suggestion(name, FACTORS)}")
    return Blend(source, destination)
