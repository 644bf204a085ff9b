"""Images and their sampling, in OpenGL's terms."""

import numpy as np

from .. import _core
from .._image.pixels import Pixels, size_of
from .._image.stack import Sampling, Stack
from .canvas import GLSampling
from .probes import filters_bytes_finely

_WRAPS = {"clamp": 0x812F, "repeat": 0x2901, "mirror": 0x8370}
_FILTERS = {
    ("nearest", None): 0x2600,
    ("linear", None): 0x2601,
    ("nearest", "nearest"): 0x2700,
    ("linear", "nearest"): 0x2701,
    ("nearest", "linear"): 0x2702,
    ("linear", "linear"): 0x2703,
}


def in_gl_terms(sampling: Sampling) -> GLSampling:
    (across, down), (shrinking, enlarging), mipmaps = sampling
    filters = _FILTERS[shrinking, mipmaps], _FILTERS[enlarging, None]
    return _WRAPS[across], _WRAPS[down], *filters, not filters_bytes_finely()


def map_levels(stack: Stack, largest_step: float) -> tuple[Pixels, ...]:
    """A map, and its halvings as far as a view needs them. See csrc/pixels/map.h."""
    chosen = _chosen(stack)
    levels: tuple[Pixels, ...] = stack.uploads.get((chosen, "map")) or (stack.images[chosen],)
    while largest_step > 2 ** len(levels) and max(size_of(levels[-1])) > 1:
        levels += (_core.halve(levels[-1]),)
        _keep(stack, (chosen, "map"), levels)
    return levels


def uploaded(stack: Stack, *, premultiply: bool) -> _core.Texture:
    """The texture of a stack that has been narrowed to one frame. The latest image's is kept.

    `premultiply` is for a stack that leaves that to the engine.
    """
    chosen = _chosen(stack)
    key = chosen, premultiply if stack.premultiply is None else stack.premultiply
    if (texture := stack.uploads.get(key)) is None:
        texture = _core.Texture(
            stack.images[chosen], key[1], in_gl_terms(stack.sampling or Sampling())
        )
        _keep(stack, key, texture)
    return texture


def _chosen(stack: Stack) -> int:
    return 0 if len(stack.images) == 1 else int(np.ravel(stack.index)[0])


def _keep(stack: Stack, key: object, made: object) -> None:
    if len(stack.images) > 1:
        stack.uploads.clear()
    stack.uploads[key] = made
