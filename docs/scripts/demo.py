"""Writes gas.png and moon.png, the pictures at the top of the README, into a folder."""

import sys
from pathlib import Path

import numpy as np

import spritefx as fx
from island import SIZE, cloud, island

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)

gas = fx.Gas(cloud(), size=SIZE)
print(
    fx.save(
        gas.render(center=(690, 285), radius=235, softness=5, background=island()),
        folder / "gas.png",
    )
)

phases = fx.uv.moon_phase_for([0.04, 0.15, 0.3, 0.48, 0.66, 0.84], 100, 125)
moons = fx.Moon(size=(184, 184)).render(phase=[*phases, 100], background="#0a1028")
strip = np.pad(np.hstack(moons)[:, 4:-4], ((10, 10), (0, 0), (0, 0)), mode="edge")
print(fx.save(strip, folder / "moon.png"))
