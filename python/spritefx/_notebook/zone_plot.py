"""Drawing a zone's plan with matplotlib."""

from collections.abc import Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib import pyplot as plt
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from .._image.pixels import Pixels, size_of

Circles = Sequence[tuple[tuple[float, float] | None, float]]


def plot_zone(
    circles: Circles, moments: Sequence[float], damages: Sequence[float], background: Pixels | None
) -> Figure:
    """`moments` are the start, and then the end of each stage's wait and of its shrink."""
    figure, axes = plt.subplot_mosaic(
        [["map", "radius"], ["map", "damage"]], figsize=(10, 4.5), layout="constrained"
    )
    if background is not None:
        width, height = size_of(background)
        axes["map"].imshow(background, extent=(0, width, 0, height))

    colors = colormaps["plasma"](np.linspace(0, 0.8, len(circles)))
    for number, ((center, radius), color) in enumerate(zip(circles, colors, strict=True)):
        assert center is not None
        axes["map"].add_patch(Circle(center, radius, fill=False, color=color, linewidth=2))
        axes["map"].plot(*center, "+", color=color, label=f"stage {number}" if number else "start")
    axes["map"].set(aspect="equal", title="Safe circles", xlabel="x", ylabel="y")
    axes["map"].autoscale()
    axes["map"].legend(fontsize="small", loc="upper right")

    radii = np.repeat([radius for _, radius in circles], 2)[:-1]
    axes["radius"].plot(moments, radii)
    axes["radius"].set(ylabel="radius", ylim=(0, None))
    axes["damage"].step(moments[::2], [*damages, damages[-1]], where="post", color="crimson")
    axes["damage"].sharex(axes["radius"])
    axes["damage"].set(xlabel="seconds", ylabel="damage per second", ylim=(0, None))

    plt.close(figure)  # or a notebook would show it twice
    return figure
