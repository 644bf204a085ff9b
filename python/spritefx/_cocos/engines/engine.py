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


class Portability(NamedTuple):
    """What decides whether a shader compiles there. Every engine runs on GLSL ES 1.00 or later."""

    runs_on_webgl: bool = False
    """Version 1, with its limits on loops and indexes."""
    runs_natively: bool = True
    runs_on_old_desktop_gl: bool = False
    """As GLSL 1.10, which has no precision qualifiers."""
    declared_ahead: tuple[str, ...] = ()
    """The part of `prelude` that it really puts ahead of the text."""
    fragment_precision: str = "mediump"
    """The default that it declares."""
    version: str = ""
    """The #version that it asks for. If there is none, it allows none."""
    needs_blocks: bool = False
    """For all uniforms but samplers."""
    disabled_extensions: tuple[str, ...] = ()
    moves_twice: tuple[str, ...] = ()
    """Matrices that apply a transform which the vertices have been through already."""


@dataclass(frozen=True, eq=False)
class Engine:
    name: str
    attributes: Attributes
    quad_order: tuple[int, ...]
    """Its two triangles, from the corners bottom left, bottom right, top left, top right."""
    built_ins: Mapping[str, BuiltIn]
    sprite_sampler: str
    """The name under which a shader finds the sprite's texture."""
    prelude: Mapping[str, str]
    """The types of the uniforms that a shader may use without declaring them, by name."""
    premultiplies: bool
    """Textures, on upload, and the vertex colour."""
    blend: Blend
    portability: Portability
    projection: str
    """The uniform that takes a_position to clip space."""
    time: str | None
    """An expression for the seconds gone, if it has a clock."""
    meanings: Mapping[str, str]
    """Built-ins in terms of {projection} and {time}, for taking a shader to another engine."""
    opaque_blend: Blend | None = None
    """If it has one for a picture with no alpha, whose vertex colour is then straight."""
    macros: Mapping[str, str] = field(default_factory=dict)
    tint_follows_blend: bool = False
    """Whether a sprite's own source factor of ONE premultiplies the vertex colour."""
    other_sprite_samplers: tuple[str, ...] = ()
    """Names that shaders give the sprite's texture too, though the engine does not."""
    color_varying: str = "v_fragmentColor"
    """Under which name its own vertex stage hands on the colour."""

    @property
    def sprite_samplers(self) -> tuple[str, ...]:
        return (self.sprite_sampler, *self.other_sprite_samplers)

    @property
    def is_creator(self) -> bool:
        return self.name.startswith("creator")
