"""One value for each engine holds its conventions."""

from ..._base.wording import suggestion
from .classic import AXMOL, COCOS2D_JS, COCOS2D_X, COCOS2D_X_4
from .creator import CREATOR_2, CREATOR_3
from .engine import Engine

ENGINES = {
    engine.name: engine
    for engine in (COCOS2D_JS, COCOS2D_X, COCOS2D_X_4, AXMOL, CREATOR_2, CREATOR_3)
}


def engine_named(name: object) -> Engine:
    if not isinstance(name, str):
        raise TypeError(f"engine must be one of {', '.join(ENGINES)}, not {name!r}")
    if name not in ENGINES:
        raise ValueError(f"unknown engine {name!r}; {suggestion(name, ENGINES)}")
    return ENGINES[name]
