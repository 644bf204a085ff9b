"""Users' own shaders, which get none of the ring's savings."""

from itertools import count

import moderngl
import numpy as np

import spritefx as fx

from ..support import SAMPLES, creator_effect
from . import peers
from .timing import duration, picture, race, times

COLUMNS = ["Work", "spritefx", "vs moderngl"]
HD = (1920, 1080)
FRESH = count(np.random.default_rng().integers(10**6))  # so that no shader cache has them


def radius(i):
    return 0.002 + i % 9 * 1e-3


def raced(title, ours, theirs, **options):
    mine, peer = race(ours, peers.Turn(peers.context(), theirs), **options)
    return [title, duration(mine), times(peer, mine)]


def as_creator_effect(fragment):
    body = fragment.partition("uniform float u_radius;")[2].replace("v_texCoord", "uv")
    body = body.replace("void main()", "vec4 color()").replace("gl_FragColor =", "return")
    body = body.replace("v_fragmentColor", "vec4(1.0)").replace(
        "texture2D(CC_Texture0", "texture(cc_spriteTexture"
    )
    head = "uniform sampler2D cc_spriteTexture; uniform Own { float u_radius; };"
    blend = (
        "blendState: { targets: [{ blend: true, blendSrc: one, blendDst: one_minus_src_alpha }] }"
    )
    return creator_effect("color()", f"{head}\n{body}", settings=blend)


def row(title, name, size, *, background=None, batch=1, creator=False):
    texture, fragment = picture(*size), (SAMPLES / f"{name}.fsh").read_text()
    shader = fx.Shader(as_creator_effect(fragment) if creator else fragment, texture)
    out = np.zeros((batch, size[1], size[0], 4), np.uint8)
    with peers.context():
        peer = peers.ModernGL(fragment, peers.premultiply(texture), size)

    def ours(i):
        radii = radius(np.arange(batch) + i) if batch > 1 else radius(i)
        shader.render(u_radius=radii, background=background)

    def theirs(i):
        for frame in range(batch):
            peer.draw(out[frame], background, u_radius=radius(i + frame))

    return raced(title, ours, theirs)


def chain_row(title, size):
    texture, fragment = picture(*size), (SAMPLES / "blur.fsh").read_text()
    chain = fx.Shader(fragment, fx.Texture(fx.Shader(fragment, texture)))
    out = np.zeros((size[1], size[0], 4), np.uint8)
    with peers.context():
        first, second = (peers.ModernGL(fragment, peers.premultiply(texture), size) for _ in "ab")
        first.target.repeat_x = first.target.repeat_y = False

    def theirs(i):
        first.context.disable(moderngl.BLEND)
        first.framebuffer.use()
        first.texture.use(0)
        first.program["u_radius"] = radius(i)
        first.vertices.render()
        second.framebuffer.use()
        first.target.use(0)
        second.draw(out, u_radius=radius(i))

    return raced(
        title, lambda i: chain.render(u_radius=radius(i), texture={"u_radius": radius(i)}), theirs
    )


def first_frame_row(title, size):
    texture, fragment = picture(*size), (SAMPLES / "blur.fsh").read_text()
    out, premultiplied = np.zeros((size[1], size[0], 4), np.uint8), peers.premultiply(texture)

    def new_source():
        return fragment.replace("gl_FragColor =", f"gl_FragColor = 0.{next(FRESH)} *")

    def theirs(_):
        peer = peers.ModernGL(new_source(), premultiplied, size)
        peer.draw(out, u_radius=0.01)
        peer.release()

    return raced(title, lambda _: fx.Shader(new_source(), texture).render(u_radius=0.01), theirs)


def rows():
    image = picture(*HD, 1, opaque=True)
    for name in ("blur", "outline"):
        yield row(f"{name.title()}, 1080p", name, HD)
        yield row("… over an image", name, HD, background=image)
        yield row("… as a Creator effect", name, HD, creator=True)
        yield row("… 256²", name, (256, 256))
        yield row("… 64²", name, (64, 64))
        yield row("… 100 frames of 64²", name, (64, 64), batch=100)
        yield row("… the same as a Creator effect", name, (64, 64), batch=100, creator=True)
    yield chain_row("Two blurs in a chain, 1080p", HD)
    yield chain_row("… 128²", (128, 128))
    yield first_frame_row("A new shader's first frame, 256²", (256, 256))
