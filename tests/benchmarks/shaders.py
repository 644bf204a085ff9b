"""Users' own shaders, which get none of the ring's savings."""

from itertools import count

import moderngl
import numpy as np

import spritefx as fx

from ..support import SAMPLES, creator_effect, glsl
from . import peers
from .timing import duration, picture, race, times

COLUMNS = ["Work", "spritefx", "vs moderngl"]
HD = (1920, 1080)
FRESH = count(np.random.default_rng().integers(10**6))  # so that no shader cache has them

BODIES = {
    "grey": "vec4 c = texture2D(CC_Texture0, v_texCoord);"
    "c.rgb = mix(c.rgb, vec3(dot(c.rgb, vec3(0.3, 0.59, 0.11))), u_radius);",
    "ripple": "vec4 c = texture2D(CC_Texture0, v_texCoord + u_radius * sin(30.0 * v_texCoord.yx));",
    "gradient": "vec4 c = vec4(v_texCoord, u_radius, 1.0);",
}
SOURCES = {name: (SAMPLES / f"{name}.fsh").read_text() for name in ("blur", "outline")} | {
    name: glsl(f"{body} gl_FragColor = c * v_fragmentColor;", "uniform float u_radius;")
    for name, body in BODIES.items()
}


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
    texture, fragment = picture(*size), SOURCES[name]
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
    texture, fragment = picture(*size), SOURCES["blur"]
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


def first_frame_row(title, name, *, creator=False):
    size = (256, 256)
    texture, fragment = picture(*size), SOURCES[name]
    out, premultiplied = np.zeros((size[1], size[0], 4), np.uint8), peers.premultiply(texture)

    def new_source():
        return fragment.replace("gl_FragColor =", f"gl_FragColor = 0.{next(FRESH)} *")

    def theirs(_):
        peer = peers.ModernGL(new_source(), premultiplied, size)
        peer.draw(out, u_radius=0.01)
        peer.release()

    def ours(_):
        source = as_creator_effect(new_source()) if creator else new_source()
        fx.Shader(source, texture).render(u_radius=0.01)

    return raced(title, ours, theirs)


def rows():
    image = picture(*HD, 1, opaque=True)
    for name, reads in (("grey", "1 read"), ("outline", "5 reads"), ("blur", "9 reads")):
        yield row(f"{name.title()}, of {reads}, 1080p", name, HD)
        yield row("… over an image", name, HD, background=image)
        yield row("… as a Creator effect", name, HD, creator=True)
        yield row("… 256²", name, (256, 256))
        yield row("… 100 frames of 64²", name, (64, 64), batch=100)
        yield row("… the same as a Creator effect", name, (64, 64), batch=100, creator=True)
        yield first_frame_row("… a new one's first frame, 256²", name)
        yield first_frame_row("… the same as a Creator effect", name, creator=True)
    yield row("Ripple, of 1 read between texels, 1080p", "ripple", HD)
    yield row("Gradient, of no read, 1080p", "gradient", HD)
    yield first_frame_row("… a new one's first frame, 256²", "gradient")
    yield chain_row("Two blurs in a chain, 1080p", HD)
    yield chain_row("… 128²", (128, 128))
