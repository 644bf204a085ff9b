"""Colours, as CSS strings or numbers."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .parameter import Parameter, as_numbers

_FUNCTION = re.compile(r"(rgb|hsl)a?\(([^()]*)\)")

# Pillow lacks the first. The others are defaults, and it is slow to import.
_OUR_OWN = {"transparent": (0, 0, 0, 0), "white": (255,) * 4, "#285ae6": (0x28, 0x5A, 0xE6, 255)}


@lru_cache(maxsize=256)
def parse_css(text: str) -> tuple[float, ...] | None:
    """RGBA from 0 to 255, or None if the text is not a colour."""
    text = text.strip().lower()
    if text in _OUR_OWN:
        return _OUR_OWN[text]
    from PIL import ImageColor

    alpha = 1.0
    try:
        # Pillow would read the alpha of rgba(0, 0, 0, 1) as 1/255, and knows only commas.
        if function := _FUNCTION.fullmatch(text):
            parts = re.split(r"[\s,/]+", function[2].replace("deg", "").strip())
            if len(parts) == 4:
                last = parts.pop()
                alpha = float(last[:-1]) / 100 if last.endswith("%") else float(last)
            text = f"{function[1]}({','.join(parts)})"
        color = (*ImageColor.getrgb(text), 255 * alpha)[:4]
    except ValueError:
        return None
    return color if all(0 <= channel <= 255 for channel in color) else None


def as_colors(name: str, value: Any) -> NDArray[np.float64]:
    """One colour or a batch of them, as an array of shape (..., 4)."""
    if isinstance(value, str) and (color := parse_css(value)):
        return np.array(color, np.float64)
    parameter = Parameter(name, "", kind="color", range=(0, 255))
    if isinstance(value, str):
        raise ValueError(parameter.refusal(repr(value)))
    if holds_text(value):
        colors = [as_colors(name, item) for item in value]
        if len({color.shape for color in colors}) > 1:
            raise ValueError(parameter.refusal("sequences of unequal length"))
        return np.array(colors)
    numbers = np.asarray(as_numbers(parameter, value))
    if numbers.shape[-1:] not in ((3,), (4,)):
        raise ValueError(parameter.refusal(f"something of shape {numbers.shape}"))
    rgba = np.full((*numbers.shape[:-1], 4), 255.0)
    rgba[..., : numbers.shape[-1]] = numbers
    return rgba


def holds_text(value: object) -> bool:
    if isinstance(value, str):
        return True
    if isinstance(value, np.ndarray):
        return value.dtype.kind == "U" and value.ndim > 0
    return isinstance(value, list | tuple) and any(map(holds_text, value))
