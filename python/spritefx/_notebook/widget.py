"""The live notebook widget behind `Effect.interact`.

tuner.js sends one `request` at a time, and the next only when that is `answered`. So the picture
never falls behind a slider, however slow the shader or the connection.
"""

import os
import threading
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets

from .._base.stamps import Stamps
from .._base.wording import counted
from .._glsl.errors import ShaderError
from .._image.glance import still
from .._image.nan import nan_marks, nan_pixels
from .._image.pixels import Pixels, size_of
from .._image.png import quick_png
from .._params.reloading import reloaded, source_files
from .._params.signature import set_signature, signature_of, with_signature
from .._params.subject import Values
from .controls import FRAME, Panel, as_ranges, followed_value
from .preview import draft
from .tuning import Tuning, UniformReader
from .watcher import Watcher

_MOST_PIXELS_UNDRAFTED = 400 * 400
_REFUSALS = (ValueError, TypeError, OSError, RuntimeError, MemoryError)
_WATCHER = Watcher()


class Tuner(anywidget.AnyWidget):
    """A picture with a control for each parameter.

    A value or an edit that cannot be drawn leaves everything as it was, and shows its error.
    """

    _esm = files(__package__).joinpath("tuner.js").read_text("utf-8")
    _css = files(__package__).joinpath("tuner.css").read_text("utf-8")

    # What the page and the kernel share.
    request = traitlets.Dict().tag(sync=True)
    answered = traitlets.Any().tag(sync=True)
    panel = traitlets.List[dict[str, Any]]().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)
    picture = traitlets.Dict().tag(sync=True)
    pixel = traitlets.Dict().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    still_class = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, effect: Any, given: Values, ranges: object, read_uniforms: UniformReader
    ) -> None:
        signature = signature_of(effect).with_defaults(given)
        self._original = effect
        self._ranges = as_ranges(ranges, signature.names)
        self._lock = threading.RLock()
        self._stamps = Stamps()
        self._stamps.add(source_files(signature))
        self._edit_error = ""
        self._point: list[int] | None = None
        self._stills: list[Any] = []
        if not signature.defaults.count:
            raise ValueError("there is nothing to show: the batch is empty")
        start = Tuning(with_signature(effect, signature), signature.given, read_uniforms)
        self._tuning = _with_followers_pinned(start)
        _ = self._tuning.frame  # any error is raised before there is a widget to close
        self._panel = Panel(self._tuning, self._ranges, signature_of(effect).names)

        super().__init__(panel=self._panel.controls, still_class=f"spritefx-{os.urandom(6).hex()}")
        self._show(is_final=True)
        self.observe(self._answer, "request")
        if self._stamps:
            _WATCHER.add(self._follow_edits)

    @property
    def settings(self) -> Values:
        """The values on show, for ``render(**settings)`` or ``export(folder, **settings)``."""
        with self._lock:
            self._follow_edits()
            tuning = self._tuning
            listed = {name: tuning.value_of(name) for name in self.state["values"] if name != FRAME}
            chosen = {name: value for name, value in listed.items() if value is not None}
            return tuning.with_twins(chosen | tuning.still_given | tuning.changes)

    @property
    def effect(self) -> Any:
        """The effect as it is shown. Later moves and edits do not reach it."""
        with self._lock:
            self._follow_edits()
            tuning = self._tuning
            return with_signature(tuning.start, tuning.signature.with_defaults(tuning.changes))

    @property
    def frame(self) -> Pixels:
        """The frame on show."""
        with self._lock:
            self._follow_edits()
            return self._tuning.frame

    def close(self) -> None:
        """Stop following the effect's files, and free the widget."""
        if self.comm is None:  # half made, or closed already
            return
        _WATCHER.discard(self._follow_edits)
        self._stamps = Stamps()
        self.layout.close()
        super().close()

    def _ipython_display_(self) -> None:
        """Show a plain picture too. The live widget hides it, so it appears when no kernel runs."""
        from IPython.display import display

        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        display(bundle, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._stills.append(display(self._still(), raw=True, display_id=True))  # type: ignore[no-untyped-call]

    def _still(self) -> dict[str, str]:
        png = b64encode(still(self._tuning.frame)).decode()
        return {
            "text/html": f'<img class="{self.still_class}" src="data:image/png;base64,{png}">',
            "image/png": png,
        }

    def _answer(self, change: Any) -> None:
        """A request has its `id`, and may have `values`, a `point`, and `isFinal` after a drag."""
        request = change.new
        with self._lock, self.hold_sync():
            values, is_final = request.get("values"), request.get("isFinal", False)
            self._point = request.get("point") or self._point
            if values:
                self.error = self._attempt(lambda: self._move(values)) or self._edit_error
            if is_final and self._edit_error:  # the new values may suit the edit
                self._reload()
            if values or is_final:
                self._show(is_final=is_final)
            if not values or self.picture["isExact"]:
                self._describe_pixel()
            self.answered = request.get("id")

    def _move(self, sent: dict[str, Any]) -> None:
        values = {
            n: self._panel.argument(n, v) for n, v in sent.items() if n in self._panel.parameters
        }
        self._tuning.signature.bind(self._tuning.with_twins(values))  # which names what is wrong
        tuning = self._tuning.with_moved(values)
        if FRAME in sent:
            tuning = replace(tuning, frame_number=int(sent[FRAME][0]))
        _ = tuning.frame
        self._tuning = tuning

    def _follow_edits(self) -> None:
        with self._lock:
            if self._stamps.changed():
                with self.hold_sync():
                    self._reload()
                    self._show(is_final=True)
                    self._describe_pixel()

    def _reload(self) -> None:
        def load() -> None:
            tuning, original = self._tuning.reloaded(), reloaded(signature_of(self._original))
            self._stamps.add(source_files(tuning.signature))
            _ = tuning.frame
            self._tuning, self._panel = tuning, Panel(tuning, self._ranges, original.names)
            self.panel = self._panel.controls
            set_signature(self._original, original)  # so that it too gives what is on show

        self.error = self._edit_error = self._attempt(load)

    def _attempt(self, action: Callable[[], None]) -> str:
        """What went wrong, if anything did."""
        try:
            action()
        except _REFUSALS as error:
            if isinstance(error, ShaderError) and error.file:  # perhaps one that is newly included
                self._stamps.add([Path(error.file)])
            return str(error).encode(errors="replace").decode()
        return ""

    def _show(self, *, is_final: bool) -> None:
        """During a drag, a large picture is a JPEG, and nobody looks for NaN."""
        tuning = self._tuning
        width, height = size_of(tuning.frame)
        is_exact = is_final or width * height <= _MOST_PIXELS_UNDRAFTED
        picture: dict[str, Any] = {"size": [width, height], "isExact": is_exact}
        if is_exact:
            picture["url"] = _url("png", quick_png(tuning.frame))
            picture |= _nan_marks(tuning)
        else:
            picture["url"] = _url("jpeg", draft(tuning.frame))
        self.picture = picture
        self.state = {"values": self._panel.values(tuning), "uniforms": _listing(tuning)}
        for handle in filter(None, self._stills if is_final else ()):
            handle.update(self._still(), raw=True)

    def _describe_pixel(self) -> None:
        """The one that was last pointed at."""
        frame, (x, y) = self._tuning.frame, self._point or (-1, -1)
        if 0 <= y < frame.shape[0] and 0 <= x < frame.shape[1]:
            raw = self._tuning.raw
            written = [f"{each:.4g}".replace("nan", "NaN") for each in raw[y, x]]
            self.pixel = {"point": [x, y], "value": frame[y, x].tolist(), "raw": written}


def _with_followers_pinned(tuning: Tuning) -> Tuning:
    """Or the gas's circle would follow the camera, whose sliders would then seem to do nothing."""
    if tuning.batched:
        return tuning
    followers = (each for each in tuning.parameters.values() if each.follows)
    return tuning.with_moved({each.name: followed_value(each, tuning) for each in followers})


def _nan_marks(tuning: Tuning) -> dict[str, str]:
    if not (count := int((where := nan_pixels(tuning.raw)).sum())):
        return {}
    marks = _url("png", quick_png(nan_marks(where)))
    return {"marks": marks, "nan": f"NaN in {counted(count, 'pixel')}, marked in magenta"}


def _listing(tuning: Tuning) -> str:
    """Of the uniforms that no control shows as they are. Matrices say little to a reader."""
    return "\n".join(
        f"{name} = {', '.join(f'{number:.5g}' for number in np.ravel(value))}"
        for name, value in tuning.uniforms.items()
        if np.size(value) <= 4 and name not in tuning.parameters
    )


def _url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(data).decode()}"
