"""A battle-royale safe zone that shrinks in stages."""

import json
import math
import random
import reprlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import uv
from .._base.extras import require
from .._files.file_set import FileSet
from .._image.decode import as_image
from .._image.pixels import FilePath, ImageLike
from .._params.batch import broadcast
from .._params.parameter import FINITE, Parameter, as_numbers, as_single

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]

_TIME = Parameter("t", "")
_POINTS = Parameter("points", "", shape=(2,))


def _amount(name: str, value: object) -> float:
    return float(as_single(Parameter(name, "", range=(0, FINITE[1])), value))


def _point(name: str, value: object) -> Point:
    x, y = as_single(Parameter(name, "", shape=(2,)), value).tolist()
    return x, y


def _as_bounds(value: object) -> Bounds:
    left, bottom, right, top = as_single(Parameter("bounds", "", shape=(4,)), value).tolist()
    if left > right or bottom > top:
        raise ValueError(f"bounds must be (left, bottom, right, top), with y up, not {value!r}")
    return left, bottom, right, top


@dataclass(frozen=True)
class Stage:
    """A wait, then a steady shrink to the next circle.

    Attributes
    ----------
    wait, shrink : float
        In seconds. Either may be 0.
    radius : float
        Of the next circle, in world units.
    damage : float
        Per second in the gas, from the start of the wait.
    center : (x, y), optional
        Of the next circle. Without one, `Zone` picks it so that the circles nest.
    """

    wait: float
    shrink: float
    radius: float
    damage: float = 0.0
    center: Point | None = None

    def __post_init__(self) -> None:
        for name in ("wait", "shrink", "radius", "damage"):
            object.__setattr__(self, name, _amount(name, getattr(self, name)))
        if self.center is not None:
            object.__setattr__(self, "center", _point("center", self.center))


class Zone:
    """The safe circle through a match.

    Parameters
    ----------
    center : (x, y)
    radius : float
        The first circle, in world units.
    stages : iterable of Stage
    seed : int, optional
        Makes the centres that are picked the same on every run and in every release.
    bounds : (left, bottom, right, top), optional
        Every centre that is picked lies within them.

    Attributes
    ----------
    stages : tuple of Stage
        With every centre filled in.
    duration : float
        Seconds until the last shrink ends.

    Examples
    --------
    >>> zone = fx.Zone((0, 0), 100, [fx.Stage(wait=10, shrink=10, radius=0, damage=2)], seed=1)
    >>> zone.at([0, 15, 99])["radius"].tolist()
    [100.0, 50.0, 0.0]
    >>> zone.damage([(0, 0), (150, 0)], 5).tolist()
    [0.0, 2.0]
    """

    def __init__(
        self,
        center: ArrayLike,
        radius: float,
        stages: Iterable[Stage],
        seed: int | None = None,
        *,
        bounds: ArrayLike | None = None,
    ) -> None:
        self.center = _point("center", center)
        self.radius = _amount("radius", radius)
        given = tuple(stages) if isinstance(stages, Iterable) else (None,)
        if not all(isinstance(stage, Stage) for stage in given):
            raise TypeError(f"stages must be a list of fx.Stage, not {reprlib.repr(stages)}")
        if not given:
            raise ValueError("stages must hold at least one fx.Stage")
        self.bounds = None if bounds is None else _as_bounds(bounds)
        self.stages = _with_centers(self.center, self.radius, given, seed, self.bounds)

        lengths = np.array([(stage.wait, stage.shrink) for stage in self.stages])
        moments = np.concatenate([[0], lengths.ravel().cumsum()])
        self._starts, self._shrink_starts, self._ends = moments[:-1:2], moments[1::2], moments[2::2]
        self._circles = np.array(
            [(*self.center, self.radius), *((*s.center, s.radius) for s in self.stages)]  # type: ignore[misc]
        )
        self._damages = np.array([stage.damage for stage in self.stages])
        self.duration = float(moments[-1])

    def __repr__(self) -> str:
        return f"Zone({self.center}, {self.radius}, {list(self.stages)})"

    def at(self, t: ArrayLike, *, next: bool = False) -> dict[str, Any]:
        """The circle at times in seconds, as ``center`` (..., 2) and ``radius`` (...).

        Before 0 it is the first circle, and after `duration` the last. With `next`, there are also
        ``next_center`` and ``next_radius``: the circle that the stage of that time ends on.
        """
        time = as_numbers(_TIME, t)
        stage = self._stage_at(time)
        start, end = self._shrink_starts[stage], self._ends[stage]
        progress = np.where(time >= end, 1.0, 0.0)
        np.divide(time - start, end - start, out=progress, where=(start < time) & (time < end))
        before, after = self._circles[stage], self._circles[stage + 1]
        share = progress[..., None]
        circle = np.where(share == 1, after, before + (after - before) * share)
        found = {"center": circle[..., :2], "radius": circle[..., 2][()]}
        if next:
            found |= {"next_center": after[..., :2].copy(), "next_radius": after[..., 2][()]}
        return found

    def damage(self, points: ArrayLike, t: ArrayLike) -> NDArray[np.float64]:
        """Damage per second at world points (..., 2) and times (...), which broadcast.

        It is 0 inside the circle. The circle itself is in the gas, as it is for the shader.
        """
        places, time = as_numbers(_POINTS, points), as_numbers(_TIME, t)
        broadcast({"points": np.shape(places)[:-1], "t": np.shape(time)})
        circle = self.at(time)
        outside = uv.in_gas(places, circle["center"], circle["radius"], 1.0)
        damage: NDArray[np.float64] = outside * self._damages[self._stage_at(time)]
        return damage

    def export(self, path: FilePath) -> Path:
        """Write the plan as JSON, with every centre filled in, for the game's script to follow."""
        plan = {
            "center": self.center,
            "radius": self.radius,
            "bounds": self.bounds,
            "duration": self.duration,
            "stages": [asdict(stage) for stage in self.stages],
        }
        with FileSet() as files:
            files.add_named(Path(path), (json.dumps(plan, indent=2) + "\n").encode())
        return Path(path)

    def plot(self, background: ImageLike | None = None) -> "Figure":
        """The circles, and radius and damage over time. Needs ``spritefx[notebook]``.

        A `background` is drawn a pixel to a world unit, with its lower left at (0, 0).
        """
        require("matplotlib.pyplot", extra="notebook", purpose="plot()")
        from .._notebook.zone_plot import plot_zone

        return plot_zone(
            [(self.center, self.radius), *((stage.center, stage.radius) for stage in self.stages)],
            [0, *np.column_stack([self._shrink_starts, self._ends]).ravel().tolist()],
            self._damages.tolist(),
            None if background is None else as_image("background", background),
        )

    def _stage_at(self, time: ArrayLike) -> Any:
        return np.searchsorted(self._starts[1:], time, side="right")


def _with_centers(
    center: Point, radius: float, stages: tuple[Stage, ...], seed: int | None, bounds: Bounds | None
) -> tuple[Stage, ...]:
    if seed is not None and not isinstance(seed, int | np.integer):
        raise TypeError(f"seed must be a whole number or None, not {seed!r}")
    # Python promises that random() gives the same numbers for a seed in every version.
    generator = random.Random(seed if seed is None else int(seed))
    placed = []
    for number, stage in enumerate(stages, 1):
        if stage.center is None:
            if stage.radius > radius:
                raise ValueError(
                    f"stage {number} has radius {stage.radius:g}, which cannot nest in the "
                    f"{radius:g} before it: give it a center, or a smaller radius"
                )
            reach = (radius - stage.radius) * math.sqrt(generator.random())
            turn = math.tau * generator.random()
            x, y = center[0] + reach * math.cos(turn), center[1] + reach * math.sin(turn)
            if bounds and not (bounds[0] <= x <= bounds[2] and bounds[1] <= y <= bounds[3]):
                x, y = _pick_within(bounds, center, radius - stage.radius, generator, number)
            center = x, y
        else:
            center = stage.center
        radius = stage.radius
        placed.append(replace(stage, center=center))
    return tuple(placed)


def _pick_within(
    bounds: Bounds, center: Point, reach: float, generator: random.Random, stage: int
) -> Point:
    """A point of the bounds that is within reach of `center`, however few of those there are."""
    (left, bottom, right, top), (x, y) = bounds, center
    across, up = max(left - x, 0, x - right), max(bottom - y, 0, y - top)
    if math.hypot(across, up) > reach:
        raise ValueError(
            f"stage {stage} cannot both nest in the circle before it and have its center within "
            "bounds: give it a center, or move that circle"
        )

    def pick(middle: float, aside: float, low: float, high: float) -> float:
        half_chord = math.sqrt(max(reach**2 - aside**2, 0))
        start, end = max(low, middle - half_chord), min(high, middle + half_chord)
        return min(max(start + (end - start) * generator.random(), low), high)

    picked = pick(x, up, left, right)
    return picked, pick(y, picked - x, bottom, top)
