"""What every effect can do, written once against its parameters."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.limits import MAX_SIDE
from .._image.frames import Frames, allocate
from .._image.pixels import FilePath, Pixels, Size, format_size, size_of
from .._params.batch import Batch, Values
from .._params.parameter import Parameter, Shape, as_single
from .._params.signature import Signature
from .._params.values import Stack
from .._render.renderer import Hole, Renderer

if TYPE_CHECKING:
    from .._notebook.widget import Tuner

_SIZE = Parameter("size", "", kind="integer", shape=(2,), range=(1, MAX_SIDE))


def as_size(size: object, default: Size) -> Size:
    if size is None:
        return default
    width, height = as_single(_SIZE, size)
    return int(width), int(height)


def common_parameters(tint: object = "white", opacity: float = 1.0) -> list[Parameter]:
    return [
        Parameter("tint", "Colour that multiplies the sprite", tint, "color", (4,), (0, 255)),
        Parameter("opacity", "How opaque the sprite is", opacity, range=(0, 1)),
        Parameter("background", "Colour or image under the sprite", kind="background"),
        Parameter(
            "position",
            "The sprite's top-left pixel in the background",
            kind="integer",
            shape=(2,),
            range=(-1e9, 1e9),
            span=(0, 1024),
        ),
    ]


class Effect(ABC):
    """A sprite with a shader: the base of `Gas`, `Moon` and `Shader`.

    Every parameter may be given to the constructor, where it sets a default, or to a call, where
    it wins. Any may have leading axes, which broadcast and lead the shape of the result. A uniform
    can be set by its GLSL name, or in ``uniforms={...}``, and then wins over the derived value.

    An effect never changes, is safe to share between threads, and pickles.
    """

    def __init__(self, renderer: Renderer, signature: Signature, given: Values) -> None:
        self._renderer = renderer
        self._signature = signature.with_defaults(given)

    @abstractmethod
    def _derive(self, values: Values) -> Values:
        """The uniforms that follow from checked values, which may have leading axes."""

    def _hole(self, uniforms: Values) -> Hole | None:
        """Where the uniforms put the hole, if the renderer was given `solid` values."""
        return None

    def _check(self, values: Values) -> None:  # noqa: B027
        """Refuse values that are allowed one by one but not together."""

    def _source_files(self) -> Iterable[Path]:
        """The files whose change calls for `_reloaded`."""
        return ()

    def _reloaded(self) -> "Effect":
        return self

    @property
    def _name(self) -> str:
        """What exported files are called."""
        return type(self).__name__.lower()

    @property
    def size(self) -> Size:
        """The sprite's width and height in pixels."""
        return self._renderer.size

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        """Each parameter's description, with the default that this effect has for it."""
        return self._signature.listed()

    def render(self, *, out: Pixels | None = None, **parameters: Any) -> Pixels:
        """Draw a frame or a batch.

        Parameters
        ----------
        out : ndarray of uint8, optional
            An array of the result's shape to draw into.
        **parameters
            See `parameters`.

        Returns
        -------
        ndarray of uint8, shape (..., H, W, 4)
            RGBA with straight alpha, top row first.
        """
        batch, frame_shape = self._plan(parameters)
        shape = batch.shape + frame_shape
        if out is None:
            out = target = allocate(shape)
        else:
            _check_out(out, shape)
            direct = out.flags.c_contiguous and not _overlaps(out, batch.values)
            target = out if direct else allocate(shape)
        if batch.count:
            self._draw(batch, target.reshape(batch.count, *frame_shape), 0)
        if target is not out:
            out[...] = target
        return out

    def frames(self, **parameters: Any) -> Frames:
        """The frames of `render` one at a time, in constant memory.

        The arguments are checked and copied now, except for a stack of images, which is read as
        its frames are drawn.
        """
        batch, frame_shape = self._plan(parameters)
        for name, value in batch.values.items():
            lent = value is not self._signature.defaults[name]
            if lent and isinstance(value, Stack) and len(value.images) == 1:
                batch.values[name] = value.copy()
        return Frames(batch.count, frame_shape, lambda out, start: self._draw(batch, out, start))

    def uniforms(self, **parameters: Any) -> dict[str, Any]:
        """The values that the shader gets, by GLSL name. They are floats, or arrays."""
        batch = self._signature.bind(parameters)
        self._check(batch.values)
        shown = {}
        for name, value in self._uniforms(batch.take(0, batch.count)).items():
            if isinstance(value, Stack):
                value = value.images[np.asarray(value.index, np.intp)]
                core = value.shape[-3:]
            else:
                core = self._signature.uniforms[name].shape
            spread = np.broadcast_to(value, (batch.count, *core)).reshape(batch.shape + core)
            shown[name] = spread.copy() if spread.ndim else float(spread)
        return shown

    def interact(self, **parameters: Any) -> "Tuner":
        """A notebook widget with a control for each parameter. Needs ``spritefx[notebook]``."""
        from .._base.extras import require

        require("ipywidgets", extra="notebook", purpose="interact()")
        from .._notebook.widget import Tuner

        return Tuner(self, parameters)

    def export(self, folder: FilePath, *, overwrite: bool = False, **parameters: Any) -> list[Path]:
        """Write the shaders, their textures and the uniforms' values for a Cocos project.

        Returns the files written. If one would replace a file that spritefx did not write, or
        that has changed since, it raises FileExistsError and writes none, unless `overwrite`.
        """
        from .export import export

        if shape := self._signature.bind(parameters).shape:
            raise ValueError(f"export needs one value for each parameter, not a batch of {shape}")
        uniforms = self.uniforms(**parameters)
        return export(
            Path(folder), self._name, self._renderer, uniforms, self._source_files(), overwrite
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {format_size(self.size)}>"

    def _repr_png_(self) -> bytes:
        from .._notebook.preview import still

        return still(self.frames()[0])

    def _plan(self, parameters: Values) -> tuple[Batch, Shape]:
        """The checked batch, and the shape of each of its frames."""
        batch = self._signature.bind(parameters)
        self._check(batch.values)
        size = self._renderer.size
        background = batch.values["background"]
        if background and not background.is_color:
            sprite_size, size = size, size_of(background.images)
            if size != sprite_size and batch.values["position"] is None:
                raise ValueError(
                    f"background is {format_size(size)} but the sprite is "
                    f"{format_size(sprite_size)}: pass position=(x, y), or make them one size"
                )
        return batch, (size[1], size[0], 4)

    def _uniforms(self, values: Values) -> Values:
        uniforms = self._derive(values)
        for name, parameter in self._signature.uniforms.items():
            if (value := values[parameter.name]) is not None:
                uniforms[name] = value
        return uniforms

    def _draw(self, batch: Batch, out: Pixels, start: int) -> None:
        # One call into C has one set of textures.
        step = 1 if not self._signature.samplers.isdisjoint(batch.leading) else len(out)
        for offset in range(0, len(out), step):
            values = batch.take(start + offset, start + offset + step)
            uniforms = self._uniforms(values)
            self._renderer.draw(out[offset : offset + step], uniforms, self._hole(uniforms), values)


def _check_out(out: object, shape: Shape) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.uint8:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be a NumPy array of uint8, not {found}")
    if out.shape != shape:
        raise ValueError(f"out must have shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out must be writable, and is read-only")


def _overlaps(out: Pixels, values: Values) -> bool:
    for value in values.values():
        if type(value) is Stack and np.may_share_memory(out, value.images):
            return True
    return False
