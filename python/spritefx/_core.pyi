"""The C extension.

A *column* holds a value for the frames of a call: one that all share, or one for each, flattened.
"""

from collections.abc import Mapping
from typing import Self, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Bytes = NDArray[np.uint8]
_Column = ArrayLike

MAX_SIDE: int
RING_WIDTH: int
RING_HEIGHT: int
OVERRUN_MARK: int

view_rect: np.ufunc
world_to_uv: np.ufunc
uv_to_world: np.ufunc
gas_uniforms: np.ufunc
in_gas: np.ufunc
moon_mask_center: np.ufunc
moon_lit_fraction: np.ufunc
moon_phase_for: np.ufunc

class BackendError(RuntimeError): ...

class CompileError(RuntimeError):
    """Its arguments are the stage ("vertex", "fragment" or "link") and GL's log."""

class LoopOverrunError(RuntimeError): ...

@final
class Program:
    def __new__(cls, vertex: str, fragment: str, /) -> Self: ...
    @property
    def uniforms(self) -> tuple[tuple[str, str, int, NDArray[np.float64]], ...]:
        """Each one's name, GLSL type, array length (or 0) and initial value."""

@final
class Texture:
    def __new__(cls, pixels: _Bytes, /) -> Self:
        """Keeps the array, which must not change afterwards."""

@final
class Sprite:
    """See csrc/draw/sprite.h for the arguments, and csrc/draw/job.h for those of `render`."""

    def __new__(
        cls,
        size: tuple[int, int],
        quad: tuple[tuple[float, float, float, float], ...],
        texture: Texture,
        program: Program,
        ring_program: Program | None,
        inputs: tuple[tuple[str, int, NDArray[np.float64] | None], ...],
        covers: bool,
        stackable: bool,
        blend: tuple[int, int] | None,
        guarded_area: int,
    ) -> Self: ...
    def render(
        self,
        out: _Bytes,
        uniforms: Mapping[str, _Column],
        samplers: tuple[tuple[str, Texture], ...],
        hole: tuple[_Column, ...] | None,
        tint: _Column,
        opacity: _Column,
        position: _Column,
        backgrounds: _Bytes | None,
        background_index: _Column,
        /,
    ) -> None: ...

def compare(
    actual: _Bytes,
    expected: _Bytes,
    tolerance: int,
    ignore: NDArray[np.bool_] | None,
    errors: _Bytes | None,
    /,
) -> tuple[int, int, tuple[int, int, int, int]]:
    """The largest error, and the count and box of pixels beyond the tolerance."""

def flatten(above: _Bytes, below: _Bytes, /) -> _Bytes:
    """One straight-alpha image laid over another."""

def straighten(premultiplied: _Bytes, /) -> _Bytes: ...
def quantize(pixels: _Bytes, wanted: NDArray[np.bool_], most: int, /) -> tuple[_Bytes, bytes]:
    """An index for each pixel, and 256 RGB colours. See csrc/pixels/palette.h."""

def describe() -> tuple[str, str, str, str, str]:
    """The back end, its library, the renderer, and the GL and GLSL versions."""

def counters() -> dict[str, int]: ...
def before_fork() -> None: ...
def after_fork_in_parent() -> None: ...
def after_fork_in_child() -> None: ...
