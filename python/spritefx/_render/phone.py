"""What phones do differently: stricter GLSL, and 16-bit floats."""

import re
from functools import cache

import numpy as np

from .. import _core
from .._glsl.assemble import Options, build
from .._glsl.errors import ShaderError, combined, error_at
from .._glsl.load import load_stages, read_shaders
from .._glsl.source import Source
from .._glsl.stages import Stages, read_glsl
from .._image.pixels import FilePath
from .._params.parameter import Parameter
from .renderer import Renderer

# What GLSL ES 1.00 forbids, but Mesa or our wrapper lets through.
_OVERLOOKED = {
    r"#[ \t]*version(?![ \t]+100\b)": "this #version is for desktops: remove the line",
    r"(?<![\w.])(?:\d+\.\d*|\.\d+|\d+(?=[eE]))(?:[eE][-+]?\d+)?[fF]\b": (
        "GLSL ES 1.00 has no 'f' after a number"
    ),
    r"\\\n": "GLSL ES 1.00 cannot continue a line with a backslash",
}


def check_portable(source: FilePath, vertex: FilePath | None = None) -> None:
    """Raise a ShaderError for whatever GLSL ES does not accept."""
    found = read_shaders("source", source)
    if found.fragment:
        stages = load_stages(source, vertex, mobile=True)
    else:
        stages = Stages(Source.plain("void main() {}", "<none>"), found.vertex[0], mobile=True)
    errors = [error_at(each, faults) for each in stages.sources if (faults := _overlooked(each))]
    try:
        build(stages, Options())
    except ShaderError as error:
        errors.append(error)
    if errors:
        raise combined(errors)


def _overlooked(source: Source) -> list[tuple[int, str]]:
    rules = {} if source.version == "300 es" else _OVERLOOKED
    return [
        (source.line_at(found.start()), message)
        for pattern, message in rules.items()
        for found in re.finditer(pattern, source.code)
    ]


@cache
def require_half_floats() -> None:
    """Raise a BackendError unless mediump really loses precision here."""
    probe = Stages(Source.plain(read_glsl("host/half_probe.frag"), "half_probe.frag"), mobile=True)
    pixel = np.zeros((1, 1, 1, 4), np.uint8)
    renderer = Renderer(probe, pixel[0].copy(), (1, 1), [Parameter("terms", "", shape=(3,))])
    plain = {"tint": (255,) * 4, "opacity": 1.0, "position": None, "background": None}
    renderer.draw(pixel, {"terms": (4096, 1, 4096)}, None, plain)
    if pixel[0, 0, 0, 0] != 0:
        _, _, name, version, _ = _core.describe()
        raise _core.BackendError(
            f'precision="mobile" needs 16-bit floats, but {name} ({version}) computes mediump '
            "at full precision. Mesa's llvmpipe has them on CPUs with F16C."
        )
