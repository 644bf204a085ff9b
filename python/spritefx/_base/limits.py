"""The largest inputs that spritefx accepts."""

from .._core import MAX_SIDE

MAX_BATCH_BYTES = 4 * 2**30
MAX_SHADER_BYTES = 256 * 2**10
MAX_LOOP_TURNS = 65_000  # under the 65,535 at which older Mesa ends loops in silence

__all__ = ["MAX_BATCH_BYTES", "MAX_LOOP_TURNS", "MAX_SHADER_BYTES", "MAX_SIDE"]
