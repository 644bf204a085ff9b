"""Gas and Moon. Ours allocates its result and works out its uniforms; the peers do neither."""

import math

import numpy as np

import spritefx as fx

from .. import reference
from ..support import PASS_THROUGH
from . import peers
from .timing import duration, picture, race, times

COLUMNS = ["Work", "spritefx", "vs moderngl", "vs PyOpenGL", "vs NumPy"]
STEPS = 47
WIDE, HD, UHD = (1280, 720), (1920, 1080), (3840, 2160)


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
    color = reference.vertex_color(settings.get("tint", (255,) * 3), settings.get("opacity", 1))
    return plain | {"color": tuple(color)} if {"tint", "opacity"} & settings.keys() else plain


def row(
    title,
    kind,
    size,
    settings,
    *,
    backgrounds=None,
    batch=1,
    everyone=False,
    new=False,
    constant_glow=False,
):
    texture = picture(*(size if kind is fx.Moon else (512, 512)))
    effect = kind(texture, size=size)
    uniforms = [peer_uniforms(effect, each) for each in settings]
    fragment = peers.source(f"{kind.__name__.lower()}.frag", uniforms[0])
    if constant_glow:
        fragment = fragment.replace("texture2D(CC_Texture0, vec2(0.5, 0.5))", "vec4(0.9)")
    premultiplied = peers.premultiply(texture)
    out = np.zeros((batch, size[1], size[0], 4), np.uint8)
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
    mine, *theirs = race(
        ours if batch == 1 else lambda _: effect.render(**stacked),
        peers.Turn(peers.context(), moderngl),
        *others,
    )
    with peers.context():
        peer.release()
    if everyone:
        opengl.release()
    return [title, duration(mine), *(times(each, mine) for each in theirs)]


def gas_peer(gas, texture, settings):
    uniforms = [peer_uniforms(gas, each) for each in settings]
    with peers.context():
        fragment = peers.source("gas.frag", uniforms[0])
        return peers.ModernGL(fragment, peers.premultiply(texture), gas.size), uniforms


def moving_map(size, zoom):
    """A gas over a large map, its settings for each step, and a peer that draws a step."""
    world, texture = picture(4096, 4096, 3, opaque=True), picture(512, 512)
    gas = fx.Gas(texture, size=size, map=world, zoom=zoom)
    cameras = 2048 + np.outer(np.arange(STEPS), (3.37, -2.11))
    settings = [
        {"camera": camera, "center": (2100, 2000), "radius": size[1] * (0.5 - i / 150) / zoom}
        for i, camera in enumerate(cameras)
    ]
    peer, uniforms = gas_peer(gas, texture, settings)
    with peers.context():
        ground = peers.Quad(world)
    extent = np.divide(size, zoom * 4096)
    parts = [(*(camera / 4096 - extent / 2), *extent) for camera in cameras]

    def draw(out, i):
        peer.draw_over_texture(out, ground, parts[i % STEPS], **uniforms[i % STEPS])

    return gas, settings, draw


def against_moderngl(title, size, ours, draw):
    out = np.zeros((size[1], size[0], 4), np.uint8)
    mine, theirs = race(ours, peers.Turn(peers.context(), lambda i: draw(out, i)))
    return [title, duration(mine), times(theirs, mine), "", ""]


def map_row(title, zoom):
    gas, settings, draw = moving_map(WIDE, zoom)
    return against_moderngl(title, WIDE, lambda i: gas.render(**settings[i % STEPS]), draw)


def scene_row(title, size):
    ground, hero = picture(size[0] // 2, size[1] // 2, opaque=True), picture(64, 64)
    scene = fx.Scene(size, {"ground": fx.Sprite(ground, scale=2), "hero": hero})
    with peers.context():
        screen = peers.ModernGL(PASS_THROUGH, hero, size)
        below, above = peers.Quad(ground), peers.Quad(peers.premultiply(hero))

    def draw(out, i):
        below.draw()
        above.draw((i % 99 / 100 - 0.5, 0, 128 / size[0], 128 / size[1]), blend=True)
        screen.framebuffer.read_into(out, components=4)

    return against_moderngl(
        title, size, lambda i: scene.render(hero={"at": (99.5 + i % 99, 300)}), draw
    )


def rows():
    gas, moon = fx.Gas, fx.Moon
    maps = [picture(*HD, seed, opaque=True) for seed in range(4)]
    yield row("Gas, 1080p", gas, HD, circles(HD), everyone=True)
    yield row("… over a new image each frame", gas, HD, circles(HD), backgrounds=maps)
    yield row("… softness 40", gas, HD, circles(HD, softness=40))
    yield row("… softness 2000", gas, HD, circles(HD, softness=2000))
    marks = {"edge_width": 16, "next_center": (900, 500), "next_radius": 200}
    yield row("… with a rim and a next circle", gas, HD, circles(HD, **marks))
    drifting = [each | {"time": i} for i, each in enumerate(circles(HD, tile=300, drift=(9, 4)))]
    yield row("… with drifting tiles", gas, HD, drifting)
    fade = [{"opacity": (i + 1) / STEPS} for i in range(STEPS)]
    yield row("… fading", gas, HD, [a | b for a, b in zip(circles(HD), fade, strict=True)])
    yield row("… a new effect's first frame", gas, HD, circles(HD), new=True)
    yield row("Gas, 4K", gas, UHD, circles(UHD), everyone=True)
    yield map_row("Gas over a moving 4096² map, 720p", 1)
    yield map_row("… at zoom 0.7", 0.7)
    yield map_row("… at zoom 2.3", 2.3)
    yield row("Moon, 1024²", moon, (1024, 1024), phases(), everyone=True)
    yield row("… as a sphere", moon, (1024, 1024), phases(sphere=True))
    yield row("… with earthshine", moon, (1024, 1024), phases(sphere=True, earthshine=0.2))
    tints = [each | {"tint": (255, 5 * i, 99)} for i, each in enumerate(phases())]
    yield row("… with a changing tint", moon, (1024, 1024), tints)
    yield row(
        "100 moons, 72², the peer's glow a constant",
        moon,
        (72, 72),
        phases(),
        batch=100,
        constant_glow=True,
    )
    for side in (256, 64, 16):
        yield row(f"One moon a call, {side}²", moon, (side, side), phases())
    yield row("A new moon's first frame, 256²", moon, (256, 256), phases(), new=True)
    yield scene_row("A still map and a moving sprite, 720p", WIDE)
