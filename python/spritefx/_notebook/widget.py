"""The live notebook widget behind `Effect.interact`."""

import html
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display

from .._image.pixels import Pixels
from .._params.parameter import Parameter
from .._params.reloading import reloaded, source_files
from .._params.signature import Signature, set_signature, signature_of, with_signature
from .._params.subject import Values
from .controls import close_all, close_parts, control_for, sliders_in
from .pacing import Pacer, Watcher
from .preview import draft, still

_PLAY_STEPS = 120
_PLAY_MILLISECONDS = 33
_ERROR_STYLE = "color: #d32f2f; line-height: 1.3; white-space: pre-wrap"
_WATCHER = Watcher()

UniformReader = Callable[[Signature, Values, tuple[int, ...]], Mapping[str, Any]]


class Tuner(widgets.VBox):  # type: ignore[misc]
    """A picture with a control for each parameter.

    Attributes
    ----------
    frame : ndarray
        The frame on show.
    controls : dict
        The widgets by parameter name.
    """

    def __init__(
        self, effect: Any, given: Values, ranges: object, read_uniforms: UniformReader
    ) -> None:
        self._read_uniforms = read_uniforms
        self._pacer = Pacer(self._show_quickly, self._show_exactly)
        self._lock = threading.RLock()
        tuned = signature_of(effect).with_defaults(given)
        self._original, self._effect = effect, with_signature(effect, tuned)
        self._chosen = tuned.given.copy()
        self._frame_number = 0
        self._load_error = ""
        self._stills: list[Any] = []
        self._still_class = f"spritefx-still-{id(self)}"

        self.frame: Pixels = self._effect.frames()[0]
        fitted = {"max_width": "100%", "object_fit": "contain", "align_self": "flex-start"}
        self.image = widgets.Image(value=still(self.frame), format="png", layout=fitted)
        self.message = widgets.HTML()
        self.readout = widgets.HTML()
        self.play = widgets.Play(max=_PLAY_STEPS, interval=_PLAY_MILLISECONDS, repeat=True)
        self.play.observe(self._step, "value")
        self._played = widgets.Dropdown(layout={"width": "11em"})
        self._panel = widgets.VBox()
        self._build_controls()
        self.readout.value = self._describe_uniforms()

        rule = f".{self._still_class} {{ display: none !important }}"
        hide_still = widgets.HTML(f"<style>{rule}</style>")
        column = {"flex": "1 1 320px", "max_width": f"{max(320, self.frame.shape[1])}px"}
        left = widgets.VBox([self.image, self.message, self.readout], layout=column)
        right = widgets.VBox([widgets.HBox([self.play, self._played]), self._panel])
        super().__init__([widgets.Box([left, right], layout={"flex_flow": "row wrap"}), hide_still])
        _WATCHER.watch(source_files(tuned), self._reload)

    @property
    def settings(self) -> Values:
        """The current values, for ``render(**settings)`` or ``export(folder, **settings)``."""
        with self._lock:
            parameters = self._effect.parameters
            defaults = {name: parameters[name].default for name in self.controls}
            return defaults | self._usable()

    def close(self) -> None:
        """Stop watching files, and close every widget that this one is made of."""
        if self.comm is None:  # half made, or closed already
            return
        _WATCHER.forget(self._reload)
        self._pacer.close()
        close_parts(self)
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """For front ends that take one bundle, and choose from it."""
        return {**super()._repr_mimebundle_(**options), **self._still_bundle(still(self.frame))}

    def _ipython_display_(self) -> None:
        """Show a plain picture too. The live widget hides it, so it appears when no kernel runs."""
        display(super()._repr_mimebundle_(), raw=True)  # type: ignore[no-untyped-call]
        bundle = self._still_bundle(still(self.frame))
        self._stills.append(display(bundle, raw=True, display_id=True))  # type: ignore[no-untyped-call]

    def _still_bundle(self, picture: bytes) -> dict[str, str]:
        png = b64encode(picture).decode()
        return {
            "text/html": f'<img class="{self._still_class}" src="data:image/png;base64,{png}">',
            "image/png": png,
        }

    def _usable(self) -> Values:
        """What was chosen, less any uniform that the shader has lost for now."""
        return signature_of(self._effect).surviving(self._chosen.copy())

    def _build_controls(self) -> None:
        parameters = self._effect.parameters
        chosen = self._usable()
        signature = signature_of(self._effect)
        batch = signature.defaults
        varying = signature.varying()
        self.controls: dict[str, widgets.Widget] = {}
        for name, parameter in parameters.items():
            value = chosen.get(name, parameter.default)
            if value is None and parameter.follows and parameter.follows not in varying:
                value = chosen.get(parameter.follows, parameters[parameter.follows].default)
                self._chosen[name] = value
            if value is None and name == "time":  # each part has its own until this is moved
                value = 0.0
            if name not in varying and (
                control := control_for(parameter, value, partial(self._choose, name))
            ):
                self.controls[name] = control
        rows = list(self.controls.values())
        if batch.count > 1:
            frame = Parameter("frame", "", kind="integer", range=(0, batch.count - 1))
            rows.insert(0, control_for(frame, self._frame_number, self._choose_frame))
        earlier, self._panel.children = self._panel.children, rows

        sliders = {slider.description: slider for slider in sliders_in(self._panel)}
        self._played.options = list(sliders.items())
        liveliest = (sliders[name] for name in ("frame", "time", "radius") if name in sliders)
        self._played.value = next(liveliest, next(iter(sliders.values()), None))
        close_all(earlier)

    def _choose(self, name: str, value: Any) -> None:
        self._chosen[name] = value
        self._pacer.request()

    def _choose_frame(self, number: int) -> None:
        self._frame_number = number
        self._pacer.request()

    def _step(self, change: Any) -> None:
        if slider := self._played.value:
            slider.value = slider.min + (slider.max - slider.min) * change.new / _PLAY_STEPS

    def _show_quickly(self) -> None:
        with self._lock:
            try:
                self.frame = self._effect.frames(**self.settings)[self._frame_number]
            except (ValueError, RuntimeError, MemoryError, IndexError) as error:
                self._report(str(error))
                return
            self._set_picture(draft(self.frame), "jpeg")
            self.readout.value = self._describe_uniforms()
            self._report("")

    def _show_exactly(self) -> None:
        frame = self.frame
        png = still(frame)
        with self._lock:
            if frame is self.frame:
                self._set_picture(png, "png")
        for handle in filter(None, self._stills):
            handle.update(self._still_bundle(png), raw=True)

    def _set_picture(self, data: bytes, image_format: str) -> None:
        with self.image.hold_sync():
            self.image.format, self.image.value = image_format, data

    def _report(self, error: str) -> None:
        text = html.escape(self._load_error or error)
        self.message.value = f'<pre style="{_ERROR_STYLE}">{text}</pre>' if text else ""

    def _describe_uniforms(self) -> str:
        signature = signature_of(self._effect)
        batch = signature.bind(self.settings)
        values = batch.take(self._frame_number, self._frame_number + 1)
        text = "\n".join(_lines(self._read_uniforms(signature, values, ())))
        return f'<pre style="line-height: 1.3">{html.escape(text)}</pre>'

    def _reload(self) -> None:
        with self._lock:
            try:
                signature = reloaded(signature_of(self._effect))
                # So that effect.render(**settings) and export give what is on show.
                set_signature(self._original, reloaded(signature_of(self._original)))
            except (ValueError, OSError) as error:
                self._load_error = str(error)
                self._report("")
                return
            self._effect, self._load_error = with_signature(self._effect, signature), ""
            _WATCHER.watch(source_files(signature), self._reload)
            self._build_controls()
        self._pacer.request()


def _lines(uniforms: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for name, value in uniforms.items():
        if isinstance(value, Mapping):
            yield from _lines(value, f"{prefix}{name}.")
        elif name != "CC_PMatrix" and np.ndim(value) < 3:
            numbers = ", ".join(f"{number:.5g}" for number in np.ravel(value)[:16])
            yield f"{prefix}{name} = {numbers}"
