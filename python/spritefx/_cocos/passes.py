"""What a loader makes of a shader's files."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .._glsl.errors import ShaderError
from .._glsl.uniforms import Uniform
from .._glsl.unit import Unit
from .._image.stack import Stack
from .blend import Blend
from .engines import ENGINES
from .engines.engine import Engine

Macros = Mapping[str, str | None]
"""Each one's text. None is 0 in an #if, and yet not defined."""

Picture = Stack | ShaderError
"""An error waits until something reads the picture, since materials keep stale ones."""


class Hints(NamedTuple):
    """How an editor is to show a value."""

    tooltip: str = ""
    span: tuple[float, float] | None = None
    step: float | None = None
    is_color: bool = False


class Property(NamedTuple):
    """A value by name: a uniform, or some components of one."""

    uniform: str
    value: tuple[float, ...] | Picture | None
    components: range | None = None
    hints: Hints = Hints()
    squares: bool = False
    """Whether its red, green and blue are squared on their way to the shader."""


class Switch(NamedTuple):
    """A macro that is meant to be set from outside."""

    value: bool | int | str
    span: tuple[int, int] | None = None
    options: tuple[str, ...] = ()

    def set_to(self, text: str | None) -> "Switch":
        """With the value that a macro's text means. Any other word becomes an option."""
        if self.options or not (text or "0").removeprefix("-").isdecimal():
            word = text or "0"
            return Switch(word, options=self.options + (word,) * (word not in self.options))
        number = int(text or 0)
        is_flag = isinstance(self.value, bool) and number in (0, 1)
        return self._replace(value=bool(number) if is_flag else number)


class Depth(NamedTuple):
    comparison: str
    """Such as "LESS"."""
    writes: bool


@dataclass(frozen=True, eq=False)
class ShaderPass:
    """One draw of the sprite. Its stages are whole: what the engine declares is in them."""

    vertex: Unit
    fragment: Unit
    engine_name: str
    for_phone: bool
    handed_on: Mapping[str, Literal["uv", "color"]] | None = None
    """What each varying holds, if the vertex stage is the engine's own and so does nothing else."""
    blend: Blend | None = None
    """None leaves it to the engine."""
    culled: Literal["front", "back"] | None = None
    depth: Depth | None = None
    properties: Mapping[str, Property] = field(default_factory=dict)
    unset_sampler: Stack | None = None
    """What a sampler reads if nobody sets it. None is the sprite's texture."""
    has_engines_matrices: bool = True
    """False if the user gives one, so that even the engine's vertex stage may move the sprite."""

    @property
    def engine(self) -> Engine:
        return ENGINES[self.engine_name]


class Origin(NamedTuple):
    """What a new material needs in order to use an effect as it was loaded."""

    text: str
    technique: int
    states: Mapping[int, Any]
    """For each pass that is drawn, by its index, what a material said of its states."""


@dataclass(frozen=True, eq=False)
class Loaded:
    passes: tuple[ShaderPass, ...]
    files: tuple[Path, ...] = ()
    """All that were read."""
    defines: Macros = field(default_factory=dict)
    """Those that were set from outside."""
    switches: Mapping[str, Switch] = field(default_factory=dict)
    with_defines: Callable[[Macros], tuple[ShaderPass, ...]] | None = None
    """The passes for other macros. It pickles."""
    switched_uniforms: tuple[Uniform, ...] = ()
    """Those that other macros may bring."""
    texture: Picture | None = None
    """The sprite's own, if the files name one."""
    origin: Origin | None = None

    @property
    def engine(self) -> Engine:
        return self.passes[0].engine
