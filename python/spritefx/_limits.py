"""The largest inputs that spritefx accepts."""

from ._core import MAX_SIDE

MAX_BATCH_BYTES = 4 * 2**30
MAX_SHADER_BYTES = 256 * 2**10
MAX_LOOP_TURNS = 65_535

__all__ = ["MAX_BATCH_BYTES", "MAX_LOOP_TURNS", "MAX_SHADER_BYTES", "MAX_SIDE"]
