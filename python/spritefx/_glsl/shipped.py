"""The GLSL that comes with spritefx."""

from functools import cache
from importlib.resources import files

from .source import Source


@cache
def shipped(name: str) -> Source:
    """A file of the shaders folder."""
    return Source.plain(files("spritefx.shaders").joinpath(name).read_text("utf-8"), name)
