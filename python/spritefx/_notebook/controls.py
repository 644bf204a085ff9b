"""An ipywidgets control for a parameter."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets
import numpy as np

from .._params.colors import as_colors, parse_css
from .._params.parameter import Parameter

OnChange = Callable[[Any], None]

_STYLE = {"description_width": "12em"}
_NIGHT = "#0a1028"


def control_for(parameter: Parameter, value: Any, on_change: OnChange) -> widgets.Widget | None:
    """None for what has no good control: images, matrices and long arrays."""
    if parameter.also == "color" and isinstance(value, str):
        value = as_colors(parameter.name, value)[: parameter.shape[0]] / 255
    if parameter.kind == "choice":
        look = {"description": parameter.name, "tooltip": parameter.help, "style": _STYLE}
        return _watched(widgets.Dropdown(options=parameter.choices, value=value, **look), on_change)
    if parameter.is_color and value is not None:
        return _vector_picker(parameter, value, on_change)
    if parameter.kind == "color":
        return _picker(parameter, value, on_change)
    if parameter.kind == "background":
        is_color = parse_css(value) if isinstance(value, str) else np.ndim(value) == 1
        return _optional_picker(parameter, value, on_change) if value is None or is_color else None
    if value is None or parameter.kind == "image" or parameter.shape not in ((), (2,), (3,), (4,)):
        return None
    if not parameter.shape:
        return _scalar(parameter, parameter.name, value, on_change)

    components = np.broadcast_to(value, parameter.shape).tolist()

    def component(index: int) -> widgets.Widget:
        def change(number: float) -> None:
            components[index] = number
            on_change(tuple(components))

        return _scalar(parameter, f"{parameter.name} {'xyzw'[index]}", components[index], change)

    return widgets.VBox([component(index) for index in range(len(components))])


def sliders_in(widget: widgets.Widget) -> list[widgets.Widget]:
    if isinstance(widget, widgets.FloatSlider | widgets.IntSlider):
        return [widget]
    return [slider for child in getattr(widget, "children", ()) for slider in sliders_in(child)]


def close_all(some: Iterable[widgets.Widget]) -> None:
    for widget in some:
        close_parts(widget)
        widget.close()


def close_parts(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget until it is closed, and a layout or a style is one too."""
    close_all(getattr(widget, "children", ()))
    close_all(getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))


def _watched(widget: widgets.Widget, on_change: OnChange) -> widgets.Widget:
    widget.observe(lambda change: on_change(change.new), "value")
    return widget


def _scalar(parameter: Parameter, label: str, value: float, on_change: OnChange) -> widgets.Widget:
    look = {"description": label, "tooltip": parameter.help, "style": _STYLE}
    if parameter.kind == "flag":
        return _watched(widgets.Checkbox(bool(value), **look), on_change)

    low, high = parameter.span or parameter.range
    if not low <= value <= high:
        reach = max(high - low, abs(value))
        low, high = max(value - reach, parameter.range[0]), min(value + reach, parameter.range[1])
    whole = parameter.kind == "integer"
    step = 1 if whole else parameter.step or 10 ** math.floor(math.log10((high - low) / 200))
    slider_type, box_type = (
        (widgets.IntSlider, widgets.IntText) if whole else (widgets.FloatSlider, widgets.FloatText)
    )
    slider = slider_type(value, min=low, max=high, step=step, readout=False, **look)
    box = box_type(value, step=step, layout={"width": "6.5em"})

    def typed(number: float) -> None:
        """A slider's span is only a guess, so typing beyond it stretches it."""
        number = min(max(number, parameter.range[0]), parameter.range[1])
        slider.min, slider.max = min(slider.min, number), max(slider.max, number)
        slider.value = box.value = number

    widgets.dlink((slider, "value"), (box, "value"))
    return widgets.HBox([_watched(slider, on_change), _watched(box, typed)])


def _picker(parameter: Parameter, value: Any, on_change: OnChange) -> widgets.Widget:
    *rgb, alpha = np.rint(as_colors(parameter.name, value)).astype(int).tolist()
    picker = widgets.ColorPicker(
        value="#" + bytes(rgb).hex(),
        description=parameter.name,
        tooltip=parameter.help,
        style=_STYLE,
    )

    def change(color: str) -> None:  # a browser's picker has no alpha, so the first one stays
        on_change(
            color if alpha == 255 else (*as_colors(parameter.name, color)[:3].tolist(), alpha)
        )

    return _watched(picker, change)


def _vector_picker(parameter: Parameter, value: Any, on_change: OnChange) -> widgets.Widget:
    """For a uniform that holds a colour from 0 to 1. Its alpha, if it has one, gets a slider."""
    components = np.asarray(value, float).tolist()

    def change(where: slice, numbers: list[float]) -> None:
        components[where] = numbers
        on_change(tuple(components))

    def pick(color: str) -> None:
        change(slice(3), (as_colors(parameter.name, color)[:3] / 255).tolist())

    rows = [_picker(parameter, np.clip(components[:3], 0, 1) * 255, pick)]
    if len(components) == 4:
        label = f"{parameter.name} alpha"
        rows.append(_scalar(parameter, label, components[3], lambda a: change(slice(3, 4), [a])))
    return widgets.VBox(rows)


def _optional_picker(parameter: Parameter, value: Any, on_change: OnChange) -> widgets.Widget:
    used = widgets.Checkbox(
        value is not None, description="use", indent=False, layout={"width": "6.5em"}
    )
    color = _NIGHT if value is None else value

    def picked(new: Any) -> None:
        nonlocal color
        color, used.value = new, True
        on_change(color)

    _watched(used, lambda on: on_change(color if on else None))
    return widgets.HBox([_picker(parameter, color, picked), used])
