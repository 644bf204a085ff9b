"""Whole jobs that end in a file, each against the quickest other way that we know."""

import sys
import tempfile
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter
from PIL import Image

import spritefx as fx

from ..support import ROOT
from . import peers
from .rendering import STEPS, WIDE, circles, gas_peer, moving_map
from .timing import duration, picture, race, times

sys.path.append(str(ROOT / "docs/scripts"))
from island import large_island

COLUMNS = ["Job", "spritefx", "Peer", "vs peer", "size over the peer's"]
PILLOW_OPTIONS = {".gif": {"loop": 0, "disposal": 2}, ".webp": {"lossless": True}}
FRAMES = 120


def row(title, peer, suffix, ours, theirs, *, rounds=7, in_context=False):
    """Each rival is given a path in a folder of its own."""
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:

        def rival(_):
            theirs(Path(other, f"a{suffix}"))

        turn = peers.Turn(peers.context(), rival) if in_context else rival
        mine, seconds = race(lambda _: ours(Path(one, f"a{suffix}")), turn, rounds=rounds)
        sizes = [
            sum(each.stat().st_size for each in Path(folder).glob("*.*")) for folder in (one, other)
        ]
    return [title, duration(mine), peer, times(seconds, mine), times(*sizes)]


def still_row(title, frame):
    bgra = np.ascontiguousarray(frame[..., [2, 1, 0, 3]])
    return row(title, "OpenCV", ".png", lambda p: fx.save(frame, p), lambda p: cv2.imwrite(p, bgra))


def animation_rows(title, gas, settings, draw):
    stacked = {
        name: np.array([settings[i % STEPS][name] for i in range(FRAMES)]) for name in settings[0]
    }
    out = np.zeros((*gas.size[::-1], 4), np.uint8)

    def ours(path):
        fx.save(gas.frames(**stacked), path, progress=False)

    def numbered(path):
        for i in range(FRAMES):
            draw(out, i)
            cv2.imwrite(path.with_stem(str(i)), out)

    def encoded(path):
        with av.open(path, "w") as container:
            stream = container.add_stream("libx264", 30, {"crf": "18", "preset": "veryfast"})
            stream.width, stream.height, stream.thread_type = *gas.size, "AUTO"
            converter = VideoReformatter()
            for i in range(FRAMES):
                draw(out, i)
                frame = av.VideoFrame.from_numpy_buffer(out, format="rgba")
                container.mux(stream.encode(converter.reformat(frame, format="yuv420p")))
            container.mux(stream.encode())

    options = {"rounds": 1, "in_context": True}
    yield row(f"{title}, animated PNG", "moderngl, OpenCV", ".png", ours, numbered, **options)
    yield row("… MP4", "moderngl, x264", ".mp4", ours, encoded, **options)


def pillow_row(title, frames, suffix):
    def pillow(path):
        first, *rest = map(Image.fromarray, frames)
        first.save(path, save_all=True, append_images=rest, duration=33, **PILLOW_OPTIONS[suffix])

    return row(
        title, "Pillow", suffix, lambda p: fx.save(frames, p, progress=False), pillow, rounds=3
    )


def sheet_row(title, frames):
    def pillow(path):
        grid = frames.reshape(6, -1, *frames.shape[1:])
        Image.fromarray(np.vstack([np.hstack(each) for each in grid])).save(
            path.with_suffix(".png")
        )

    return row(title, "Pillow, atlas alone", ".plist", lambda p: fx.save(frames, p), pillow)


def export_row(title, texture):
    gas, image = fx.Gas(texture), Image.fromarray(texture)

    def ours(path):
        for old in path.parent.iterdir():
            old.unlink()
        gas.export(path.parent)

    return row(title, "Pillow, texture alone", ".png", ours, image.save, rounds=3)


def rows():
    island = np.array(large_island().convert("RGBA"))
    for name, size in (("256²", (256, 256)), ("1080p", (1920, 1080)), ("4K", (3840, 2160))):
        view = {"camera": (1280, 560), "zoom": max(1, size[1] / 1100), "radius": size[1] / 3}
        yield still_row(
            f"A PNG of gas over a map, {name}", fx.Gas(size=size, map=island).render(**view)
        )
    yield still_row(
        "… over a grainy one, 1080p",
        fx.Gas(size=(1920, 1080)).render(background=picture(1920, 1080, opaque=True)),
    )
    yield still_row("… of a moon, 1024²", fx.Moon(size=(1024, 1024)).render())

    ground, texture, settings = island[200:920, 600:1880].copy(), picture(512, 512), circles(WIDE)
    gas = fx.Gas(texture, size=WIDE, background=ground)
    peer, uniforms = gas_peer(gas, texture, settings)
    yield from animation_rows(
        f"{FRAMES} frames of gas, 720p",
        gas,
        settings,
        lambda out, i: peer.draw(out, ground, **uniforms[i % STEPS]),
    )
    yield from animation_rows("The same with a moving camera", *moving_map(WIDE, 1))

    moons = fx.Moon().render(phase=np.linspace(0, 100, 60))
    yield pillow_row("60 moons, 256², GIF", moons, ".gif")
    yield pillow_row("… WebP", moons, ".webp")
    yield sheet_row("… a sprite sheet", moons)
    yield export_row("An export with a 1024² texture", island[:1024, 700:1724].copy())
