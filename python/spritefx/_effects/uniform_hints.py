"""What a uniform is for, and so which slider suits it.

The editor's hints come first, then a comment beside it, then its name and its default.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .._glsl.remarks import Remark, read_remark, remarks_on_uniforms
from .._glsl.unit import Unit
from .._image.pixels import Size
from .._params.naming import Role, role_of
from .._params.parameter import Parameter
from .._params.spans import Span, span_for

_OF_PIXELS = re.compile(r"(?i)gl_FragCoord|.*(resolution|(tex|texture|screen|canvas|win)_?size)")
_OF_A_RIM = re.compile(r"(?i)outline|stroke|blur|thickness")
_SCALING = re.compile(r"/(100|180|255|360)(\.0*f?)?")
_READS = ("texture", "texture2D", "texture2DLodEXT", "textureLod")
_SPANS: dict[Role | None, Span] = {
    Role.FRACTION: (0, 1),
    Role.TIME: (0, 10),
    Role.SPEED: (0, 5),
    Role.FACTOR: (0, 2),
    Role.COUNT: (0, 32),
    Role.DIRECTION: (-1, 1),
    None: (0, 1),
}


class Hinter:
    """For the uniforms of one shader."""

    def __init__(self, units: Sequence[Unit], size: Size) -> None:
        self._remarks = remarks_on_uniforms(units)
        self._units = units
        self._side = max(size)
        words = {name for unit in units for name in unit.uses}
        numbers = {token.text.rstrip(".0f") for unit in units for token in unit.tokens}
        reads = sum(len(unit.uses.get(name, ())) for unit in units for name in _READS)
        self._counts_pixels = any(map(_OF_PIXELS.fullmatch, words))
        self._reads_neighbours = reads > 2 or (reads > 0 and "for" in words)
        self._uses_degrees = "radians" in words or not numbers.isdisjoint(("18", "36"))

    def hinted(self, uniform: Parameter) -> Parameter:
        remark = self._remarks.get(uniform.name, Remark())
        if remark.text and uniform.help.startswith("uniform "):
            uniform = replace(uniform, help=f"{uniform.help}: {remark.text}")
        if uniform.kind not in ("number", "integer"):
            return uniform
        role = role_of(uniform.name)
        if role is Role.COLOR and uniform.kind == "number" and uniform.shape[-1:] in ((3,), (4,)):
            uniform = replace(uniform, is_color=uniform.is_color or not uniform.span)
        if uniform.span:
            return uniform
        _, span, step = remark if remark.span else read_remark(_tooltip_of(uniform))
        if span or uniform.is_color:
            return replace(uniform, span=span or (0, 1), step=uniform.step or step)
        is_guess = role not in (Role.ANGLE, Role.FRACTION) or uniform.kind == "integer"
        guessed = replace(uniform, span=self._span_by(role, uniform), span_is_guess=is_guess)
        return replace(guessed, span=span_for(guessed, uniform.default))

    def _span_by(self, role: Role | None, uniform: Parameter) -> Span:
        if role is None and (divisor := self._divisor_of(uniform.name)):
            return 0, divisor
        if role is Role.ANGLE:
            in_degrees = self._uses_degrees or np.abs(uniform.default or 0).max() > math.tau
            return (0, 360) if in_degrees or uniform.kind == "integer" else (0, 6.3)
        # A texture's size that the shader divides by has a default by now. Others are 1 / size.
        is_inverse = "tex" in uniform.name.lower() and not np.any(uniform.default)
        if role is Role.EXTENT and not (is_inverse and uniform.kind == "number" and uniform.shape):
            return 0, 2 * self._side
        if uniform.kind == "integer":
            return 0, 16
        if role in (Role.TEXEL, Role.EXTENT):
            return 0, 0.05
        if role is Role.PLACE:
            return 0, self._side if self._counts_pixels else 1
        if role is Role.LENGTH and (self._reads_neighbours or _OF_A_RIM.search(uniform.name)):
            return 0, 16 if self._counts_pixels else 0.05
        if role is Role.LENGTH:
            return 0, self._side / 2 if self._counts_pixels else 1
        return _SPANS.get(role, _SPANS[None])

    def _divisor_of(self, name: str) -> float | None:
        """A shader that divides it by 100, 255 or 360 wants that much of it."""
        for unit in self._units:
            for index in unit.uses.get(name, ()):
                after = "".join(token.text for token in unit.tokens[index + 1 : index + 3])
                if match := _SCALING.fullmatch(after):
                    return float(match[1])
        return None


def _tooltip_of(uniform: Parameter) -> str:
    return "" if uniform.help.startswith(("uniform ", "part of ")) else uniform.help
