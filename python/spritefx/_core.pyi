"""The C extension. csrc/draw/job.h describes what the renderer takes.

A *column* holds a value for the frames of a call: one that all share, or one for each, flattened.
"""

from collections.abc import Callable, Sequence
from typing import Any, Self, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Bytes: TypeAlias = NDArray[np.uint8]
_Column: TypeAlias = ArrayLike
_Size: TypeAlias = tuple[int, int]

# GL's two wraps and two filters, and whether to sample from 16 bits a channel.
_Sampling: TypeAlias = tuple[int, int, int, int, bool]

# The material, its inputs by name, the mesh, transform, tint and opacity, and anything at all.
# A sampler's value is a Texture, or the index of an earlier pass.
_Draw: TypeAlias = tuple[Material, dict[str, Any], _Column, _Column, _Column, _Column, object]

# Its levels, whether the nearest pixel is taken, and the view. See csrc/pixels/map.h.
_Map: TypeAlias = tuple[tuple[_Bytes, ...], bool, _Column]

# The size, a list of draws, a stack of backgrounds with a column of indexes, the sampling, the map,
# and whether the pass is partial.
_Pass: TypeAlias = tuple[
    _Size, Sequence[_Draw], _Bytes | None, _Column, _Sampling | None, _Map | None, bool
]

# The ring's material, a function for the raw one, the sprite's size, the solid inputs, and the
# shape: two scales, the reach, the edge and the line. See csrc/hole/hole.h.
_Hole: TypeAlias = tuple[
    Material, Callable[[], Material | None], _Size, dict[str, Any], tuple[Any, ...]
]

AT_UV_PREFIX: str
MAX_SIDE: int
MAX_LOOP_TURNS: int
TURNS_A_LEVEL: int

view_rect: np.ufunc
world_to_uv: np.ufunc
uv_to_world: np.ufunc
gas_uniforms: np.ufunc
in_gas: np.ufunc
moon_mask_center: np.ufunc
moon_lit_fraction: np.ufunc
moon_phase_for: np.ufunc
node_transform: np.ufunc

class BackendError(RuntimeError): ...

class CompileError(RuntimeError):
    """Its arguments are the stage ("vertex", "fragment" or "link") and GL's log."""

class LoopOverrunError(RuntimeError):
    """Its arguments are the indexes of the pass and of the draw."""

@final
class Program:
    def __new__(cls, vertex: str, fragment: str, position: str, color: str, uv: str, /) -> Self:
        """The two stages, and the names of the mesh's attributes."""

    @property
    def uniforms(self) -> tuple[tuple[str, str, int, NDArray[np.float64]], ...]:
        """Each one's name, GLSL type, array length (or 0) and initial value."""

@final
class Texture:
    def __new__(cls, pixels: _Bytes, premultiplies: bool, sampling: _Sampling, /) -> Self:
        """Keeps the array, which must not change afterwards."""

@final
class Material:
    def __new__(
        cls,
        program: Program,
        inputs: tuple[tuple[str, int], ...],
        blend: tuple[int, int, int, int, int, int],
        culled_face: int,
        depth_test: int,
        writes_depth: bool,
        premultiplies_color: bool,
        follows_mesh: bool,
        may_discard: bool,
        repeatable: bool,
        pixel_ns: float,
        turn_ns: float,
    ) -> Self: ...

@final
class Renderer:
    """Keeps targets and a layer from one call to the next. One thread at a time may use it."""

    def render(
        self, out: _Bytes | NDArray[np.float32], passes: Sequence[_Pass], hole: _Hole | None, /
    ) -> None:
        """Fill `out` (N, H, W, 4). Floats are the shaders' raw output."""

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

def premultiply(straight: _Bytes, /) -> _Bytes: ...
def straighten(premultiplied: _Bytes, /) -> _Bytes: ...
def halve(pixels: _Bytes, /) -> _Bytes:
    """Each pixel is the mean of four."""

def find_disc(pixels: _Bytes, /) -> tuple[float, float, float, bool] | None:
    """Its x, y and radius, and whether it was told by alpha."""

def quantize(pixels: _Bytes, wanted: NDArray[np.bool_], most: int, /) -> tuple[_Bytes, bytes]:
    """An index for each pixel, and 256 RGB colours. See csrc/pixels/palette.h."""

def pack(pixels: _Bytes, /) -> _Bytes:
    """A copy in packed RGBA."""

def filter_rows(pixels: _Bytes, filter: int, top: int, bottom: int, step: int, /) -> bytes:
    """A range of rows, as a PNG of RGBA has them before they are compressed."""

def unfilter_rows(filtered: bytes, pixels: _Bytes, top: int, bottom: int, /) -> bool:
    """Fills those rows, once the ones above are. False if the length or a filter is wrong."""

def estimate_deflated(data: bytes, /) -> tuple[float, float]:
    """Its size with Huffman codes alone, and with runs too."""

def find_changes(frame: _Bytes, previous: _Bytes, /) -> tuple[tuple[int, int, int, int], int, bool]:
    """The box and count of the pixels that differ, and whether they are all opaque."""

def keep_changes(frame: _Bytes, previous: _Bytes, /) -> _Bytes:
    """The frame, transparent where it is the same."""

def to_yuv(pixels: _Bytes, /) -> _Bytes:
    """The three planes, as rows of Y's width. See csrc/pixels/yuv.h."""

def describe() -> tuple[str, str, str, str, str]:
    """The back end, its library, the renderer, and the GL and GLSL versions."""

def counters() -> dict[str, int]: ...
def before_fork() -> None: ...
def after_fork_in_parent() -> None: ...
def after_fork_in_child() -> None: ...
