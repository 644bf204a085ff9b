"""The user's own sprite shader as an effect."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .._cocos.blend import Blend, as_blend
from .._cocos.classic import load_classic
from .._cocos.defines import Defines, as_macros
from .._cocos.engines import engine_named
from .._cocos.passes import Loaded
from .._glsl.files import path_of
from .._image.pixels import WHITE, FilePath, Size, size_of
from .._image.stack import Stack
from .._params.parameter import Parameter
from .._params.signature import Signature
from .._params.subject import Node, Values
from .._render.probes import require_half_floats
from .effect import Effect
from .framing import TIME, common_parameters
from .shaded import Art, Shaded, TextureLike, as_size
from .shader_uniforms import describe_uniforms, fitted, fixed_size_for, is_screen_size, is_time

_UNTEXTURED_SIZE = (256, 256)
_SHADER_SUFFIXES = (".frag", ".fsh", ".fs", ".fp", ".glsl")


class Shader(Effect):
    """Any classic Cocos sprite shader, run as the engine would run it.

    Parameters
    ----------
    source : path or str
        The fragment shader, plain or wrapped in JavaScript, Lua or C. It may hold both stages.
    texture : image, sheet frame, Texture or effect, optional
        White if there is none. A frame of a `Sheet` gets its UVs in the atlas. An effect is drawn
        first, and ``texture={...}`` sets its parameters.
    size : (width, height), default the texture's, or (256, 256)
    vertex : path or str, optional
        In place of the engine's vertex shader.
    blend : str or (str, str), optional
        "normal", "straight", "add", "multiply", "screen", "replace", or two GL factor names.
    precision : {"high", "mobile"}
        "mobile" compiles as GLSL ES, and computes mediump and lowp in 16 bits.
    defines : dict, optional
        Macros, which win over the shader's own. False leaves one undefined.
    engine : str, optional
        "cocos2d-js", "cocos2d-x", "cocos2d-x-4" or "axmol". Left out, it is told from the file.
    **parameters
        Defaults for the shader's uniforms, `time`, `tint`, `opacity`, `background` and
        `position`.

    Raises
    ------
    ShaderError
        With the file and line, if the shader does not compile.

    Examples
    --------
    >>> red = "uniform float u_red; void main() { gl_FragColor = vec4(u_red, 0., 0., 1.); }"
    >>> fx.Shader(red, size=(1, 1)).render(u_red=0.2).tolist()
    [[[51, 0, 0, 255]]]
    """

    def __init__(
        self,
        source: FilePath,
        texture: TextureLike | None = None,
        *,
        size: Size | None = None,
        vertex: FilePath | None = None,
        blend: str | tuple[str, str] | None = None,
        precision: Literal["high", "mobile"] = "high",
        defines: Defines | None = None,
        engine: str | None = None,
        **parameters: Any,
    ) -> None:
        if precision not in ("high", "mobile"):
            raise ValueError(f'precision must be "high" or "mobile", not {precision!r}')
        chosen_blend = None if blend is None else as_blend(blend)
        request = _Request(source, vertex, engine, as_macros(defines), precision == "mobile")
        art = Art.of(WHITE if texture is None else texture, in_atlas=True)
        size = as_size(size, _UNTEXTURED_SIZE if texture is None else art.size)
        sprite = _UsersSprite(request.pinned(), request.load(), art, size, chosen_blend)
        super().__init__(sprite.describe(), parameters)


@dataclass(frozen=True)
class _Request:
    """What to load, kept so that it can be loaded again."""

    source: Any
    vertex: Any
    engine: str | None
    defines: dict[str, str | None]
    for_phone: bool

    def load(self) -> Loaded:
        return load_classic(
            self.source,
            self.vertex,
            engine=None if self.engine is None else engine_named(self.engine),
            defines=self.defines,
            for_phone=self.for_phone,
        )

    def pinned(self) -> "_Request":
        """With paths that a change of directory will not move."""
        source, vertex = (
            path.absolute() if (path := path_of(each)) else each
            for each in (self.source, self.vertex)
        )
        return replace(self, source=source, vertex=vertex)

    @property
    def name(self) -> str:
        if not isinstance(self.source, Path):
            return "shader"
        stem = Path(self.source.stem)  # blur.h.fsh is blur.h, and grey.frag.js is grey
        return stem.stem if stem.suffix.lower() in _SHADER_SUFFIXES else stem.name


class _UsersSprite(Shaded):
    def __init__(
        self, request: _Request, loaded: Loaded, art: Art, size: Size, blend: Blend | None
    ) -> None:
        super().__init__(request.name, loaded, art, size, blend)
        self._request = request
        self._times: list[str] = []
        self._screen_sizes: list[Parameter] = []

    def describe(self) -> Signature:
        """Link the shader, and sort its uniforms into the user's and those that we supply."""
        active, dropped = describe_uniforms(self.painters)
        if self._request.for_phone:
            require_half_floats()
        fragments = [each.fragment for each in self.loaded.passes]
        self._times = [each.name for each in active if is_time(each)]
        self._screen_sizes = [each for each in active if is_screen_size(each, fragments)]
        supplied = {*self._times, *self.loaded.engine.sprite_samplers}
        supplied.update(*(painter.built_ins for painter in self.painters))
        return self.signature(
            "this shader",
            [TIME, *common_parameters()],
            [self._with_default(each) for each in active if each.name not in supplied],
            [replace(each, default=None) for each in active if each.name in supplied] + dropped,
        )

    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        time = 0.0 if values["time"] is None else values["time"]
        uniforms: Values = dict.fromkeys(self._times, time)
        for painter in self.painters:
            for name, get in painter.built_ins.items():
                uniforms[name] = get(screen, time, node.transform)
        for each in self._screen_sizes:
            uniforms[each.name] = np.array(fitted(screen, each), np.float64)
        return uniforms

    def reloaded(self) -> Signature:
        request = self._request
        return _UsersSprite(
            request, request.load(), self.art, self.size, self.chosen_blend
        ).describe()

    def _with_default(self, uniform: Parameter) -> Parameter:
        if uniform in self._screen_sizes:
            return replace(
                uniform, default=None, help=f"{uniform.help}; the screen's size unless given"
            )
        source = self.art.source
        texture = size_of(source.images) if isinstance(source, Stack) else self.art.size
        units = [unit for each in self.loaded.passes for unit in (each.fragment, each.vertex)]
        size = fixed_size_for(uniform, units, self.size, texture)
        return replace(uniform, default=size) if size else uniform
