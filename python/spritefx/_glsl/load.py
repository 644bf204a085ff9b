"""From a path or text to the stages that it holds."""

import os
import reprlib
from pathlib import Path

from .._base.limits import MAX_SHADER_BYTES
from .._image.pixels import FilePath
from .errors import ShaderError
from .source import Source
from .stages import Stages
from .unwrap import Shaders, unwrap


def path_of(source: object) -> Path | None:
    """The file that an argument names, or None if it is not a path."""
    if isinstance(source, str) and (not source.strip() or not {"\n", "{", ";"}.isdisjoint(source)):
        return Path(source) if os.path.isfile(source) else None  # noqa: PTH113 (long text is no error)
    return Path(source) if isinstance(source, str | os.PathLike) else None


def read_shaders(argument: str, source: FilePath) -> Shaders:
    """Every shader in a file or in text."""
    if path := path_of(source):
        with path.open("rb") as file:
            data = file.read(MAX_SHADER_BYTES + 1)
        name = str(path)
    elif isinstance(source, str):
        data, name = source.encode(errors="replace"), f"<{argument}>"
    else:
        raise TypeError(f"{argument} must be a path or GLSL text, not {reprlib.repr(source)}")
    if len(data) > MAX_SHADER_BYTES:
        raise ShaderError(f"{name}: a shader may be at most {MAX_SHADER_BYTES >> 10} KiB", name)
    if b"\0" in data:
        raise ShaderError(f"{name}: this is binary or UTF-16; save it as UTF-8 text", name)
    # GLSL itself is ASCII, so whatever does not decode is in a comment.
    text = data.decode("utf-8-sig", errors="surrogateescape")
    return unwrap(text.replace("\r\n", "\n").replace("\r", "\n"), name)


def load_stages(source: FilePath, vertex: FilePath | None, *, mobile: bool) -> Stages:
    found = read_shaders("source", source)
    if not found.fragment:
        file = found.vertex[0].file
        raise ShaderError(f"{file}: this is a vertex shader; pass it as vertex=", file)
    vertices = found.vertex
    if vertex is not None:
        other = read_shaders("vertex", vertex)
        if not (vertices := other.vertex):
            file = other.fragment[0].file
            raise ShaderError(f"{file}: this is no vertex shader: nothing sets gl_Position", file)
    return Stages(
        _only("fragment", found.fragment), _only("vertex", vertices) if vertices else None, mobile
    )


def _only(stage: str, sources: list[Source]) -> Source:
    first = sources[0]
    if len({source.text for source in sources}) > 1:
        lines = ", ".join(str(source.file_lines[0]) for source in sources)
        raise ShaderError(
            f"{first.file}: there are {len(sources)} {stage} shaders here, at lines {lines}; "
            "pass the one that you mean as text, or in a file of its own",
            first.file,
        )
    return first
