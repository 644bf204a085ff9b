"""Drawing with one pass of a shader."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._cocos.blend import BLENDS, COMPARISONS, EQUATIONS, FACTORS, Blend
from .._cocos.engines.engine import Numbers
from .._cocos.passes import ShaderPass
from .._glsl.types import NUMERIC
from .._glsl.uniforms import declared_uniforms
from .._image.pixels import Size
from .assemble import Prepared, prepare
from .canvas import Use
from .link import in_users_words, link

_OPTIONS: dict[Use | None, list[str]] = {None: ["SFX_RING"], Use.RAW: ["SFX_RAW"]}
_FIRST_COMPARISON = 0x200
_FACES = {None: 0, "front": 0x404, "back": 0x405}


class ActiveUniform(NamedTuple):
    name: str
    gl_name: str
    type: str
    length: int
    """0 unless it is an array."""
    initial: NDArray[np.float64]

    @property
    def size(self) -> int:
        """The numbers in it; 0 for a sampler."""
        shape = NUMERIC[self.type].shape if self.type in NUMERIC else (0,)
        return math.prod(shape) * max(self.length, 1)


class Painter:
    """Get one from `painter_for`. It starts OpenGL when it is first asked for anything."""

    def __init__(
        self, shader: ShaderPass, blend: Blend, premultiplies_color: bool, is_quad: bool
    ) -> None:
        self.shader = shader
        self.blend = blend
        self.premultiplies_color = premultiplies_color
        self._is_quad = is_quad
        self._materials: dict[Use | None, _core.Material] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return painter_for, (self.shader, self.blend, self.premultiplies_color, self._is_quad)

    @cached_property
    def uniforms(self) -> list[ActiveUniform]:
        """Those that the linked program reads."""
        units = (self.shader.fragment, self.shader.vertex)
        # A sampler and its twin have one name.
        listed = {each[0]: each for each in link(self.shader, self._prepared).uniforms}.values()
        has_arrays = any(length for _, _, length, _ in listed)
        # A compiler may cut off the unused tail of an array; the user still gives all of it.
        lengths = {
            u.name: u.length for unit in units if has_arrays for u in declared_uniforms(unit)
        }
        return [
            ActiveUniform(
                name, gl_name, glsl_type, length and max(length, lengths.get(name) or 0), initial
            )
            for gl_name, glsl_type, length, initial in listed
            if not (name := in_users_words(gl_name)).startswith(("sfx_", "gl_"))
        ]

    @cached_property
    def input_sizes(self) -> dict[str, int]:
        """By the name that GL knows."""
        return {each.gl_name: each.size for each in self.uniforms}

    @cached_property
    def numeric(self) -> list[str]:
        return [each.name for each in self.uniforms if each.type in NUMERIC]

    @cached_property
    def samplers(self) -> list[str]:
        return [each.name for each in self.uniforms if each.type == "sampler2D"]

    @cached_property
    def built_ins(self) -> dict[str, Callable[[Size, Numbers, NDArray[np.float64]], Any]]:
        """How to work out each uniform that the engine fills in."""
        known = self.shader.engine.built_ins
        return {
            each.name: known[each.name].value
            for each in self.uniforms
            if each.name in known and (each.type, each.length) == (known[each.name].type, 0)
        }

    @cached_property
    def renamed(self) -> list[ActiveUniform]:
        return [each for each in self.uniforms if each.gl_name != each.name]

    def material(self, use: Use | None) -> _core.Material:
        """None asks for the one that shades a ring."""
        if (found := self._materials.get(use)) is None:
            found = self._materials[use] = self._make(use)
        return found

    @cached_property
    def _prepared(self) -> Prepared:
        return prepare(self.shader, is_quad=self._is_quad)

    def _make(self, use: Use | None) -> _core.Material:
        shader, prepared, color = self.shader, self._prepared, self.blend
        depth = shader.depth
        options = _OPTIONS.get(use, [])
        if use is Use.SCREEN and (color.hides_all_below or color[:3] == BLENDS["straight"][:3]):
            options, color = (
                ["SFX_OPAQUE" if color.hides_all_below else "SFX_STRAIGHT"],
                BLENDS["normal"],
            )
        # The screen has no alpha in the engine. Ours blends normally, so that opaque stays opaque.
        alpha = (color.alpha or color) if use is Use.TEXTURE else BLENDS["normal"]
        factors = (color.source, color.destination, alpha.source, alpha.destination)
        first, second, third, fourth = (FACTORS[name] for name in factors)
        return _core.Material(
            program=link(shader, prepared, *options),
            inputs=tuple(self.input_sizes.items()),
            blend=(
                first,
                second,
                third,
                fourth,
                EQUATIONS[color.equation],
                EQUATIONS[alpha.equation],
            ),
            culled_face=_FACES[shader.culled],
            depth_test=_FIRST_COMPARISON + COMPARISONS.index(depth.comparison) if depth else 0,
            writes_depth=bool(depth and depth.writes),
            premultiplies_color=self.premultiplies_color,
            follows_mesh=shader.handed_on is not None,
            may_discard="discard" in shader.fragment.uses,
            repeatable=prepared.exact_uv,
            pixel_ns=prepared.cost.pixel_ns,
            turn_ns=prepared.cost.turn_ns,
        )


@lru_cache(maxsize=32)
def painter_for(
    shader: ShaderPass,
    blend: Blend = BLENDS["normal"],
    premultiplies_color: bool = True,
    is_quad: bool = True,
) -> Painter:
    """Effects that draw alike share one, so that only the first pays for making it."""
    return Painter(shader, blend, premultiplies_color, is_quad)
