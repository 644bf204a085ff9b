"""Recognising a vertex stage that draws the sprite just where the engine's own would.

Most Creator effects start as a copy of the built-in one, and never change that stage.
"""

import re
from functools import reduce

import numpy as np

from .._glsl.tracing import trace
from .engines.engine import Engine
from .passes import ShaderPass

# With nothing regular about them, so that two matrices cannot agree by luck.
_SCREEN, _NODE = (311, 173), np.array([0.8, -0.7, 19, 0.6, 0.9, 23])


def uv_varyings(shader: ShaderPass) -> set[str] | None:
    """Those that are the mesh's own UV. None if the stage may move a vertex."""
    if shader.handed_on is not None:
        return {name for name, kind in shader.handed_on.items() if kind == "uv"}
    values = trace(shader.vertex) if shader.has_engines_matrices else None
    if values is None or not _only_projects(values.get("gl_Position", ""), shader.engine):
        return None
    uv = shader.engine.attributes.uv
    read = {variable.name for _, variable in shader.fragment.outline.variables("varying", "in")}
    return {
        variable.name
        for declaration, variable in shader.vertex.outline.variables("varying", "out")
        if declaration.type == "vec2"
        and variable.name in read
        and values.get(variable.name) in (uv, f"{uv}.xy")
        and "flat" not in declaration.qualifiers
    }


def _only_projects(formula: str, engine: Engine) -> bool:
    *names, vertex = formula.split("*")
    position, known = engine.attributes.position, engine.built_ins
    if not re.fullmatch(rf"{position}|vec4\({position}(\.xyz)?,1(\.0*)?\)", vertex):
        return False
    if not all(name in known and known[name].type == "mat4" for name in names):
        return False
    matrices = (known[name].value(_SCREEN, 0.0, _NODE) for name in names)
    projection = known[engine.projection].value(_SCREEN, 0.0, _NODE)
    return np.allclose(reduce(np.matmul, matrices, np.eye(4)), projection)
