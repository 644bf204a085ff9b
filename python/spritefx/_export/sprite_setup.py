"""What a classic engine's game has to do to show the sprite, in terms of no one language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._glsl.types import NUMERIC
from .._image.stack import Sampling
from .classic_glsl import Written
from .portable import Input
from .tuned import Tuned

_WRAPS = {"clamp": "CLAMP_TO_EDGE", "repeat": "REPEAT", "mirror": "MIRRORED_REPEAT"}


class Setup(NamedTuple):
    tuned: Tuned
    shader_files: Sequence[str]
    written: Written
    samplers: Mapping[str, str]
    """The file of each."""
    sampling: Mapping[str, Sampling]
    """By file, the sprite's texture first."""

    @property
    def numbers(self) -> list[Input]:
        return [each for each in self.written.inputs.values() if each.uniform.type in NUMERIC]

    @property
    def scale(self) -> list[float]:
        return [a / b for a, b in zip(self.tuned.size, self.tuned.shown.size, strict=True)]


def gl_names(sampling: Sampling) -> list[str]:
    """The filters for shrinking and enlarging, then the wraps for x and y."""
    shrinking, enlarging = (each.upper() for each in sampling.filter)
    levels = f"_MIPMAP_{sampling.mipmaps.upper()}" if sampling.mipmaps else ""
    return [shrinking + levels, enlarging, *(_WRAPS[each] for each in sampling.wrap)]


def gl_setter(each: Input) -> str:
    """Such as "Uniform2fv"."""
    element, shape = NUMERIC[each.uniform.type]
    if len(shape) == 2:
        return f"UniformMatrix{shape[0]}fv"
    return f"Uniform{shape[0] if shape else 1}{'f' if element == 'float' else 'i'}v"


def gl_numbers(each: Input) -> list[float]:
    """Flat, with matrices by columns."""
    element, shape = NUMERIC[each.uniform.type]
    value = np.asarray(each.value).astype(float if element == "float" else int)
    numbers: list[float] = (value.swapaxes(-1, -2) if len(shape) == 2 else value).ravel().tolist()
    return numbers
