"""The passes and draws of one call, as they are gathered for the renderer."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Any, NamedTuple, Protocol

from numpy.typing import ArrayLike

from .. import _core
from .._cocos.passes import ShaderPass
from .._image.pixels import Pixels, Size

GLSampling = tuple[int, int, int, int, bool]


class Use(IntEnum):
    """What a pass is drawn for."""

    SCREEN = auto()
    TEXTURE = auto()
    RAW = auto()


class Author(Protocol):
    """What a draw came from."""

    shader: ShaderPass

    @property
    def input_sizes(self) -> dict[str, int]: ...


# csrc/draw/job.h and csrc/hole/hole.h say more of these. Those that a call makes many of are plain.

Draw = tuple[_core.Material, dict[str, Any], ArrayLike, ArrayLike, ArrayLike, ArrayLike, Author]
"""The material, its inputs, the mesh, transform, tint and opacity."""

Map = tuple[tuple[Pixels, ...], bool, ArrayLike]
"""Its levels, whether the nearest pixel is taken, and the view."""

Hole = tuple[
    _core.Material, Callable[[], _core.Material | None], Size, dict[str, Any], tuple[Any, ...]
]
"""The ring's material and the raw one, the sprite's size, inputs that leave no hole, its shape."""


class Pass(NamedTuple):
    size: Size
    draws: list[Draw]
    backgrounds: Pixels | None = None
    background_index: ArrayLike = 0.0
    sampling: GLSampling | None = None
    map: Map | None = None
    is_partial: bool = False


class Canvas:
    """The pass that is being gathered. Those that it reads come before it in `passes`."""

    __slots__ = ("draws", "hole", "map", "passes", "size", "use")

    def __init__(self, size: Size, use: Use, passes: list[Pass]) -> None:
        self.size = size
        self.use = use
        self.passes = passes
        self.draws: list[Draw] = []
        self.hole: Hole | None = None
        self.map: Map | None = None
