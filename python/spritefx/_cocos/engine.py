"""What Cocos gives every sprite shader: its quad, matrices, clock and blend functions."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.wording import suggestion
from .._image.pixels import Size
from .._params.parameter import Numbers

Corner = tuple[float, float, float, float]
"""x and y in pixels (y up), then u and v."""

Quad = tuple[Corner, ...]
"""Bottom left, bottom right, top left, top right."""

_FACTORS = {
    "ZERO": 0,
    "ONE": 1,
    "SRC_COLOR": 0x300,
    "ONE_MINUS_SRC_COLOR": 0x301,
    "SRC_ALPHA": 0x302,
    "ONE_MINUS_SRC_ALPHA": 0x303,
    "DST_ALPHA": 0x304,
    "ONE_MINUS_DST_ALPHA": 0x305,
    "DST_COLOR": 0x306,
    "ONE_MINUS_DST_COLOR": 0x307,
    "SRC_ALPHA_SATURATE": 0x308,
}

BLENDS = {
    "normal": ("ONE", "ONE_MINUS_SRC_ALPHA"),
    "straight": ("SRC_ALPHA", "ONE_MINUS_SRC_ALPHA"),
    "add": ("SRC_ALPHA", "ONE"),
    "multiply": ("DST_COLOR", "ONE_MINUS_SRC_ALPHA"),
    "screen": ("ONE", "ONE_MINUS_SRC_COLOR"),
    "replace": ("ONE", "ZERO"),
}

CLOCK_UNIFORMS = ("CC_Time", "CC_SinTime", "CC_CosTime", "CC_Random01")


def whole_quad(size: Size) -> Quad:
    width, height = size
    return ((0, 0, 0, 1), (width, 0, 1, 1), (0, height, 0, 0), (width, height, 1, 0))


def projection(size: Size) -> NDArray[np.float64]:
    """For a sprite that fills the screen."""
    width, height = size
    return np.array(
        [[2 / width, 0, 0, -1], [0, 2 / height, 0, -1], [0, 0, -1 / 1024, 0], [0, 0, 0, 1]]
    )


def matrices(size: Size) -> dict[str, NDArray[np.float64]]:
    """A sprite's vertices are already in world space, so only the projection does anything."""
    projections = dict.fromkeys(("CC_PMatrix", "CC_MVPMatrix", "u_MVPMatrix"), projection(size))
    return projections | {"CC_MVMatrix": np.eye(4), "CC_NormalMatrix": np.eye(3)}


def clock(name: str, time: Numbers) -> NDArray[np.float64]:
    """One of the `CLOCK_UNIFORMS`, of shape (..., 4)."""
    if name == "CC_Random01":
        return _random(time)
    if name == "CC_Time":
        return np.multiply.outer(time, (0.1, 1, 2, 4))
    value: NDArray[np.float64] = np.multiply.outer(time, (1 / 8, 1 / 4, 1 / 2, 0))
    value[..., 3] = np.sin(time) if name == "CC_SinTime" else np.cos(time)
    return value


def _random(time: Numbers) -> NDArray[np.float64]:
    """Four numbers from 0 to 1 that depend on the time alone.

    Users' baselines hold these, and NumPy does not promise the same stream in every release.
    """
    from hashlib import blake2s

    times = np.asarray(time + 0.0, "<f8")
    digests = b"".join(blake2s(each.tobytes(), digest_size=16).digest() for each in times.flat)
    return np.frombuffer(digests, "<u4").reshape((*times.shape, 4)).astype(np.float64) / 2**32


def blend_factors(blend: Any) -> tuple[int, int] | None:
    """GL's source and destination factors, or None for the engine's default."""
    if blend is None:
        return None
    if isinstance(blend, str):
        if blend not in BLENDS:
            raise ValueError(f"unknown blend {blend!r}; {suggestion(blend, BLENDS)}")
        blend = BLENDS[blend]
    if not isinstance(blend, tuple | list) or [type(name) for name in blend] != [str, str]:
        raise TypeError(f"blend must be a name or two GL factor names, not {reprlib.repr(blend)}")
    source, destination = (name.upper().removeprefix("GL_") for name in blend)
    for name in (source, destination):
        if name not in _FACTORS:
            raise ValueError(f"unknown blend factor {name!r}; {suggestion(name, _FACTORS)}")
    if (source, destination) == BLENDS["normal"]:
        return None
    return _FACTORS[source], _FACTORS[destination]
