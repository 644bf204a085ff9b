"""The largest inputs that spritefx accepts."""

from .._core import MAX_LOOP_TURNS as MAX_LOOP_TURNS
from .._core import MAX_SIDE as MAX_SIDE

MAX_BATCH_BYTES = 4 * 2**30
MAX_SHADER_BYTES = 256 * 2**10
MAX_SHADER_TOKENS = 250_000  # that macros and includes may add
MAX_NESTING = 32  # of effects within effects
MAX_SPRITES = 10_000  # in one frame, those of its textures included
