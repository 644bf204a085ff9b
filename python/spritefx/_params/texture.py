"""An image or an effect, with the settings by which a shader samples it."""

import os
import reprlib
from pathlib import Path
from typing import Any, Generic, TypeVar, cast, get_args
from weakref import WeakValueDictionary

import numpy as np

from .._base.limits import MAX_SIDE
from .._base.wording import suggestion
from .._image.decode import as_images
from .._image.pixels import WHITE, Size, check_size, format_size, size_of, with_alpha
from .._image.sheet_frame import SheetFrame
from .._image.stack import Filter, Sampling, Stack, Wrap
from .parameter import Parameter, as_single

_PADDING = Parameter("padding", "", kind="integer", range=(0, MAX_SIDE // 2))
_WRAPS, _FILTERS = get_args(Wrap), get_args(Filter)

AnySignature = TypeVar("AnySignature")

# Many sprites come from one sheet, and should share one texture.
_ATLASES: WeakValueDictionary[tuple[Any, ...], Stack] = WeakValueDictionary()


class HasSignature(Generic[AnySignature]):
    """The base of effects, by which lower layers know one."""

    _signature: AnySignature


class Texture:
    """An image with its sampling. It goes wherever a texture or a sampler's image does.

    Parameters
    ----------
    image : image, sheet frame or effect
        An image is copied. An effect is drawn first, into a render texture.
    wrap : {"clamp", "repeat", "mirror"}, or a pair for x and y
    filter : {"linear", "nearest"}, or a pair for shrinking and enlarging
    mipmaps : {None, "nearest", "linear"}
        Whether to read the nearest level, or to blend two.
    padding : int
        Transparent pixels added on each side, so that an outline or a glow has room.
    premultiply : bool, optional
        Whether colour is multiplied by alpha on upload. None does what the shader's engine does.

    Examples
    --------
    >>> pixel_art = fx.Texture(np.eye(2), filter="nearest")
    >>> fx.Gas(pixel_art, size=(4, 2), radius=0).render()[..., 0].tolist()
    [[255, 255, 0, 0], [0, 0, 255, 255]]
    """

    def __init__(
        self,
        image: Any,
        *,
        wrap: Wrap | tuple[Wrap, Wrap] = "clamp",
        filter: Filter | tuple[Filter, Filter] = "linear",
        mipmaps: Filter | None = None,
        padding: int = 0,
        premultiply: bool | None = None,
    ) -> None:
        if mipmaps is not None:
            _choice("mipmaps", mipmaps, _FILTERS)
        if premultiply is not None and not isinstance(premultiply, bool | np.bool_):
            raise TypeError(f"premultiply must be True, False or None, not {premultiply!r}")
        wraps, filters = _pair("wrap", wrap, _WRAPS), _pair("filter", filter, _FILTERS)
        self.sampling = Sampling(wraps, filters, mipmaps)
        self.padding = (
            0 if isinstance(padding, int) and not padding else int(as_single(_PADDING, padding))
        )
        self.premultiply = None if premultiply is None else bool(premultiply)
        self.source: Stack | HasSignature[Any]
        """The images, padded, or the effect."""
        self.frame: SheetFrame | None = None
        """If `source` is a sheet's whole atlas."""
        if isinstance(image, HasSignature):
            if premultiply is not None and not premultiply:
                raise ValueError("premultiply cannot be False for an effect: it is drawn that way")
            self.source = image
        elif isinstance(image, SheetFrame) and not self.padding:
            self.source, self.frame = self._atlas(image), image
        else:
            self.source = self._copied(image)

    @classmethod
    def of_stack(cls, stack: Stack) -> "Texture":
        """For an image that a loader has read, with its sampling."""
        made = cls(WHITE)
        made.source, made.sampling, made.premultiply = (
            stack,
            stack.sampling or made.sampling,
            stack.premultiply,
        )
        return made

    def __repr__(self) -> str:
        source = self.source
        shown = format_size(size_of(source.images)) if isinstance(source, Stack) else repr(source)
        return f"<Texture {shown}>"

    def cut_out(self) -> "Texture":
        """With a sheet's frame on its own, in place of the atlas."""
        if self.frame is None:
            return self
        wrap, filters, mipmaps = self.sampling
        return Texture(
            self.frame.image(),
            wrap=wrap,
            filter=filters,
            mipmaps=mipmaps,
            premultiply=self.premultiply,
        )

    def _atlas(self, frame: SheetFrame) -> Stack:
        premultiply = False if frame.premultiplied else self.premultiply
        stack = Stack.of(frame.atlas, lent=False, sampling=self.sampling, premultiply=premultiply)
        return _ATLASES.setdefault((id(frame.atlas), self.sampling, premultiply), stack)

    def _copied(self, image: object) -> Stack:
        if isinstance(image, str | os.PathLike) and Path(image).suffix.lower() == ".plist":
            raise ValueError(
                f"texture is a sprite sheet: pick a frame with fx.Sheet({str(image)!r})[name]"
            )
        pixels = as_images("texture", image)
        if self.padding:
            padded_size(size_of(pixels), self.padding)
            margins = [(0, 0)] * (pixels.ndim - 3) + [(self.padding, self.padding)] * 2 + [(0, 0)]
            pixels = np.pad(with_alpha(pixels), margins)
        else:
            pixels = pixels.copy()
        return Stack.of(pixels, lent=False, sampling=self.sampling, premultiply=self.premultiply)


def padded_size(size: Size, padding: int) -> Size:
    padded = size[0] + 2 * padding, size[1] + 2 * padding
    check_size("a texture with its padding", padded)
    return padded


def _choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be one of {', '.join(choices)}, not {reprlib.repr(value)}")
    if value not in choices:
        raise ValueError(f"unknown {name} {value!r}; {suggestion(value, choices)}")


def _pair(name: str, value: object, choices: tuple[str, ...]) -> tuple[Any, Any]:
    pair = tuple(value) if isinstance(value, tuple | list) and len(value) == 2 else (value, value)
    for each in pair:
        _choice(name, each, choices)
    return cast("tuple[Any, Any]", pair)
