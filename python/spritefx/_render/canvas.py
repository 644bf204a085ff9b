"""The passes and draws of one call, as they are gathered for the renderer."""

from enum import IntEnum, auto
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._cocos.passes import ShaderPass
from .._image.pixels import Pixels, Size
from .link import runaway_error

GLSampling = tuple[int, int, int, int, bool]


class Use(IntEnum):
    """What a pass is drawn for."""

    SCREEN = auto()
    TEXTURE = auto()
    RAW = auto()


# Plain tuples, since a call makes many. csrc/draw/job.h and csrc/hole/hole.h say more.

Draw = tuple[_core.Material, dict[str, Any], ArrayLike, ArrayLike, ArrayLike, ArrayLike, ShaderPass]
"""The material, its inputs, the mesh, transform, tint and opacity, and the shader's own text."""

Pass = tuple[Size, list[Draw], Pixels | None, ArrayLike, GLSampling | None]
"""The size, the draws, the backgrounds and each frame's index among them, and how it is sampled."""

Hole = tuple[_core.Material, Size, dict[str, Any], tuple[ArrayLike, ...]]
"""The ring's material, the sprite's size, the inputs that leave no hole, and the hole's shape."""


class Canvas:
    """The pass that is being gathered. Those that it reads come before it in `passes`."""

    __slots__ = ("draws", "hole", "passes", "size", "use")

    def __init__(self, size: Size, use: Use, passes: list[Pass]) -> None:
        self.size = size
        self.use = use
        self.passes = passes
        self.draws: list[Draw] = []
        self.hole: Hole | None = None


class Renderers:
    """An effect's targets and kept layer: one set for each thread that is drawing it just now."""

    def __init__(self) -> None:
        self._idle: list[_core.Renderer] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def render(
        self, out: Pixels | NDArray[np.float32], passes: list[Pass], hole: Hole | None
    ) -> None:
        try:
            renderer = self._idle.pop()
        except IndexError:
            renderer = _core.Renderer()
        try:
            renderer.render(out, passes, hole)
        except _core.LoopOverrunError as error:
            in_pass, draw = error.args
            _, draws, *_ = passes[in_pass]
            raise runaway_error(draws[draw][-1]) from None
        finally:
            self._idle.append(renderer)
