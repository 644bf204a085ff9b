"""The effects' UV math, as NumPy ufuncs in float32 and float64. None of it needs OpenGL."""

from ._core import (
    gas_uniforms,
    in_gas,
    moon_lit_fraction,
    moon_mask_center,
    moon_phase_for,
    uv_to_world,
    view_rect,
    world_to_uv,
)

__all__ = [
    "gas_uniforms",
    "in_gas",
    "moon_lit_fraction",
    "moon_mask_center",
    "moon_phase_for",
    "uv_to_world",
    "view_rect",
    "world_to_uv",
]
