"""What the gas and the moon share: a round hole, and uniforms that most pictures leave at 0."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .. import _core
from .._cocos.classic import load_shipped
from .._cocos.passes import ShaderPass
from .._glsl.rewrite.interface import redeclare
from .._image.pixels import Size
from .._image.stack import Stack
from .._params.parameter import Numbers
from .._params.subject import Node, Values
from .._render.canvas import Canvas, Use
from .._render.meshes import IDENTITY
from .._render.painter import Painter
from .shaded import Art, Shaded


class Band(NamedTuple):
    center: Numbers
    inner: Numbers
    outer: Numbers


class HoleShape(NamedTuple):
    """See csrc/hole/hole.h."""

    scale_u: Numbers
    scale_v: Numbers
    reach: Numbers
    edge: Band
    line: Band | None = None


class _Ring(NamedTuple):
    material: _core.Material
    get_raw_material: Callable[[], _core.Material | None]
    size: Size
    solid: Values


def is_in_use(amount: Numbers) -> bool:
    """Whether it is above 0 in any frame."""
    return amount > 0 if isinstance(amount, float) else bool(amount.any())


class BuiltIn(Shaded):
    """Mesa runs both sides of a branch, so a uniform that is not given is compiled as a 0."""

    solid: ClassVar[Mapping[str, Any]]
    """The uniforms that shape the hole, with values that leave none."""

    def __init__(self, name: str, art: Art, size: Size) -> None:
        super().__init__(name, load_shipped(f"{name}.frag"), art, size)
        self.is_upside_down = not isinstance(art.source, Stack)
        """Whether v runs upwards, as it does on a render texture."""
        self._variants: dict[tuple[str, ...], list[Painter]] = {}
        self._rings: dict[Painter, _Ring] = {}

    @abstractmethod
    def hole(self, uniforms: Values) -> HoleShape:
        """Where the uniforms put the hole."""

    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        uniforms = self.uniforms(values, canvas.size, node)
        if (painters := self._variants.get(given := tuple(uniforms))) is None:
            shader = _with_only(self.loaded.passes[0], frozenset(given))
            painters = self._variants[given] = self.make_painters([shader])
        self.add_draws(painters, uniforms, values, canvas, node)
        if node.is_alone and canvas.use is Use.SCREEN and (ring := self._ring_for(painters[0])):
            canvas.hole = (*ring, self.hole(uniforms))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_variants": {}, "_rings": {}}

    def _ring_for(self, painter: Painter) -> _Ring | None:
        if ring := self._rings.get(painter):
            return ring
        source = self.art.source
        if not isinstance(source, Stack) or not source.sampling:
            return None
        _, (shrinking, enlarging), mipmaps = source.sampling
        if mipmaps or shrinking != enlarging:  # its scattered pixels cannot choose between them
            return None
        solid = {name: np.array(value, np.float64) for name, value in self.solid.items()}
        solid |= {name: get(self.size, 0.0, IDENTITY) for name, get in painter.built_ins.items()}
        ring = _Ring(painter.material(None), lambda: _raw_material(painter), self.size, solid)
        return self._rings.setdefault(painter, ring)


@cache
def _with_only(shader: ShaderPass, given: frozenset[str]) -> ShaderPass:
    zeros = {
        variable.name: f"const {of.type} {variable.name} = {of.type}(0.0);"
        for of, variable in shader.fragment.outline.variables("uniform")
        if variable.name not in given and of.type != "sampler2D"
    }
    return replace(shader, fragment=redeclare(shader.fragment, zeros))


def _raw_material(painter: Painter) -> _core.Material | None:
    return painter.material(Use.RAW) if _rounds_as_we_do() else None


@cache
def _rounds_as_we_do() -> bool:
    """A GPU may divide less exactly than csrc/pixels/tint.c does."""
    return "llvmpipe" in _core.describe()[2]
