"""Cocos sprite shaders without the engine or a GPU.

>>> import spritefx as fx
>>> fx.Moon().render(phase=[20, 50, 100]).shape
(3, 256, 256, 4)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import uv as uv
    from ._batch import Frames as Frames
    from ._compare import Comparison as Comparison
    from ._compare import assert_close as assert_close
    from ._compare import compare as compare
    from ._core import BackendError as BackendError
    from ._effect import Effect as Effect
    from ._formats import save as save
    from ._gas import Gas as Gas
    from ._glsl.errors import ShaderError as ShaderError
    from ._moon import Moon as Moon
    from ._parameters import Parameter as Parameter
    from ._preview import show as show
    from ._runtime import info as info
    from ._shader import Shader as Shader
    from ._sheet import Sheet as Sheet
    from ._zone import Stage as Stage
    from ._zone import Zone as Zone

# Names load on first use. pytest imports this package in every run, for the plugin, and most of
# those runs should not pay for NumPy and Pillow.
_HOMES = {
    "BackendError": "_core",
    "Comparison": "_compare",
    "Effect": "_effect",
    "Frames": "_batch",
    "Gas": "_gas",
    "Moon": "_moon",
    "Parameter": "_parameters",
    "Shader": "_shader",
    "ShaderError": "_glsl.errors",
    "Sheet": "_sheet",
    "Stage": "_zone",
    "Zone": "_zone",
    "assert_close": "_compare",
    "compare": "_compare",
    "info": "_runtime",
    "save": "_formats",
    "show": "_preview",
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
