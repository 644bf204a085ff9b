"""fx.save and the widget, beside plain Pillow."""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import spritefx as fx

from .timing import duration, picture, race, times

COLUMNS = ["Work", "spritefx", "vs Pillow", "file size over Pillow's"]
PILLOW_OPTIONS = {".png": {}, ".gif": {"loop": 0}, ".webp": {"lossless": True}}


def save_row(title, frames, suffix, **options):
    def pillow(_):
        first, *rest = map(Image.fromarray, frames)
        animation = {"save_all": True, "append_images": rest, "duration": 33} if rest else {}
        first.save(theirs_path, **animation, **PILLOW_OPTIONS[suffix], **options)

    with tempfile.TemporaryDirectory() as folder:
        ours_path, theirs_path = Path(folder, f"a{suffix}"), Path(folder, f"b{suffix}")
        ours, theirs = race(lambda _: fx.save(frames, ours_path, progress=False), pillow, rounds=3)
        sizes = times(ours_path.stat().st_size, theirs_path.stat().st_size)
    return [f"{title}, {suffix}", duration(ours), times(theirs, ours), sizes]


def widget_row():
    gas = fx.Gas(picture(512, 512), size=(1280, 720), background=picture(1280, 720, opaque=True))
    tuner = gas.interact()
    slider = tuner.controls["radius"].children[0]

    def drag(i):
        tuner._pacer._free_at = 0  # time every change, where a real drag would drop some
        slider.value = 100 + i % 200

    def pillow(i):
        frame = Image.fromarray(gas.render(radius=100 + i % 200)).convert("RGB")
        frame.save(file := io.BytesIO(), "JPEG", quality=92, subsampling=0)
        sizes.append(file.tell())

    sizes = []
    ours, theirs = race(drag, pillow)
    drag(0)
    size = times(len(tuner.image.value), sizes[0])
    tuner.close()
    return ["Slider to an encoded 720p frame", duration(ours), times(theirs, ours), size]


def rows():
    gas = fx.Gas(size=(640, 360), background=picture(640, 360, opaque=True), softness=4)
    zone = gas.render(radius=np.linspace(220, 20, 30))
    moons = fx.Moon().render(phase=np.linspace(0, 100, 60))
    still = fx.Gas(size=(1920, 1080)).render(background=picture(1920, 1080, opaque=True))
    for suffix in (".png", ".webp"):
        yield save_row("One 1080p frame", [still], suffix)
    for suffix in PILLOW_OPTIONS:
        yield save_row("30 gas frames over a map, 640x360", zone, suffix)
        yield save_row(
            "60 moons, 256²", moons, suffix, **({"disposal": 2} if suffix == ".gif" else {})
        )
    yield widget_row()
