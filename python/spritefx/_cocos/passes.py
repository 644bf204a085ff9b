"""What a loader makes of a shader's files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from .._glsl.unit import Unit
from .blend import Blend
from .engines import ENGINES
from .engines.engine import Engine


@dataclass(frozen=True, eq=False)
class ShaderPass:
    """One draw of the sprite. Its stages are whole: what the engine declares is in them."""

    vertex: Unit
    fragment: Unit
    engine_name: str
    for_phone: bool
    handed_on: Mapping[str, Literal["uv", "color"]] | None
    """What each varying holds, if the vertex stage is the engine's own and so does nothing else."""
    blend: Blend | None = None
    """None leaves it to the engine."""
    culled: Literal["front", "back"] | None = None

    @property
    def engine(self) -> Engine:
        return ENGINES[self.engine_name]


@dataclass(frozen=True, eq=False)
class Loaded:
    passes: tuple[ShaderPass, ...]
    files: tuple[Path, ...] = ()
    """All that were read."""
    defines: Mapping[str, str | None] = field(default_factory=dict)

    @property
    def engine(self) -> Engine:
        return self.passes[0].engine
