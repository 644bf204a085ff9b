"""Reading shader files, and the files that they include."""

import os
import reprlib
from pathlib import Path

from .._base.limits import MAX_SHADER_BYTES
from .errors import ShaderError
from .source import Source, decode


def path_of(source: object) -> Path | None:
    """The file that an argument names, or None if it is not a path."""
    if isinstance(source, str) and (not source.strip() or not {"\n", "{", ";"}.isdisjoint(source)):
        return Path(source) if os.path.isfile(source) else None  # noqa: PTH113 (long text is no error)
    return Path(source) if isinstance(source, str | os.PathLike) else None


def read_text(argument: str, source: object) -> tuple[str, str]:
    """The text of a path or of a string, and what to call it."""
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
    return decode(data), name


def include_beside(name: str, includer: Source) -> Source:
    """Find a file from the folder of the one that includes it. Text counts from the current one."""
    path = Path(os.path.normpath(Path(includer.file).parent / name.replace("\\", "/")))
    if not os.path.isfile(path):  # noqa: PTH113 (a name that is too long is no error)
        raise LookupError(f"there is no file {str(path)!r}")
    return Source.plain(*read_text(name, path))
