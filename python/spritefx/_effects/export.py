"""Writing an effect as the files that a Cocos project loads."""

import glob
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from .._cocos.engine import CLOCK_UNIFORMS, matrices
from .._files.file_set import FileSet
from .._glsl.source import Source
from .._image.pixels import to_png
from .._params.batch import Values
from .._params.parameter import Parameter
from .._render.renderer import Renderer

_HIGHEST_PRECISION = """\
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
"""
_DEFAULT_PRECISION = re.compile(r"\bprecision\s+(?:lowp|mediump)\s+float\s*;")
_LOWP_COORDINATE = re.compile(r"\blowp\s+(?=vec2\b)")
_LAST_HEADER_LINE = re.compile(
    r".*^[ \t]*#[ \t]*(?:version|extension)\b[^\n]*\n(?:\s*#\s*endif[^\n]*\n)?",
    re.MULTILINE | re.DOTALL,
)


def export(
    folder: Path,
    name: str,
    renderer: Renderer,
    uniforms: Values,
    sources: Iterable[Path],
    overwrite: bool,
) -> list[Path]:
    vertex = renderer.stages.vertex.text.strip() + "\n"
    fragment = _safe_on_phones(renderer.stages.fragment)
    # NAME.png may be the user's art, and NAME.texture.png that of a sampler called "texture".
    files = {f"{name}-texture.png": to_png(renderer.texture)}
    for suffix, text in (("vert", vertex), ("frag", fragment)):
        files[f"{name}.{suffix}"] = text.encode(errors="surrogateescape")
        files[f"{name}.{suffix}.js"] = _as_module(text).encode(errors="surrogateescape")

    from_engine = {*CLOCK_UNIFORMS, *matrices(renderer.size)}
    values = {}
    for uniform in renderer.uniforms:
        if uniform.name in from_engine or (value := uniforms.get(uniform.name)) is None:
            continue
        if uniform.kind == "image":
            values[uniform.name] = file = f"{name}.{uniform.name}.png"
            files[file] = to_png(value)
        else:
            values[uniform.name] = _as_json(uniform, value)
    files[f"{name}.json"] = (json.dumps(values, indent=2) + "\n").encode()

    if clashes := {(folder / file).resolve() for file in files} & {
        path.resolve() for path in sources
    }:
        raise FileExistsError(f"export would overwrite the shader's own source, {clashes.pop()}")

    with FileSet(name, overwrite=overwrite) as written:
        for file, data in files.items():
            written.add(folder / file, data)
        for other in folder.glob(f"{glob.escape(name)}.*.png"):
            written.remove_stale(other)
    return sorted(folder / file for file in files)


def _safe_on_phones(fragment: Source) -> str:
    """The text with the best default precision there is, and no lowp coordinates."""
    text = _LOWP_COORDINATE.sub("", fragment.text).strip() + "\n"
    if "GL_FRAGMENT_PRECISION_HIGH" in fragment.words:
        return text
    text = _DEFAULT_PRECISION.sub("", text)
    header = _LAST_HEADER_LINE.match(text)
    split = header.end() if header else 0
    return text[:split] + _HIGHEST_PRECISION + text[split:]


def _as_module(text: str) -> str:
    escaped = re.sub(r"[\\`]|\$(?=\{)", r"\\\g<0>", text)
    return f"module.exports = `{escaped}`;\n"


def _as_json(uniform: Parameter, value: Any) -> Any:
    dtype = {"flag": bool, "integer": int}.get(uniform.kind, float)
    return np.asarray(value).astype(dtype).tolist()
