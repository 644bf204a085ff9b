"""Several sprites on one screen."""

import os
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _core
from .._base.limits import MAX_SPRITES
from .._cocos.classic import load_shipped
from .._image.pixels import Size
from .._params.batch import Part
from .._params.names import WRAPPED, part_key
from .._params.parameter import Parameter
from .._params.signature import Signature, signature_of
from .._params.subject import Layers, Node, Subject, Values
from .._render.canvas import Canvas
from .._render.meshes import IDENTITY
from .built_in import BuiltIn
from .effect import Effect
from .framing import FILLING, TIME, common_parameters, frame_size, paint_flattened
from .shaded import Art, Shaded, TextureLike, as_size

_FAR = (-1e9, 1e9)
_FACTOR = (-1e6, 1e6)


class Sprite:
    """An effect or an image with its place in a `Scene`: the engine's node.

    Parameters
    ----------
    effect : effect, image, sheet frame or Texture
    at : (x, y), default the middle of the screen
        Where the anchor goes, in pixels from the screen's bottom left.
    anchor : (x, y)
        The point that it is placed, scaled and turned by: (0, 0) is its bottom left.
    scale : float or (x, y)
    rotation : float
        In degrees, clockwise.
    flip_x, flip_y : bool
        Whether the picture is mirrored, within the box that it has anyway.
    """

    def __init__(
        self,
        effect: TextureLike,
        *,
        at: ArrayLike | None = None,
        anchor: ArrayLike = (0.5, 0.5),
        scale: ArrayLike = 1,
        rotation: ArrayLike = 0,
        flip_x: ArrayLike = False,
        flip_y: ArrayLike = False,
    ) -> None:
        self.effect = effect if isinstance(effect, Effect) else _plain(effect)
        given = {"at": at, "anchor": anchor, "scale": scale, "rotation": rotation}
        given |= {"flip_x": flip_x, "flip_y": flip_y}
        self.placement = _placed(self.effect, self.effect.size, given).given
        """The arguments, checked and copied."""

    def __repr__(self) -> str:
        return f"<Sprite of {self.effect!r}>"


class Scene(Effect):
    """Sprites drawn one over another, as the engine draws a scene.

    Parameters
    ----------
    size : (width, height)
    sprites : list, or dict by name
        In drawing order. A bare effect or image is a `Sprite` with the defaults.
    **parameters
        Defaults for `time`, which reaches every shader, and for `tint`, `opacity`, `background`
        and `position`. ``name={...}`` sets a sprite's placement and its effect's parameters.

    Examples
    --------
    >>> scene = fx.Scene((320, 180), {"moon": fx.Sprite(fx.Moon(), at=(250, 120), scale=0.25)})
    >>> scene.render(background="navy", moon={"phase": [20, 50], "rotation": 15}).shape
    (2, 180, 320, 4)
    """

    def __init__(
        self,
        size: Size,
        sprites: Sequence[Sprite | TextureLike] | Mapping[str, Sprite | TextureLike],
        **parameters: Any,
    ) -> None:
        size = as_size(size)
        parts = {}
        for name, sprite in _named(sprites).items():
            at = sprite.placement["at"]
            given = sprite.placement | {"at": (size[0] / 2, size[1] / 2) if at is None else at}
            signature = _placed(sprite.effect, size, given)
            parts[name] = Part(signature, signature.defaults)
        own = [replace(TIME, default=None), *common_parameters()]
        super().__init__(
            Signature("Scene", _Stage(size, list(map(part_key, parts))), own, parts=parts),
            parameters,
        )


def _named(sprites: object) -> dict[str, Sprite]:
    """Those of a list go by their index."""
    if isinstance(sprites, Mapping):
        items = dict(sprites)
    elif isinstance(sprites, Sequence) and not isinstance(sprites, str | bytes):
        items = {str(index): each for index, each in enumerate(sprites)}
    else:
        raise TypeError(f"sprites must be a list or a dict by name, not {reprlib.repr(sprites)}")
    if len(items) > MAX_SPRITES:
        raise ValueError(f"a scene may have {MAX_SPRITES:,} sprites, not {len(items):,}")
    named, made = {}, {}
    for name, each in items.items():
        if not isinstance(name, str) or name in ("", "out", "uniforms", "defines"):
            raise ValueError(f"{name!r} cannot be a sprite's name")
        if each is sprites:
            raise ValueError(
                f"sprite {name!r} is the scene's own list of sprites, which is a cycle"
            )
        if isinstance(each, list | tuple | Mapping):
            raise TypeError(f"sprite {name!r} must be a Sprite, an effect or an image, not several")
        key = each if isinstance(each, str | os.PathLike) else id(each)
        if key not in made:
            made[key] = each if isinstance(each, Sprite) else Sprite(each)
        named[name] = made[key]
    return named


def _placed(effect: Effect, screen: Size, given: Values) -> Signature:
    inner = signature_of(effect)
    placement = [
        Parameter(
            "at",
            "Where the anchor goes, from the bottom left",
            shape=(2,),
            range=_FAR,
            span=(0, max(screen)),
        ),
        Parameter(
            "anchor",
            "The point of the sprite that is placed",
            (0.5, 0.5),
            shape=(2,),
            range=_FACTOR,
            span=(0, 1),
        ),
        Parameter(
            "scale",
            "How much it is enlarged",
            (1, 1),
            shape=(2,),
            range=_FACTOR,
            span=(0, 4),
            also="number",
        ),
        Parameter("rotation", "In degrees, clockwise", 0.0, span=(-180, 180)),
        Parameter("flip_x", "Whether left and right change places", False, "flag", range=(0, 1)),
        Parameter("flip_y", "Whether top and bottom change places", False, "flag", range=(0, 1)),
    ]
    parts = {WRAPPED: Part(inner, inner.defaults)}
    signature = Signature("this sprite", _Placement(screen), placement, parts=parts)
    return signature.with_defaults(given, exact=True)


class _PlainSprite(Shaded):
    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        return {}


def _plain(image: object) -> Effect:
    art = Art.of(image, in_atlas=True)
    sprite = _PlainSprite("sprite", load_shipped("plain.frag"), art, art.size)
    return Effect(sprite.signature("this image", common_parameters()), {})


def _node(placed: Values, screen: Size, size: Size) -> Node:
    at = np.divide(screen, 2) if placed["at"] is None else placed["at"]
    pivot = placed["anchor"] * size
    transform = _core.node_transform(at, pivot, placed["scale"], placed["rotation"])
    return Node(transform, np.asarray(placed["flip_x"] + 2 * placed["flip_y"], np.intp))


def _cascaded(sprite: Values, scene: Values) -> Values:
    tint, opacity = sprite["tint"] * scene["tint"] / 255, sprite["opacity"] * scene["opacity"]
    return sprite | {"tint": tint, "opacity": opacity}


class _Placement(Subject):
    """Draws the effect that it wraps, where its own values say."""

    def __init__(self, screen: Size) -> None:
        self.size = screen

    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        subject, inner = values[WRAPPED].signature.subject, values[WRAPPED].batch.values
        if (scene := values.get("scene")) is not None:
            inner = _cascaded(inner, scene)
        own = _node(values, self.size, frame_size(subject, inner))
        if subject.has_backdrop(inner):
            paint_flattened(subject, inner, canvas, own)
        else:
            subject.paint(inner, canvas, own)

    def uniforms(self, values: Values, screen: Size, node: Node) -> Values:
        return {}


class _Stage(Subject):
    def __init__(self, size: Size, keys: list[str]) -> None:
        self.size = size
        self._keys = keys

    def layers(self, values: Values) -> Layers | None:
        """The gas or the moon is far quicker alone, so one that fills the screen goes first."""
        if not self._keys or values["position"] is not None:
            return None
        placed = values[self._keys[0]].batch.values
        subject, inner = placed[WRAPPED].signature.subject, placed[WRAPPED].batch.values
        has_own_background = inner["background"] is not None
        if (
            not isinstance(subject, BuiltIn)
            or subject.size != self.size
            or inner["position"] is not None
            or (has_own_background and values["background"] is not None)
        ):
            return None
        node = _node(placed, self.size, self.size)
        fills = (node.transform == IDENTITY).all(axis=-1) & (node.flips == 0)
        if not fills.any():
            return None
        inner = _cascaded(inner, values)
        if not has_own_background:
            inner = inner | {"background": values["background"]}
        return Layers(subject, inner, _Stage(self.size, self._keys[1:]), bool(fills.all()))

    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        if node is not FILLING:  # drawn apart first, so that its sprites stop at its edges
            paint_flattened(self, values | {"background": None, "position": None}, canvas, node)
            return
        is_plain = values["tint"].min() == 255 and np.all(values["opacity"] == 1)
        for key in self._keys:
            placed = values[key].batch.values
            cascaded = placed if is_plain else placed | {"scene": values}
            values[key].signature.subject.paint(cascaded, canvas, node)

    def uniforms(self, values: Values, screen: Size, node: Node) -> Values:
        return {}
