"""The process's OpenGL: what it is, and keeping it alive across forks."""

import os
import sys
from contextlib import suppress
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


def warm_up() -> None:
    """Start OpenGL, and have its compiler build its tables. A failure is left to the first draw."""
    with suppress(_core.BackendError, MemoryError):
        _core.Program("void main() { gl_Position = vec4(0.0); }", "void main() {}", "a", "b", "c")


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

    @property
    def advice(self) -> str:
        """Empty if the renderer is llvmpipe, whose pixels are the same everywhere."""
        if "llvmpipe" in self.renderer:
            return ""
        flaw = "is slow" if "softpipe" in self.renderer else "is not llvmpipe"
        return (
            f"This renderer {flaw}, and its frames may not match baselines from another computer. "
            f"For llvmpipe: {way_to_llvmpipe()}"
        )

    def __str__(self) -> str:
        rows = asdict(self) | {"advice": self.advice}
        return "\n".join(f"{name:<17}{value}" for name, value in rows.items() if value)


def way_to_llvmpipe() -> str:
    """How a user of this system gets a recent one."""
    if sys.platform == "linux":
        has_wheel = os.uname().machine == "x86_64"
        source = "install spritefx's manylinux wheel" if has_wheel else "install Mesa 25 or later"
    else:
        source = "conda install -c conda-forge mesalib=25.0.5"
    overrides = [name for name in ("SPRITEFX_BACKEND", "SPRITEFX_OSMESA") if os.environ.get(name)]
    return source + "".join(f", and unset {name}" for name in overrides)


def info() -> Info:
    """Start OpenGL if need be, and say what is in use.

    Raises
    ------
    BackendError
        If no back end works.
    """
    from importlib.metadata import version  # slow to import, and rendering has no use for it

    return Info(*_core.describe(), version=version("spritefx"))
