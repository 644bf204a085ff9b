"""Finding out, by drawing a pixel, how precise this OpenGL is."""

import sys
from functools import cache
from typing import Any

import numpy as np

from .. import _core
from .._cocos.classic import load_shipped
from .canvas import Pass, Use
from .meshes import IDENTITY, whole_meshes
from .painter import painter_for
from .renderers import Renderers
from .runtime import way_to_llvmpipe

_CLAMP, _LINEAR = 0x812F, 0x2601


@cache
def filters_bytes_finely() -> bool:
    """We ask Mesa to, but it listens only to whichever library in the process loads it first."""
    if sys.platform == "linux" and _core.describe()[0] == "osmesa":
        return True  # there we always have an instance of our own
    texels = np.array([[(0, 0, 0, 255), (1, 1, 1, 255)]], np.uint8)
    texture = _core.Texture(texels, False, (_CLAMP, _CLAMP, _LINEAR, _LINEAR, False))
    return 32 < _red("host/filter_probe.frag", {"CC_Texture0": texture}, for_phone=False) < 96


@cache
def require_half_floats() -> None:
    """Raise a BackendError unless mediump really loses precision here."""
    if _red("host/half_probe.frag", {"terms": (4096, 1, 4096)}, for_phone=True) != 0:
        _, _, name, version, _ = _core.describe()
        raise _core.BackendError(
            f'precision="mobile" needs 16-bit floats, but {name} ({version}) computes mediump '
            "at full precision. A recent llvmpipe has them on ARM64, and on x86-64 with F16C. "
            f"To get one: {way_to_llvmpipe()}"
        )


def _red(file: str, inputs: dict[str, Any], *, for_phone: bool) -> int:
    (shader,) = load_shipped(file, for_phone=for_phone).passes
    painter = painter_for(shader)
    size, pixel = (1, 1), np.zeros((1, 1, 1, 4), np.uint8)
    inputs |= {name: value(size, 0.0, IDENTITY) for name, value in painter.built_ins.items()}
    mesh = whole_meshes(size, shader.engine.quad_order)[0]
    draw = (painter.material(Use.SCREEN), inputs, mesh, IDENTITY, (255,) * 4, 1.0, painter)
    Renderers().render(pixel, [Pass(size, [draw])], None)
    return int(pixel[0, 0, 0, 0])
