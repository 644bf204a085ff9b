"""What sets one engine apart from another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._image.pixels import Size
from ..blend import Blend

Numbers = float | NDArray[np.float64]


class Attributes(NamedTuple):
    position: str
    color: str
    uv: str


class BuiltIn(NamedTuple):
    """A uniform that the engine fills in."""

    type: str
    value: Callable[[Size, Numbers, NDArray[np.float64]], Any]
    """From the screen's size, the time, and the two rows of the node's matrix. The last two may
    have a leading axis. A matrix comes by rows."""


@dataclass(frozen=True, eq=False)
class Engine:
    name: str
    attributes: Attributes
    quad_order: tuple[int, ...]
    """Its two triangles, from the corners bottom left, bottom right, top left, top right."""
    built_ins: Mapping[str, BuiltIn]
    sprite_samplers: frozenset[str]
    """The names under which a shader finds the sprite's texture."""
    prelude: Mapping[str, str]
    """The types of the uniforms that it declares ahead of every shader, by name."""
    premultiplies: bool
    """Textures, on upload, and the vertex colour."""
    blend: Blend
    opaque_blend: Blend | None = None
    """If it has one for a picture with no alpha, whose vertex colour is then straight."""
    macros: Mapping[str, str] = field(default_factory=dict)
