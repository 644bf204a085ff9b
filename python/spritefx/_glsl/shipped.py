"""The GLSL that comes with spritefx."""

from functools import cache
from importlib import import_module
from pathlib import Path

from .source import Source


@cache
def shipped(name: str) -> Source:
    """A file of the shaders folder. importlib.resources would be slow to import."""
    (folder,) = import_module("spritefx.shaders").__path__
    return Source.plain(Path(folder, name).read_text("utf-8"), name)
