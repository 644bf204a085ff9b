"""Finding the shaders in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from .._cocos.creator.project import NOT_ASSETS
from .._cocos.load import FRAGMENT_SUFFIXES

_VERTEX_SUFFIXES = (".vert", ".vsh", ".vs", ".vp")
_WRAPPER_SUFFIXES = (".js", ".ts", ".lua", ".h")


def shaders_in(folder: Path) -> Iterator[tuple[Path, Path | None]]:
    """Each with the vertex shader of its own name, if there is one."""
    for parent, folders, names in os.walk(folder):
        is_generated = {"assets"} <= {*folders}  # beside it lies what the editor has built
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith(".")
            and name != "node_modules"
            and not (is_generated and name in NOT_ASSETS)
        )
        files = [(*_split(name), Path(parent, name)) for name in sorted(names) if name[0] != "."]
        vertices = {key: path for key, suffix, path in files if suffix in _VERTEX_SUFFIXES}
        paired = {key for key, suffix, _ in files if suffix in FRAGMENT_SUFFIXES}
        for key, suffix, path in files:
            if suffix in FRAGMENT_SUFFIXES:
                yield path, vertices.get(key)
            elif suffix == ".effect" or (suffix in _VERTEX_SUFFIXES and key not in paired):
                yield path, None


def _split(name: str) -> tuple[tuple[str, str], str]:
    """What a pair of stages have in common, and the suffix that tells them apart."""
    path = Path(name.lower())
    wrapper = path.suffix if path.suffix in _WRAPPER_SUFFIXES else ""
    inner = Path(path.stem) if wrapper else path
    return (inner.stem, wrapper), inner.suffix
