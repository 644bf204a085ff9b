"""The pair of shaders that an effect runs."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from .source import LOOP, Source

Varying = tuple[str, str, str]
"""A type, a name, and the expression that the vertex shader gives it."""

_UV_NAME = r"(cc_|v_?)?(frag)?(tex(ture)?_?coord(inate)?s?|uv)(out|[01])?"


@cache
def read_glsl(name: str) -> str:
    """A file of the shaders folder."""
    return files("spritefx.shaders").joinpath(name).read_text("utf-8")


def with_varyings(sprite_vertex: str, qualifier: str, varyings: list[Varying]) -> str:
    """The text of sprite.vert, handing on more."""
    for glsl_type, name, value in varyings:
        declaration = f"{qualifier} {glsl_type} {name};\n"
        sprite_vertex = sprite_vertex.replace("\nvoid main", f"{declaration}\nvoid main")
        sprite_vertex = sprite_vertex.replace("\n}", f"\n    {name} = {value};\n}}")
    return sprite_vertex


@dataclass(frozen=True)
class Stages:
    """A fragment shader, and its vertex shader unless that is the engine's."""

    fragment: Source
    custom_vertex: Source | None = None
    mobile: bool = False
    is_ours: bool = False

    @cached_property
    def vertex(self) -> Source:
        if self.custom_vertex:
            return self.custom_vertex
        text = with_varyings(read_glsl("sprite.vert"), "varying", self._aliases)
        return Source.plain(text, "sprite.vert")

    @property
    def sources(self) -> tuple[Source, Source]:
        return self.fragment, self.vertex

    @cached_property
    def has_loops(self) -> bool:
        return any(LOOP.search(source.code) for source in self.sources)

    @property
    def covers_quad(self) -> bool:
        return not self.custom_vertex and "discard" not in self.fragment.words

    @cached_property
    def allows_exact_uv(self) -> bool:
        """Whether the only varying that changes across the sprite is the engine's v_texCoord."""
        uv_aliases = any(glsl_type == "vec2" for glsl_type, _, _ in self._aliases)
        return not (self.custom_vertex or self.mobile or uv_aliases)

    @cached_property
    def _aliases(self) -> list[Varying]:
        """Varyings that other vertex shaders hand on under other names, such as v_color."""
        aliases = {}
        for each in self.fragment.declarations("varying", "in"):
            if each.name in ("v_texCoord", "v_fragmentColor") or each.length is not None:
                continue
            if each.type == "vec4" and re.search(r"colou?r0?$", each.name, re.IGNORECASE):
                aliases[each.name] = ("vec4", each.name, "a_color")
            elif each.type == "vec2" and re.fullmatch(_UV_NAME, each.name, re.IGNORECASE):
                aliases[each.name] = ("vec2", each.name, "a_texCoord")
        return list(aliases.values())


@cache
def built_in(fragment_file: str) -> Stages:
    return Stages(Source.plain(read_glsl(fragment_file), fragment_file), is_ours=True)
