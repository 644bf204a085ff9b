"""Gas and Moon. Ours allocates its result and works out its uniforms; the peers do neither."""

import math

import numpy as np

import spritefx as fx

from . import peers
from .timing import duration, picture, race, times

COLUMNS = ["Work", "spritefx", "vs moderngl", "vs PyOpenGL", "vs NumPy", "cost in copies"]
STEPS = 47
HD, UHD = (1920, 1080), (3840, 2160)


def circles(size, largest=0.55, **more):
    width, height = size
    return [
        {
            "center": (width * (0.5 + 0.1 * math.cos(i)), height * (0.5 + 0.1 * math.sin(i))),
            "radius": height * largest * (1 - 0.8 * i / STEPS),
            **more,
        }
        for i in range(STEPS)
    ]


def phases(**more):
    return [{"phase": 100 * (i * 19 % STEPS) / (STEPS - 1), **more} for i in range(STEPS)]


def peer_uniforms(effect, settings):
    uniforms = effect.uniforms(**settings)
    plain = {name: tuple(v.tolist()) if np.ndim(v) else v for name, v in uniforms.items()}
    return plain | ({"color": (settings["opacity"],) * 4} if "opacity" in settings else {})


def row(title, kind, size, settings, *, backgrounds=None, batch=1, everyone=False, new=False):
    texture = picture(*(size if kind is fx.Moon else (512, 512)))
    effect = kind(texture, size=size)
    fragment, premultiplied = (
        peers.source(f"{kind.__name__.lower()}.frag"),
        peers.premultiply(texture),
    )
    uniforms = [peer_uniforms(effect, each) for each in settings]
    out = np.zeros((batch, size[1], size[0], 4), np.uint8)
    spare = out + 1
    with peers.context():
        peer = peers.ModernGL(fragment, premultiplied, size)
    peer_backgrounds = [np.dstack([b[..., :3], out[0, ..., 0] + 255]) for b in backgrounds or ()]

    def ours(i):
        if new:
            kind(texture, size=size).render(**settings[i % STEPS])
        elif backgrounds:
            effect.render(**settings[i % STEPS], background=backgrounds[i % len(backgrounds)])
        else:
            effect.render(**settings[i % STEPS])

    stacked = {
        name: np.array([settings[i % STEPS][name] for i in range(batch)]) for name in settings[0]
    }

    def moderngl(i):
        if new:
            fresh = peers.ModernGL(fragment, premultiplied, size)
            fresh.draw(out[0], **uniforms[i % STEPS])
            return fresh.release()
        background = peer_backgrounds[i % len(backgrounds)] if backgrounds else None
        for frame in range(batch):
            peer.draw(out[frame], background, **uniforms[(i + frame) % STEPS])
        return None

    others = [None, None]
    if everyone:
        opengl = peers.PyOpenGL(fragment, premultiplied, size)
        numpy = getattr(peers.NumPy(premultiplied, size), kind.__name__.lower())
        others = [
            peers.Turn(opengl, lambda i: opengl.draw(**uniforms[i % STEPS])),
            lambda i: numpy(**uniforms[i % STEPS]),
        ]
    mine, *theirs, copy = race(
        ours if batch == 1 else lambda _: effect.render(**stacked),
        peers.Turn(peers.context(), moderngl),
        *others,
        lambda _: np.copyto(out, spare),
    )
    with peers.context():
        peer.release()
    if everyone:
        opengl.release()
    return [title, duration(mine), *(times(each, mine) for each in theirs), times(mine, copy)]


def rows():
    gas, moon = fx.Gas, fx.Moon
    for name, size in (("1080p", HD), ("4K", UHD)):
        maps = [picture(*size, seed, opaque=True) for seed in range(4)]
        yield row(f"Gas, {name}", gas, size, circles(size), everyone=True)
        yield row("… over an image", gas, size, circles(size), backgrounds=maps[:1])
        yield row("… over a new image each frame", gas, size, circles(size), backgrounds=maps)
        rgb = [each[..., :3].copy() for each in maps]
        yield row("… over a new RGB image each frame", gas, size, circles(size), backgrounds=rgb)
    yield row("Gas, 1080p, softness 1", gas, HD, circles(HD, softness=1))
    yield row("Gas, 1080p, softness 40", gas, HD, circles(HD, softness=40))
    yield row("Gas, 1080p, softness 2000", gas, HD, circles(HD, softness=2000))
    yield row("Gas, 750x1334, circle partly off screen", gas, (750, 1334), circles((750, 1334), 1))
    yield row("Moon, 1024²", moon, (1024, 1024), phases(), everyone=True)
    yield row("Moon, 2048²", moon, (2048, 2048), phases())
    yield row("Moon, 700², wide glow", moon, (700, 700), phases(moon_radius=180))
    yield row("100 moons, 256²", moon, (256, 256), phases(), batch=100)
    yield row("100 moons, 64²", moon, (64, 64), phases(), batch=100)
    for side in (256, 64, 16):
        yield row(f"One moon a call, {side}²", moon, (side, side), phases())
    for side in (64, 16):
        yield row(f"One gas a call, {side}²", gas, (side, side), circles((side, side)))
    yield row("First frame of a new Gas, 1080p", gas, HD, circles(HD), new=True)
    yield row("First frame of a new Moon, 1024²", moon, (1024, 1024), phases(), new=True)
    yield row("First frame of a new Moon, 256²", moon, (256, 256), phases(), new=True)
    fade = [{"opacity": (i + 1) / STEPS} for i in range(STEPS)]
    yield row("Fading gas, 1080p", gas, HD, fade)
    yield row("Fading gas, 1080p, no hole", gas, HD, [each | {"radius": 0} for each in fade])
    yield row("Fading moon, 1024²", moon, (1024, 1024), fade)
