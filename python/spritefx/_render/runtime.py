"""The process's OpenGL: what it is, and keeping it alive across forks."""

import os
import sys
from dataclasses import asdict, dataclass
from functools import lru_cache

from .. import _core
from .._base import limits

if sys.platform != "win32":
    os.register_at_fork(
        before=_core.before_fork,
        after_in_parent=_core.after_fork_in_parent,
        after_in_child=_core.after_fork_in_child,
    )


@lru_cache(maxsize=32)
def program(vertex: str, fragment: str, attributes: tuple[str, str, str]) -> _core.Program:
    """For two complete shaders, shared by every effect that asks for it."""
    return _core.Program(vertex, fragment, *attributes)


@dataclass(frozen=True)
class Info:
    """What draws the frames, and its limits."""

    backend: str
    library: str
    renderer: str
    gl_version: str
    glsl_version: str
    version: str
    max_side: int = limits.MAX_SIDE
    max_batch_bytes: int = limits.MAX_BATCH_BYTES
    max_shader_bytes: int = limits.MAX_SHADER_BYTES
    max_loop_turns: int = limits.MAX_LOOP_TURNS

    def __str__(self) -> str:
        return "\n".join(f"{name:<17}{value}" for name, value in asdict(self).items())


def info() -> Info:
    """Start OpenGL if need be, and say what is in use.

    Raises
    ------
    BackendError
        If no back end works.
    """
    from importlib.metadata import version  # slow to import, and rendering has no use for it

    return Info(*_core.describe(), version=version("spritefx"))
