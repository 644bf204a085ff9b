"""Writes the animations at the top of the README, and a still of each, into a folder."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import spritefx as fx
from island import fumes, large_island

FPS = 20
NIGHT = "#0a1028"


def player() -> Image.Image:
    marker = Image.new("RGBA", (96, 96))
    draw = ImageDraw.Draw(marker)
    draw.polygon([(90, 48), (10, 84), (30, 48), (10, 12)], "#ffd23f", "#20140a", width=7)
    return marker.reduce(4)


def match() -> fx.Frames:
    """A player runs a lap while the zone closes in. The gas fades at both ends, so it loops."""
    stages = [
        fx.Stage(wait=0.3, shrink=1.7, radius=300, center=(1330, 560)),
        fx.Stage(wait=0.5, shrink=1.5, radius=160, center=(1400, 620)),
        fx.Stage(wait=0.4, shrink=1.2, radius=50, center=(1440, 660)),
    ]
    zone = fx.Zone((1280, 560), 520, stages)
    time = np.arange(0, 6, 1 / FPS)
    turn = time / 6 * 2 * np.pi - 0.7
    camera = np.column_stack([1300 + 150 * np.cos(turn), 590 - 90 * np.sin(turn)])
    heading = np.degrees(np.arctan2(90 * np.cos(turn), -150 * np.sin(turn)))

    world = fx.Texture(large_island())
    rim = {"edge_color": "#ff9bff", "softness": 1.5}
    view = fx.Gas(
        fumes(), size=(896, 420), map=world, tile=700, drift=(45, 18), edge_width=16, **rim
    )
    minimap = fx.Gas(
        size=(192, 84), map=world, camera=(1280, 560), zoom=0.075, tint="purple", **rim
    )
    corner = np.array([692, 324])
    scene = fx.Scene(
        view.size,
        {
            "view": view,
            "player": player(),
            "border": fx.Sprite(np.ones((88, 196)), at=corner - 2, anchor=(0, 0)),
            "minimap": fx.Sprite(minimap, at=corner, anchor=(0, 0)),
            "dot": fx.Sprite(player(), scale=0.45),
        },
    )
    circles, shown = zone.at(time, next=True), np.interp(time, (0, 0.3, 5.6, 6), (0, 1, 1, 0))
    return scene.frames(
        time=time,
        view={"camera": camera, "opacity": shown, **circles},
        player={"rotation": heading},
        minimap={"opacity": 0.6 * shown, **circles},
        dot={"at": corner + 0.075 * camera, "rotation": heading},
    )


def month() -> np.ndarray:
    """Seven moons, four days apart, each of which goes through a real month."""
    minutes = 29.53 * 24 * 60 * (np.arange(84)[:, None] / 84 + np.arange(7) / 7)
    dates = np.datetime64("2030-01-06T12:00") + minutes.astype("timedelta64[m]")
    moon = fx.Moon(size=(128, 128), earthshine=0.13, glow="#ffe9b8", background=NIGHT)
    moons = np.concatenate(moon.render(**fx.moon_on(dates)).swapaxes(0, 1), axis=2)
    return np.pad(moons, ((0, 0), (8, 8), (0, 0), (0, 0)), mode="edge")


def save_for_the_web(frames: fx.Frames | np.ndarray, path: Path, quality: int) -> Path:
    """fx.save keeps every pixel, which a page has no need of."""
    first, *rest = (Image.fromarray(frame).convert("RGB") for frame in frames)
    first.save(
        path, save_all=True, append_images=rest, duration=1000 // FPS, quality=quality, kmax=1
    )
    return path


folder = Path(sys.argv[1])
for name, frames, still, quality in (("gas", match(), 62, 55), ("moon", month(), 0, 80)):
    print(fx.save(frames[still], folder / f"{name}.png"))
    print(save_for_the_web(frames, folder / f"{name}.webp", quality))
