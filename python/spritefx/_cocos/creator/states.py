"""A pass's blending, culling and depth test: from its effect, then from its material."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from ..._base.wording import suggestion
from ..blend import COMPARISONS, UNBLENDED, Blend
from ..passes import Depth
from .effect_file import EffectFile, Node

# In the order of the numbers by which a material names them.
_FACTORS = (
    *("ZERO", "ONE", "SRC_ALPHA", "DST_ALPHA", "ONE_MINUS_SRC_ALPHA", "ONE_MINUS_DST_ALPHA"),
    *("SRC_COLOR", "DST_COLOR", "ONE_MINUS_SRC_COLOR", "ONE_MINUS_DST_COLOR", "SRC_ALPHA_SATURATE"),
)
_EQUATIONS = ("ADD", "SUB", "REV_SUB", "MIN", "MAX")
_FACES = ("NONE", "FRONT", "BACK")


class States(NamedTuple):
    blend: Blend
    culled: Literal["front", "back"] | None
    depth: Depth | None


def read_states(
    effect: EffectFile, described: Node, override: Any, *, is_version_2: bool
) -> States:
    """`override` is the material's entry for this pass."""
    layers = [described, Node(override, described.line)]
    targets = [
        next(iter(layer.get("blendState").get("targets").elements()), Node(None, 0))
        for layer in layers
    ]
    blending = _Fields(effect, targets)
    rasterizer = _Fields(effect, [layer.get("rasterizerState") for layer in layers])
    depth = _Fields(effect, [layer.get("depthStencilState") for layer in layers])

    blend = UNBLENDED
    if blending.flag("blend", default=False):
        source, destination = (
            ("SRC_ALPHA", "ONE_MINUS_SRC_ALPHA") if is_version_2 else ("ONE", "ZERO")
        )
        color, alpha = (
            Blend(
                blending.word(f"blendSrc{suffix}", _FACTORS, source),
                blending.word(f"blendDst{suffix}", _FACTORS, destination),
                blending.word(f"blend{suffix}Eq", _EQUATIONS, "ADD"),
            )
            for suffix in ("", "Alpha")
        )
        blend = UNBLENDED if color[:3] == UNBLENDED[:3] else color._replace(alpha=alpha)
    faces: Mapping[str, Literal["front", "back"]] = {"FRONT": "front", "BACK": "back"}
    tests = depth.flag("depthTest", default=not is_version_2)
    writes = depth.flag("depthWrite", default=not is_version_2)
    return States(
        blend,
        faces.get(rasterizer.word("cullMode", _FACES, "BACK")),
        Depth(depth.word("depthFunc", COMPARISONS, "LESS"), writes) if tests else None,
    )


class _Fields:
    """Those of several mappings, of which the last that has one wins."""

    def __init__(self, effect: EffectFile, layers: list[Node]) -> None:
        self._effect = effect
        self._layers = layers

    def flag(self, key: str, *, default: bool) -> bool:
        found = self._find(key)
        return default if found is None else str(found.value).lower() not in ("false", "0")

    def word(self, key: str, choices: Sequence[str], default: str) -> str:
        if (found := self._find(key)) is None:
            return default
        if isinstance(found.value, int) and 0 <= found.value < len(choices):
            return choices[found.value]
        word = found.value.upper() if isinstance(found.value, str) else "?"
        if word not in choices:
            hint = suggestion(word, map(str.lower, choices))
            raise self._effect.error(
                found, f"{key} has a value that spritefx does not know; {hint}"
            )
        return word

    def _find(self, key: str) -> Node | None:
        fields = (layer.get(key) for layer in reversed(self._layers))
        return next((each for each in fields if each.value is not None), None)
