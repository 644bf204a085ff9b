"""What a signature's parameters are for: something that can be drawn."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._image.pixels import Size
from .._render.canvas import Canvas

Values = dict[str, Any]
"""Checked values by parameter name."""


class Node(NamedTuple):
    """Where a subject goes on a canvas. Both may have a leading axis."""

    transform: NDArray[np.float64]
    """The two rows of a matrix, from the subject's own pixels."""
    flips: int | NDArray[np.intp] = 0
    """1 for x, plus 2 for y."""
    is_alone: bool = False
    """Whether it is all that the canvas will hold, and lies on whole pixels."""


class Layers(NamedTuple):
    """One subject that is drawn as a whole picture, and another that is then drawn over it."""

    bottom: "Subject"
    bottom_values: Values
    top: "Subject"
    suits_every_frame: bool


def changes_with_time(uniforms_at: Callable[[float], Values]) -> bool:
    early, late = uniforms_at(0.37), uniforms_at(1.91)  # not round, so as to be no period apart
    return any(not np.array_equal(early[name], late[name]) for name in early)


class Subject(ABC):
    """It never changes, and it pickles."""

    size: Size

    @abstractmethod
    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        """Add its draws. Each value has one leading axis or none."""

    @abstractmethod
    def uniforms(self, values: Values, screen: Size, node: Node) -> Values:
        """What its shaders get, by GLSL name."""

    def has_backdrop(self, values: Values) -> bool:
        """Whether its picture is more than its draws."""
        return values["background"] is not None or values["position"] is not None

    def layers(self, values: Values) -> "Layers | None":
        """How to draw it sooner in two steps, if there is a way."""
        return None

    def check(self, values: Values) -> None:  # noqa: B027
        """Refuse values that are allowed one by one but not together."""

    @property
    def files(self) -> Iterable[Path]:
        """Those that it was loaded from, and could be again."""
        return ()

    def reloaded(self) -> Any:
        """The signature of a subject that is made afresh from `files`, if there are any."""
        raise NotImplementedError

    def adopt_image(self, value: object) -> object:
        """What to use for an image that is given to one of its samplers."""
        return value
