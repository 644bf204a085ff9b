"""The bridge to the C renderer: shaders, a texture and a quad, drawn with checked values."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._base.limits import MAX_LOOP_TURNS
from .._cocos.engine import Quad, projection, whole_quad
from .._glsl.assemble import Options, build
from .._glsl.errors import runaway_error
from .._glsl.stages import Stages
from .._image.pixels import Pixels, Size
from .._params.batch import Values
from .._params.parameter import Numbers, Parameter
from .._params.values import Stack

# A shader with loops starts on a small budget, and moves up when a pixel overruns it. The larger
# the budget, the fewer pixels are shaded between checks, so a runaway never wastes much time.
_LOOP_BUDGETS = (64, 512, 4096, MAX_LOOP_TURNS)
_TURNS_BETWEEN_CHECKS = 2**26

_TRANSPARENT = Stack(np.zeros((1, 1, 1, 4), np.uint8), 0.0, is_color=True)
_ORIGIN = np.zeros(2)


class Hole(NamedTuple):
    """Where an effect's pixels can differ from frame to frame. See csrc/draw/job.h."""

    center: Numbers
    scale_u: Numbers
    scale_v: Numbers
    inner: Numbers
    outer: Numbers
    reach: Numbers


@dataclass(eq=False)
class Renderer:
    """Starts OpenGL at its first draw, and again after being pickled."""

    stages: Stages
    texture: Pixels
    size: Size
    uniforms: Sequence[Parameter]
    """Those that `draw` is given, by GLSL name."""
    solid: Mapping[str, Any] | None = None
    """For an effect with a hole: the uniforms that shape it, and values that leave none."""
    quad: Quad | None = None
    blend: tuple[int, int] | None = None

    _live: "_Live | None" = field(default=None, init=False)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_live": None}

    def draw(self, out: Pixels, uniforms: Values, hole: Hole | None, values: Values) -> None:
        """Fill `out` (N, H, W, 4). `values` holds the parameters that all effects have."""
        live = self._live or self._start(0)
        background = values["background"] or (self.blend and _TRANSPARENT)
        position = values["position"]
        samplers = [(name, uniforms[name].texture()) for name in live.samplers if name in uniforms]
        while True:
            try:
                return live.sprite.render(
                    out,
                    {**live.constants, **uniforms, "sfx_straight": 0.0 if background else 1.0},
                    tuple(samplers),
                    hole,
                    values["tint"],
                    values["opacity"],
                    _ORIGIN if position is None else position,
                    background.images if background else None,
                    background.index if background else 0.0,
                )
            except _core.LoopOverrunError:
                if live.budget_step + 1 == len(_LOOP_BUDGETS):
                    raise runaway_error(self.stages.sources) from None
                live = self._start(live.budget_step + 1)

    def link(self, loop_budget: int = _LOOP_BUDGETS[0]) -> _core.Program:
        return build(self.stages, Options(self._exact_uv, loop_budget=loop_budget))

    @property
    def _exact_uv(self) -> bool:
        return self.quad is None and self.stages.allows_exact_uv

    def _start(self, budget_step: int) -> "_Live":
        stages, budget = self.stages, _LOOP_BUDGETS[budget_step]
        program = self.link(budget)

        constants: Values = {"sfx_size": np.array(self.size, np.float64)}
        constants["CC_PMatrix"] = projection(self.size)
        sizes = {"sfx_straight": 1} | {name: value.size for name, value in constants.items()}
        sizes |= {
            each.name: math.prod(each.shape) for each in self.uniforms if each.kind != "image"
        }
        solid = {name: np.array(value, np.float64) for name, value in (self.solid or {}).items()}
        sprite = _core.Sprite(
            size=self.size,
            quad=self.quad or whole_quad(self.size),
            texture=_core.Texture(self.texture),
            program=program,
            ring_program=build(stages, Options(exact_uv=True, ring=True)) if solid else None,
            inputs=tuple((name, size, solid.get(name)) for name, size in sizes.items()),
            covers=self.quad is None and stages.covers_quad,
            stackable=self._exact_uv,
            blend=self.blend,
            guarded_area=_TURNS_BETWEEN_CHECKS // budget if stages.has_loops else 0,
        )
        samplers = tuple(each.name for each in self.uniforms if each.kind == "image")
        self._live = _Live(sprite, constants, samplers, budget_step)
        return self._live


class _Live(NamedTuple):
    """What a renderer has once it has started. Replaced whole, so threads need no lock."""

    sprite: _core.Sprite
    constants: Values
    samplers: tuple[str, ...]
    budget_step: int
