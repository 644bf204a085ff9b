"""The user's own sprite shader as an effect."""

from typing import Any, Literal

from .._cocos.blend import as_blend
from .._cocos.defines import Defines, as_macros
from .._cocos.load import Request
from .._image.pixels import WHITE, FilePath, Size
from .._image.stack import Stack
from .._params.texture import Texture
from .effect import Effect
from .shaded import Art, TextureLike, as_size
from .users_sprite import UsersSprite, with_its_meta

_UNTEXTURED_SIZE = (256, 256)


class Shader(Effect):
    """A Creator effect or material, or a classic sprite shader, run as its engine runs it.

    Parameters
    ----------
    source : path or str
        A .effect or a .mtl. Or a fragment shader, plain or wrapped in JavaScript, Lua or C, which
        may hold both stages.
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
    technique : int or str, optional
        Of an effect: the material's, or else the first.
    engine : str, optional
        "cocos2d-js", "cocos2d-x", "cocos2d-x-4", "axmol", "creator2" or "creator3".
        Left out, it is told from the file.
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
        technique: int | str | None = None,
        engine: str | None = None,
        **parameters: Any,
    ) -> None:
        if precision not in ("high", "mobile"):
            raise ValueError(f'precision must be "high" or "mobile", not {precision!r}')
        chosen_blend = None if blend is None else as_blend(blend)
        request = Request(
            source,
            vertex,
            engine,
            as_macros(defines),
            technique,
            texture is not None,
            precision == "mobile",
        )
        loaded = request.load()
        picture: object = with_its_meta(texture) if loaded.engine.is_creator else texture
        if texture is None and isinstance(loaded.texture, Stack):
            picture = Texture.of_stack(loaded.texture)
        art = Art.of(WHITE if picture is None else picture, in_atlas=True)
        size = as_size(size, _UNTEXTURED_SIZE if picture is None else art.size)
        sprite = UsersSprite(request.pinned(), loaded, art, size, chosen_blend)
        super().__init__(sprite.describe(), parameters)
