"""Writing an effect as the files that a Cocos project loads."""

import glob
import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from .._files.file_set import FileSet
from .._glsl.source import Source, encode
from .._glsl.text_edits import after_header, standing_alone
from .._glsl.tokens import lay_out, tokenize
from .._image.pixels import to_png
from .._image.stack import Stack
from .._params.parameter import Parameter
from .._params.signature import Signature
from .._params.subject import Values
from .inspection import spread_uniforms
from .shaded import Shaded

_HIGHEST_PRECISION = """\
#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif
"""


def export(signature: Signature, given: Values, folder: Path, *, overwrite: bool) -> list[Path]:
    batch, sprite = signature.bind(given), signature.subject
    if batch.shape:
        raise ValueError(f"export needs one value for each parameter, not a batch of {batch.shape}")
    if batch.parts or not isinstance(sprite, Shaded) or not isinstance(sprite.art.source, Stack):
        raise ValueError("a scene or a chain of passes is several shaders: export each on its own")
    sprite.check(batch.values)
    name, (shader,), defines = sprite.name, sprite.loaded.passes, sprite.loaded.defines
    vertex, fragment = (
        standing_alone(unit.source, unit.included, defines)
        for unit in (shader.vertex, shader.fragment)
    )
    vertex_text = vertex.text
    if (shader.handed_on or {}).keys() - {"v_texCoord", "v_fragmentColor"}:
        vertex_text = lay_out(t for t in shader.vertex.tokens[4:])[0]
    files = {f"{name}-texture.png": to_png(sprite.art.source.images[0])}
    for suffix, text in (("vert", vertex_text.strip() + "\n"), ("frag", _safe_on_phones(fragment))):
        files[f"{name}.{suffix}"] = encode(text)
        files[f"{name}.{suffix}.js"] = _as_module(encode(text))
    values = {}
    active = {each.name for each in sprite.painters[0].uniforms} - shader.engine.built_ins.keys()
    for uniform, value in spread_uniforms(signature, batch.values, ()).items():
        if uniform not in active:
            continue
        if signature.names.uniforms[uniform].kind == "image":
            values[uniform] = file = f"{name}.{uniform}.png"
            files[file] = to_png(value)
        else:
            values[uniform] = _as_json(signature.names.uniforms[uniform], value)
    files[f"{name}.json"] = (json.dumps(values, indent=2) + "\n").encode()

    sources = {path.resolve() for path in sprite.files}
    if clashes := {(folder / file).resolve() for file in files} & sources:
        raise FileExistsError(f"export would overwrite the shader's own source, {clashes.pop()}")
    with FileSet(name, overwrite=overwrite) as written:
        for file, data in files.items():
            written.add(folder / file, data)
        for other in folder.glob(f"{glob.escape(name)}.*.png"):
            written.remove_stale(other)
    return sorted(folder / file for file in files)


def _safe_on_phones(fragment: Source) -> str:
    """The text with the best default precision there is, and no lowp coordinates."""
    tokens = tokenize(fragment)
    words = [token.text for token in tokens]
    chooses = "GL_FRAGMENT_PRECISION_HIGH" in words
    edits = after_header(fragment, "" if chooses else _HIGHEST_PRECISION)
    for index, word in enumerate(words):
        if words[index : index + 2] == ["lowp", "vec2"]:
            edits.replace(tokens[index : index + 2], "vec2")
        elif word == "precision" and words[index + 2 : index + 4] == ["float", ";"] and not chooses:
            edits.replace(tokens[index : index + 4])
    return edits.applied().strip() + "\n"


def _as_module(text: bytes) -> bytes:
    return b"module.exports = `%b`;\n" % re.sub(rb"[\\`]|\$(?=\{)", rb"\\\g<0>", text)


def _as_json(uniform: Parameter, value: Any) -> Any:
    dtype = {"flag": bool, "integer": int}.get(uniform.kind, float)
    return np.asarray(value).astype(dtype).tolist()
