"""Telling from a uniform's name what it is for."""

import re
from enum import Enum, auto


class Role(Enum):
    COLOR = auto()
    FRACTION = auto()
    ANGLE = auto()
    TIME = auto()
    SPEED = auto()
    FACTOR = auto()
    COUNT = auto()
    DIRECTION = auto()
    PLACE = auto()
    LENGTH = auto()
    EXTENT = auto()
    """Of the whole sprite or screen, in pixels."""
    TEXEL = auto()
    """The size of one in UV."""


_WORDS = {
    Role.COLOR: "color colour col clr tint rgb rgba",
    Role.FRACTION: "alpha opacity progress percent pct threshold cutoff mix fade dissolve",
    Role.ANGLE: "angle rotation rotate rot theta degree hue",
    Role.TIME: "time duration second elapsed",
    Role.SPEED: "speed velocity",
    Role.FACTOR: "scale zoom intensity strength brightness contrast saturation gamma exposure "
    "gain power factor",
    Role.COUNT: "count num number sample frequency freq tile tiling iteration row column",
    Role.DIRECTION: "direction dir shift normal",
    Role.PLACE: "center centre position pos point origin mouse touch",
    Role.LENGTH: "radius width height size thickness distance dist range length offset blur step "
    "spread amplitude outline",
    Role.EXTENT: "resolution",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_EXTENT = re.compile(r"(tex|texture|screen|canvas|win|view|image|sprite)(size|width|height)$")


def role_of(name: str) -> Role | None:
    """The last word that says anything decides: a colorWidth is a width."""
    words = [word.lower() for word in _WORD.findall(name)]
    if "texel" in words or words[-2:] == ["pixel", "step"]:
        return Role.TEXEL
    if _EXTENT.search("".join(words)):
        return Role.EXTENT
    roles = (_ROLES.get(word) or _ROLES.get(word.removesuffix("s")) for word in reversed(words))
    is_run_together = "".join(words).endswith(("color", "colour"))
    return next(filter(None, roles), Role.COLOR if is_run_together else None)
