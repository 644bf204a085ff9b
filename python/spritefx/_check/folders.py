"""Finding the shaders in a folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .._base.limits import MAX_SHADER_BYTES
from .._cocos.creator.project import NOT_ASSETS
from .._cocos.load import FRAGMENT_SUFFIXES

_VERTEX_SUFFIXES = (".vert", ".vsh", ".vs", ".vp")
SCRIPT_SUFFIXES = (".js", ".ts", ".lua", ".h", ".cpp")
_MAIN, _COLOR = re.compile(rb"void\s+main\s*\("), re.compile(rb"gl_Frag(Color|Data)")
_OF_AN_ENGINE = ("cocos/renderer", "core/renderer/shaders", "cocos2d/shaders/CCShaders.js")


def shaders_in(folder: Path, *, with_materials: bool = False) -> Iterator[tuple[Path, Path | None]]:
    """Each with the vertex shader of its own name, if there is one."""
    for parent, folders, names in os.walk(folder):
        is_generated = "assets" in folders  # beside it lies what the editor has built
        folders[:] = sorted(
            name
            for name in folders
            if not (name.startswith(".") or name == "node_modules")
            and not (is_generated and name in NOT_ASSETS)
            and not any(os.path.exists(Path(parent, name, each)) for each in _OF_AN_ENGINE)  # noqa: PTH110 (a closed folder is no error)
        )
        files = [(*_split(name), Path(parent, name)) for name in sorted(names) if name[0] != "."]
        vertices = {key: path for key, suffix, path in files if suffix in _VERTEX_SUFFIXES}
        paired = {key for key, suffix, _ in files if suffix in FRAGMENT_SUFFIXES}
        for key, suffix, path in files:
            if not path.is_file():  # a broken link, or a pipe that would never be read to its end
                continue
            if suffix in FRAGMENT_SUFFIXES:
                yield path, vertices.get(key)
            elif suffix in _VERTEX_SUFFIXES:
                yield from [(path, None)] * (key not in paired)
            elif (
                suffix == ".effect"
                or (suffix == ".mtl" and with_materials and b"newmtl" not in _content(path))
                or (key[1] and _holds_a_shader(path))
            ):
                yield path, None


def _split(name: str) -> tuple[tuple[str, str], str]:
    """What a pair of stages have in common, and the suffix that tells them apart."""
    path = Path(name.lower())
    wrapper = path.suffix if path.suffix in SCRIPT_SUFFIXES else ""
    inner = Path(path.stem) if wrapper else path
    return (inner.stem, wrapper), inner.suffix


def _holds_a_shader(script: Path) -> bool:
    content = _content(script)
    return bool(_COLOR.search(content) and _MAIN.search(content))


def _content(path: Path) -> bytes:
    """Nothing of a file that cannot be read, or that is too large to be a shader's."""
    try:
        return path.read_bytes() if path.stat().st_size <= MAX_SHADER_BYTES else b""
    except OSError:
        return b""
