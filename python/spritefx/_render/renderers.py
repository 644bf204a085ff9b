"""Handing passes to C."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._image.pixels import Pixels
from .canvas import Hole, Pass
from .link import runaway_error
from .still_layer import StillLayer


class Renderers:
    """An effect's targets and kept layers: one set for each thread that is drawing it just now."""

    def __init__(self) -> None:
        self._idle: list[tuple[_core.Renderer, StillLayer]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def render(
        self, out: Pixels | NDArray[np.float32], passes: list[Pass], hole: Hole | None
    ) -> None:
        try:
            renderer, still = self._idle.pop()
        except IndexError:
            renderer, still = _core.Renderer(), StillLayer()
        try:
            if len(passes[-1][1]) > 1 and out.dtype == np.uint8:
                passes = [*passes[:-1], still.shortened(passes[-1], len(out), renderer)]
            renderer.render(out, passes, hole)
        except _core.LoopOverrunError as error:
            in_pass, draw = error.args
            raise runaway_error(passes[in_pass].draws[draw][-1].shader) from None
        finally:
            self._idle.append((renderer, still))
