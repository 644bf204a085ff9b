"""What every effect can do, written once against its signature."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._base.extras import require
from .._image.frames import Frames, allocate
from .._image.pixels import FilePath, Pixels, Size, format_size
from .._params.batch import Batch
from .._params.parameter import Parameter, Shape
from .._params.signature import Signature
from .._params.subject import Subject, Values
from .._params.texture import HasSignature
from .._render.canvas import Pass, Use
from .._render.renderers import Renderers
from .framing import add_frame, check_parts, check_values, frame_size
from .inspection import spread_uniforms

if TYPE_CHECKING:
    from .._notebook.widget import Tuner


class Effect(HasSignature[Signature]):
    """Something that draws frames: the base of `Gas`, `Moon`, `Shader` and `Scene`.

    Every parameter may be given to the constructor, where it sets a default, or to a call, where
    it wins. Any may have leading axes, which broadcast and lead the shape of the result. A uniform
    can be set by its GLSL name, or in ``uniforms={...}``, and then wins over the derived value.

    An effect is safe to share between threads, and pickles. It never changes, except that it
    follows edits to its files while a widget from `interact` is open.
    """

    def __init__(self, signature: Signature, given: Values) -> None:
        self._signature = signature.with_defaults(given) if given else signature
        self._renderers = Renderers()
        check_parts(signature.subject, self._signature.defaults, values_too=False)

    @property
    def size(self) -> Size:
        """The sprite's width and height in pixels."""
        return self._signature.subject.size

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        """Each parameter's description, with the default that this effect has for it."""
        return self._signature.listed()

    def render(self, /, *, out: Pixels | None = None, **parameters: Any) -> Pixels:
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
        subject, batch, frame_shape = self._plan(parameters)
        shape = batch.shape + frame_shape
        if out is None:
            out = target = allocate(shape)
        else:
            _check_out(out, shape)
            overlaps = any(np.may_share_memory(out, stack.images) for stack in batch.stacks())
            target = out if out.flags.c_contiguous and not overlaps else allocate(shape)
        if batch.count:
            self._draw(
                subject, batch, target.reshape(-1, *frame_shape) if batch.shape else target[None], 0
            )
        if target is not out:
            out[...] = target
        return out

    def raw(self, /, **parameters: Any) -> NDArray[np.float32]:
        """What the fragment shader wrote, before clamping and blending.

        Returns
        -------
        ndarray of float32, shape (..., H, W, 4)
            With NaN and infinity kept, and zeros where nothing was drawn. Where a scene's sprites
            overlap, it has the last one's.
        """
        subject, batch, frame_shape = self._plan(parameters)
        out: NDArray[np.float32] = allocate(batch.shape + frame_shape, np.float32)
        if batch.count:
            self._draw(subject, batch, out.reshape(batch.count, *frame_shape), 0, Use.RAW)
        return out

    def frames(self, /, **parameters: Any) -> Frames:
        """The frames of `render` one at a time, in constant memory.

        The arguments are checked and copied now, except for a stack of images, which is read as
        its frames are drawn.
        """
        subject, batch, frame_shape = self._plan(parameters)
        kept = batch.with_lone_images_copied()
        return Frames(
            kept.shape, frame_shape, lambda out, start: self._draw(subject, kept, out, start)
        )

    def uniforms(self, /, **parameters: Any) -> dict[str, Any]:
        """The values that the shader gets, by GLSL name. They are floats, or arrays.

        Those of a scene's sprite, or of an effect that is a texture, are a dict under its name.
        """
        signature = self._signature
        batch = signature.bind(parameters)
        signature.subject.check(batch.values)
        return spread_uniforms(signature, batch.take(0, batch.count), batch.shape)

    def interact(
        self, /, *, ranges: Mapping[str, tuple[float, float]] | None = None, **parameters: Any
    ) -> "Tuner":
        """A notebook widget with a control for each parameter. Needs ``spritefx[notebook]``.

        Parameters
        ----------
        ranges : dict, optional
            The ends of sliders, by parameter name.
        **parameters
            Where the controls start.
        """
        require("anywidget", extra="notebook", purpose="interact()")
        from .._notebook.widget import Tuner

        return Tuner(self, parameters, ranges, partial(spread_uniforms, with_images=False))

    def export(
        self,
        /,
        folder: FilePath,
        *,
        engine: str | None = None,
        overwrite: bool = False,
        **parameters: Any,
    ) -> list[Path]:
        """Write the files with which an engine shows this effect as it is tuned.

        Parameters
        ----------
        folder : path
        engine : str, optional
            As for `Shader`. Left out, it is the shader's own. For a classic shader, the gas and
            the moon, the files then serve both Cocos2d-JS and cocos2d-x 3.
        overwrite : bool
            Whether to replace a file that spritefx did not write, or that has changed since.

        Returns
        -------
        list of Path

        Raises
        ------
        ShaderError
            If the engine would not run it.
        FileExistsError
            If another's file is in the way. After either error, nothing is written.
        """
        from .._cocos.engines import engine_named
        from .._export.writing import write
        from .export import tuned_by

        target = None if engine is None else engine_named(engine)
        return write(
            tuned_by(self._signature, parameters), Path(folder), target, overwrite=overwrite
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {format_size(self.size)}>"

    def _repr_png_(self) -> bytes:
        from .._notebook.preview import still

        return still(self.frames()[0])

    def _plan(self, parameters: Values) -> tuple[Subject, Batch, Shape]:
        """The checked batch, and the shape of each of its frames."""
        signature = self._signature  # read once, since a widget may put another in its place
        subject, batch = signature.subject, signature.bind(parameters)
        check_values(subject, batch.values)
        if batch.parts:
            check_parts(subject, batch, values_too=True)
        width, height = frame_size(subject, batch.values)
        return subject, batch, (height, width, 4)

    def _draw(
        self, subject: Subject, batch: Batch, out: NDArray[Any], start: int, use: Use = Use.SCREEN
    ) -> None:
        values = batch.take(start, start + len(out))
        layers = subject.layers(values) if batch.parts and use is Use.SCREEN else None
        is_mixed = layers and not layers.suits_every_frame
        if len(out) > 1 and (is_mixed or batch.changes_more_than_numbers()):
            for offset in range(len(out)):  # one call into C can vary only numbers
                self._draw(subject, batch, out[offset : offset + 1], start + offset, use)
            return
        passes: list[Pass] = []
        if layers:
            canvas = add_frame(layers.bottom, layers.bottom_values, passes, use)
            self._renderers.render(out, passes, canvas.hole)
            subject, passes = layers.top, []
        canvas = add_frame(subject, values, passes, use)
        if layers:
            each_frame = np.arange(len(out), dtype=np.float64)
            passes[-1] = Pass(canvas.size, canvas.draws, out, each_frame, is_partial=True)
        self._renderers.render(out, passes, canvas.hole)


def _check_out(out: object, shape: Shape) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.uint8:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be a NumPy array of uint8, not {found}")
    if out.shape != shape:
        raise ValueError(f"out must have shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out must be writable, and is read-only")
