"""The user's own sprite shader as an effect."""

import copy
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np

from .._cocos.engine import CLOCK_UNIFORMS, blend_factors, clock, matrices
from .._glsl.load import load_stages, path_of
from .._glsl.uniforms import describe_uniforms, is_time
from .._image.pixels import WHITE, FilePath, ImageLike, Size, size_of
from .._image.sheet_frame import SheetFrame
from .._image.texture import as_texture
from .._params.batch import Values
from .._params.parameter import Parameter
from .._params.signature import Signature
from .._render.phone import require_half_floats
from .._render.renderer import Renderer
from .effect import Effect, as_size, common_parameters

_TIME = Parameter("time", "Seconds since the game began", 0.0, range=(-1e12, 1e12), span=(0, 10))
_SHADER_SUFFIXES = (".frag", ".fsh", ".fs", ".fp", ".glsl")
_UNTEXTURED_SIZE = (256, 256)


class Shader(Effect):
    """Any classic Cocos sprite shader, run as the engine would run it.

    Parameters
    ----------
    source : path or str
        The fragment shader, plain or wrapped in JavaScript, Lua or C. It may hold both stages.
    texture : path, Pillow image, array or sheet frame, optional
        White if there is none. A frame of a `Sheet` gets its UVs in the atlas.
    size : (width, height), default the texture's, or (256, 256)
    vertex : path or str, optional
        In place of the engine's vertex shader.
    blend : str or (str, str), optional
        "normal", "straight", "add", "multiply", "screen", "replace", or two GL factor names.
    precision : {"high", "mobile"}
        "mobile" compiles as GLSL ES, and computes mediump and lowp in 16 bits.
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
        texture: ImageLike | SheetFrame | None = None,
        *,
        size: Size | None = None,
        vertex: FilePath | None = None,
        blend: str | tuple[str, str] | None = None,
        precision: Literal["high", "mobile"] = "high",
        **parameters: Any,
    ) -> None:
        if precision not in ("high", "mobile"):
            raise ValueError(f'precision must be "high" or "mobile", not {precision!r}')
        factors = blend_factors(blend)
        quad = None
        if (
            isinstance(texture, SheetFrame)
            and texture.triangles is None
            and not texture.premultiplied
        ):
            pixels, size = texture.atlas, as_size(size, texture.size)
            quad = tuple(map(tuple, texture.mesh() * (*np.divide(size, texture.size), 1, 1)))
        elif texture is None:
            pixels, size = WHITE, as_size(size, _UNTEXTURED_SIZE)
        else:
            pixels = as_texture(texture)
            size = as_size(size, size_of(pixels))

        stages = load_stages(source, vertex, mobile=precision == "mobile")
        self._origins = [_pinned(source), _pinned(vertex)]
        renderer = Renderer(stages, pixels, size, (), quad=quad, blend=factors)
        renderer, signature = self._introspect(renderer)
        super().__init__(renderer, signature, parameters)

    def _introspect(self, renderer: Renderer) -> tuple[Renderer, Signature]:
        """Link the shader, and sort its uniforms into the user's and those that we supply."""
        stages, size = renderer.stages, renderer.size
        active, dropped = describe_uniforms(
            stages, renderer.link().uniforms, size, size_of(renderer.texture)
        )
        if stages.mobile:
            require_half_floats()
        engine = matrices(size)
        self._matrices = {
            u.name: engine[u.name]
            for u in active
            if u.name in engine and u.shape == engine[u.name].shape
        }
        self._clocks = [u.name for u in active if u.name in CLOCK_UNIFORMS]
        self._times = [u.name for u in active if is_time(u)]
        supplied = {*self._matrices, *self._clocks, *self._times, "CC_Texture0", "u_texture"}
        signature = Signature(
            "this shader",
            size,
            [_TIME, *common_parameters()],
            uniforms=[u for u in active if u.name not in supplied],
            unlisted_uniforms=[replace(u, default=None) for u in active if u.name in supplied]
            + dropped,
        )
        return replace(renderer, uniforms=active), signature

    def _derive(self, values: Values) -> Values:
        time = values["time"]
        return {
            **self._matrices,
            **{name: clock(name, time) for name in self._clocks},
            **dict.fromkeys(self._times, time),
        }

    @property
    def _name(self) -> str:
        source = self._origins[0]
        if not isinstance(source, Path):
            return "shader"
        stem = Path(source.stem)  # blur.h.fsh is blur.h, and grey.frag.js is grey
        return stem.stem if stem.suffix.lower() in _SHADER_SUFFIXES else stem.name

    def _source_files(self) -> Iterable[Path]:
        return [origin for origin in self._origins if isinstance(origin, Path)]

    def _reloaded(self) -> "Shader":
        source, vertex = self._origins
        stages = load_stages(source, vertex, mobile=self._renderer.stages.mobile)
        fresh = copy.copy(self)
        fresh._renderer, signature = fresh._introspect(replace(self._renderer, stages=stages))
        fresh._signature = signature.with_defaults(signature.surviving(self._signature.given))
        return fresh


def _pinned(source: Any) -> Any:
    """Text as it is, and a path that a change of directory will not move."""
    path = path_of(source)
    return path.absolute() if path else source
