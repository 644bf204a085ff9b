"""Users' own shaders, which get none of the ring's savings."""

import numpy as np

import spritefx as fx

from ..support import PASS_THROUGH, SAMPLES
from . import peers
from .timing import duration, picture, race, times

COLUMNS = ["Work", "spritefx", "vs moderngl"]


def row(title, name, size, *, background=None, batch=1, drawn=False):
    texture, fragment = picture(*size), (SAMPLES / f"{name}.fsh").read_text()
    shader = fx.Shader(fragment, texture)
    out = np.zeros((batch, size[1], size[0], 4), np.uint8)
    with peers.context():
        backdrop = drawn and peers.ModernGL(PASS_THROUGH, background, size)
        peer = peers.ModernGL(fragment, peers.premultiply(texture), size)
    draw = peer.draw_over_texture if drawn else peer.draw
    radii = np.linspace(0.002, 0.01, batch) if batch > 1 else 0.002

    def moderngl(i):
        for frame in range(batch):
            draw(out[frame], backdrop or background, u_radius=0.002 + (i + frame) % 9 * 1e-3)

    ours, theirs = race(
        lambda i: shader.render(u_radius=radii + i % 9 * 1e-3, background=background),
        peers.Turn(peers.context(), moderngl),
    )
    with peers.context():
        peer.release()
    return [title, duration(ours), times(theirs, ours)]


def rows():
    size = (1920, 1080)
    image = picture(*size, 1, opaque=True)
    for name in ("blur", "outline"):
        yield row(f"{name.title()}, 1080p", name, size)
        yield row("… over an image, which the peer copies in", name, size, background=image)
        yield row("… which the peer draws as a texture", name, size, background=image, drawn=True)
        yield row("… 100 frames of 64²", name, (64, 64), batch=100)
        yield row("… one frame of 64² a call", name, (64, 64))
