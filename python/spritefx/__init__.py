"""Cocos sprite shaders without the engine or a GPU.

>>> import spritefx as fx
>>> fx.Moon().render(phase=[20, 50, 100]).shape
(3, 256, 256, 4)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import uv as uv
    from ._cocos.sheet import Sheet as Sheet
    from ._compare.comparison import Comparison as Comparison
    from ._compare.comparison import assert_close as assert_close
    from ._compare.comparison import compare as compare
    from ._core import BackendError as BackendError
    from ._effects.effect import Effect as Effect
    from ._effects.gas import Gas as Gas
    from ._effects.moon import Moon as Moon
    from ._effects.moon_date import moon_on as moon_on
    from ._effects.scene import Scene as Scene
    from ._effects.scene import Sprite as Sprite
    from ._effects.shader import Shader as Shader
    from ._effects.zone import Stage as Stage
    from ._effects.zone import Zone as Zone
    from ._formats.save import save as save
    from ._gallery.finding import find_shaders as find_shaders
    from ._glsl.errors import ShaderError as ShaderError
    from ._image.frames import Frames as Frames
    from ._notebook.contact import grid as grid
    from ._notebook.preview import show as show
    from ._params.parameter import Parameter as Parameter
    from ._params.texture import Texture as Texture
    from ._render.runtime import info as info

# Names load on first use. pytest imports this package in every run, for the plugin, and most of
# those runs should not pay for NumPy and Pillow.
_HOMES = {
    "BackendError": "_core",
    "Comparison": "_compare.comparison",
    "Effect": "_effects.effect",
    "Frames": "_image.frames",
    "Gas": "_effects.gas",
    "Moon": "_effects.moon",
    "Parameter": "_params.parameter",
    "Scene": "_effects.scene",
    "Sprite": "_effects.scene",
    "Texture": "_params.texture",
    "Shader": "_effects.shader",
    "ShaderError": "_glsl.errors",
    "Sheet": "_cocos.sheet",
    "Stage": "_effects.zone",
    "Zone": "_effects.zone",
    "assert_close": "_compare.comparison",
    "compare": "_compare.comparison",
    "find_shaders": "_gallery.finding",
    "grid": "_notebook.contact",
    "info": "_render.runtime",
    "moon_on": "_effects.moon_date",
    "save": "_formats.save",
    "show": "_notebook.preview",
}

if not TYPE_CHECKING:  # a type checker would take every misspelt name for a real one
    __all__ = [*_HOMES, "uv"]

    def __getattr__(name: str) -> Any:
        if name == "uv":
            return import_module(".uv", __name__)
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__all__)
