"""Writes the manual's figures into a folder."""

import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle

import spritefx as fx
from island import island

FOLDER = Path(sys.argv[1])
MAP = island().crop((150, 0, 1146, 560)).resize((640, 360))
NIGHT = "#0a1028"


def save(figure: Figure, name: str) -> None:
    figure.savefig(FOLDER / name, dpi=90, bbox_inches="tight")


def arrow(axes: Axes, start: Any, end: Any, label: str, color: str = "white") -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": color, "linewidth": 1.6})
    box = {"facecolor": "black", "alpha": 0.7, "edgecolor": "none", "pad": 2}
    axes.text(*np.mean([start, end], axis=0) + 4, label, color=color, bbox=box)


def variations(effect: fx.Effect, name: str, columns: int, *settings: dict[str, Any]) -> None:
    rows, (width, height) = len(settings) // columns, effect.size
    figure, grid = plt.subplots(
        rows,
        columns,
        figsize=(11, rows * (11 / columns * height / width + 0.35)),
        layout="constrained",
    )
    for axes, each in zip(grid.flat, settings, strict=True):
        axes.imshow(effect.render(**each))
        axes.set_title(", ".join(f"{k}={v!r}" for k, v in each.items()) or "defaults", fontsize=10)
        axes.axis("off")
    save(figure, name)


def gas_geometry() -> None:
    center, radius = np.array([410, 205]), 120
    figure, axes = plt.subplots(figsize=(8, 4.6))
    frame = fx.Gas(size=MAP.size).render(center=center, radius=radius, softness=30, background=MAP)
    axes.imshow(frame, extent=(0, 640, 0, 360))
    axes.add_patch(Circle(center, radius, fill=False, color="white", linestyle="--"))
    arrow(axes, center, center + np.array([85, 85]), "radius")
    arrow(axes, (410, 100), (410, 70), "softness", "yellow")
    for point, label in ((center, "center"), ((320, 180), "camera")):
        axes.plot(*point, "o", color="white", markeredgecolor="black")
        axes.text(point[0] - 8, point[1] - 24, label, color="white", backgroundcolor="#000a")
    axes.text(8, 338, "UV (0, 0)", color="white")
    axes.text(562, 10, "UV (1, 1)", color="white")
    axes.set(xlabel="world x", ylabel="world y")
    save(figure, "gas-geometry.png")


def moon_geometry() -> None:
    figure, (axes, curve) = plt.subplots(1, 2, figsize=(11, 4.8))
    axes.set(facecolor=NIGHT, xlim=(-230, 150), ylim=(-150, 230), xlabel="texture pixels")
    axes.imshow(fx.Moon(size=(512, 512)).render(), extent=(-128, 128, -128, 128))
    mask = 125 * np.array([-1, 1]) / np.sqrt(2)
    for center, radius, color in (
        ((0, 0), 100, "orange"),
        ((0, 0), 125, "cyan"),
        (mask, 125, "cyan"),
    ):
        axes.add_patch(Circle(center, radius, fill=False, color=color, linestyle="--"))
    arrow(axes, (0, 0), (50, -87), "r", "orange")
    arrow(axes, mask, mask + np.array([0, 125]), "R", "cyan")
    arrow(axes, (0, 0), (125, 0), "R", "cyan")
    arrow(axes, (0, 0), mask, "2R · phase / 100")
    phases = np.linspace(0, 100, 200)
    curve.plot(phases, fx.uv.moon_lit_fraction(phases, 100, 125))
    curve.set(xlabel="phase", ylabel="lit share of the disc")
    curve.grid(alpha=0.3)
    save(figure, "moon-geometry.png")


def strip(name: str, pictures: dict[str, Any]) -> None:
    figure, row = plt.subplots(1, len(pictures), figsize=(11, 2.6), layout="constrained")
    for axes, (title, picture) in zip(row, pictures.items(), strict=True):
        axes.imshow(picture)
        axes.set_title(title, fontsize=10)
        axes.axis("off")
    save(figure, name)


def textures() -> None:
    small = fx.Moon(size=(16, 16)).render(phase=40, background="#285ae6")
    thrice = """varying vec2 v_texCoord;
        void main() { gl_FragColor = texture2D(CC_Texture0, v_texCoord * 3.0 - 1.0); }"""
    settings: list[dict[str, Any]] = [
        {"wrap": "clamp"},
        {"wrap": "repeat"},
        {"wrap": "mirror"},
        {"wrap": "repeat", "filter": "nearest"},
        {"wrap": "repeat", "padding": 4},
    ]
    pictures = {
        ", ".join(f"{k}={v!r}" for k, v in each.items()): fx.Shader(
            thrice, fx.Texture(small, **each), size=(192, 192)
        ).render(background=NIGHT)
        for each in settings
    }
    strip("textures.png", pictures)


def passes() -> None:
    blur = """varying vec2 v_texCoord; uniform vec2 u_step;
        void main() {
            for (int i = -4; i <= 4; i++)
                gl_FragColor += texture2D(CC_Texture0, v_texCoord + float(i) * u_step) / 9.0;
        }"""
    across = fx.Shader(blur, MAP, u_step=(0.004, 0))
    down = fx.Shader(blur, across, u_step=(0, 0.007))
    strip("passes.png", {"the texture": MAP, "across": across.render(), "and down": down.render()})


MAP.save(FOLDER / "map.png")
textures()
passes()
variations(
    fx.Scene(
        MAP.size,
        {
            "map": MAP,
            "gas": fx.Gas(size=MAP.size),
            "moon": fx.Sprite(fx.Moon(), at=(540, 280), scale=0.5),
        },
    ),
    "scene.png",
    3,
    {},
    {"moon": {"at": (110, 250), "rotation": 90}},
    {"gas": {"radius": 70}},
)
gas_geometry()
moon_geometry()
variations(
    fx.Gas(size=MAP.size, background=MAP),
    "gas-parameters.png",
    3,
    {},
    {"center": (450, 120), "radius": 90},
    {"camera": (420, 180), "center": (320, 180)},
    {"zoom": 1.6},
    {"softness": 80},
    {"tint": "crimson", "opacity": 0.7},
)
variations(
    fx.Moon(background=NIGHT),
    "moon-parameters.png",
    6,
    {},
    {"phase": 25},
    {"angle": 0},
    {"moon_radius": 70},
    {"mask_radius": 100},
    {"tint": "salmon"},
)
stages = [fx.Stage(30, 20, 170, 1), fx.Stage(20, 15, 80, 2), fx.Stage(10, 10, 0, 5)]
save(fx.Zone((320, 180), 300, stages, seed=7).plot(MAP), "zone.png")
