"""The best plain programs that we could write for the same shaders on the same Mesa.

Each builds its objects once, draws one full-frame triangle with blending off unless there is a
background, and reads into a ready array. They are spared straightening the alpha.
"""

import ctypes
import os
import re
from functools import cache

import moderngl
import numpy as np

from .. import reference
from ..support import ROOT

os.environ["PYOPENGL_PLATFORM"] = "osmesa"
import OpenGL

OpenGL.ERROR_CHECKING = False
from OpenGL import GL, osmesa  # noqa: E402
from OpenGL.GL import shaders  # noqa: E402

HEADER = "#version 120\nuniform sampler2D CC_Texture0;\n"
TRIANGLE = np.array([-1, -1, 3, -1, -1, 3], np.float32)
VERTEX = """#version 120
attribute vec2 corner;
uniform vec4 color;
varying vec2 v_texCoord;
varying vec4 v_fragmentColor;
void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    v_texCoord = corner * 0.5 + 0.5;
    v_fragmentColor = color;
}
"""


def source(name, uniforms):
    """As if it had been written for those uniforms alone."""

    def declare(found):
        kind, uniform = found.groups()
        return found[0] if uniform in uniforms else f"const {kind} {uniform} = {kind}(0.0);"

    return re.sub(r"uniform (\w+) (\w+);", declare, (ROOT / "shaders" / name).read_text())


def premultiply(texture):
    return np.rint(reference.premultiplied(texture) * 255).astype(np.uint8)


@cache
def context():
    made = moderngl.create_context(standalone=True, backend="egl")
    made.__exit__(None, None, None)
    return made


@cache
def program(fragment):
    return context().program(vertex_shader=VERTEX, fragment_shader=HEADER + fragment)


class ModernGL:
    def __init__(self, fragment, premultiplied, size):
        self.context = context()
        self.program = program(fragment)
        self.names = set(self.program)
        self.program["color"] = (1, 1, 1, 1)
        self.texture = self.context.texture(premultiplied.shape[1::-1], 4, premultiplied)
        self.texture.repeat_x = self.texture.repeat_y = False
        self.target = self.context.texture(size, 4)
        self.framebuffer = self.context.framebuffer(self.target)
        self.buffer = self.context.buffer(TRIANGLE)
        self.vertices = self.context.vertex_array(self.program, self.buffer, "corner")
        self.texture.use(0)
        self.framebuffer.use()
        self.context.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self.context.disable(moderngl.BLEND)

    def draw(self, out, background=None, **uniforms):
        for name, value in uniforms.items():
            if name in self.names:
                self.program[name].value = value
        if background is not None:  # copying it in is far quicker than drawing it as a texture
            self.target.write(background)
            self.context.enable(moderngl.BLEND)
        self.vertices.render()
        self.framebuffer.read_into(out, components=4)

    def draw_over_texture(self, out, backdrop, part=(0, 0, 1, 1), **uniforms):
        """The usual way to have a background: `backdrop` is a Quad, and `part` what it shows."""
        backdrop.draw(part=part)
        self.texture.use(0)
        self.context.enable(moderngl.BLEND)
        self.draw(out, **uniforms)

    def release(self):
        for each in (self.vertices, self.buffer, self.framebuffer, self.target, self.texture):
            each.release()


PLACED = """#version 120
attribute vec2 corner;
uniform vec4 place, part;
varying vec2 uv;
void main() {
    gl_Position = vec4(place.xy + corner * place.zw, 0.0, 1.0);
    uv = part.xy + corner * part.zw;
}
"""
PLAIN = """#version 120
uniform sampler2D picture;
varying vec2 uv;
void main() { gl_FragColor = texture2D(picture, uv); }
"""


class Quad:
    """Draws part of a picture in part of the target. Each is a corner and an extent."""

    def __init__(self, premultiplied):
        self.program = context().program(vertex_shader=PLACED, fragment_shader=PLAIN)
        self.texture = context().texture(premultiplied.shape[1::-1], 4, premultiplied)
        self.texture.repeat_x = self.texture.repeat_y = False
        corners = context().buffer(np.float32([0, 0, 1, 0, 0, 1, 1, 1]))
        self.vertices = context().vertex_array(self.program, corners, "corner")

    def draw(self, place=(-1, -1, 2, 2), part=(0, 0, 1, 1), *, blend=False):
        (context().enable if blend else context().disable)(moderngl.BLEND)
        self.program["place"], self.program["part"] = place, part
        self.texture.use(0)
        self.vertices.render(moderngl.TRIANGLE_STRIP)


class Turn:
    """A function to race, with the context that must be current for it."""

    def __init__(self, current, function):
        self.current, self.function = current, function

    def __enter__(self):
        self.current.__enter__()

    def __exit__(self, *error):
        self.current.__exit__(*error)

    def __call__(self, number):
        self.function(number)


class PyOpenGL:
    """The usual recipe: OSMesa draws into the user's array."""

    def __init__(self, fragment, premultiplied, size):
        self.size = size
        self.out = np.empty((size[1], size[0], 4), np.uint8)
        self.context = osmesa.OSMesaCreateContextExt(osmesa.OSMESA_RGBA, 0, 0, 0, None)
        with self:
            self.program = shaders.compileProgram(
                shaders.compileShader(VERTEX, GL.GL_VERTEX_SHADER),
                shaders.compileShader(HEADER + fragment, GL.GL_FRAGMENT_SHADER),
            )
            GL.glUseProgram(self.program)
            self.location = cache(lambda name: GL.glGetUniformLocation(self.program, name))
            GL.glUniform4f(self.location("color"), 1, 1, 1, 1)
            GL.glBindTexture(GL.GL_TEXTURE_2D, GL.glGenTextures(1))
            GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR)
            for wrap in (GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T):
                GL.glTexParameteri(GL.GL_TEXTURE_2D, wrap, GL.GL_CLAMP_TO_EDGE)
            height, width, _ = premultiplied.shape
            layout = (GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, premultiplied)
            GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA8, width, height, 0, *layout)
            GL.glBindBuffer(GL.GL_ARRAY_BUFFER, GL.glGenBuffers(1))
            GL.glBufferData(GL.GL_ARRAY_BUFFER, TRIANGLE, GL.GL_STATIC_DRAW)
            GL.glVertexAttribPointer(0, 2, GL.GL_FLOAT, False, 0, ctypes.c_void_p(0))
            GL.glEnableVertexAttribArray(0)

    def __enter__(self):
        osmesa.OSMesaMakeCurrent(self.context, self.out, GL.GL_UNSIGNED_BYTE, *self.size)

    def __exit__(self, *error):
        osmesa.OSMesaMakeCurrent(None, None, GL.GL_UNSIGNED_BYTE, 0, 0)

    def draw(self, **uniforms):
        for name, value in uniforms.items():
            numbers = value if isinstance(value, tuple) else (value,)
            getattr(GL, f"glUniform{len(numbers)}f")(self.location(name), *numbers)
        GL.glDrawArrays(GL.GL_TRIANGLES, 0, 3)
        GL.glFinish()

    def release(self):
        osmesa.OSMesaDestroyContext(self.context)


class NumPy:
    """The same formulas in float32, with all that no parameter changes worked out beforehand."""

    def __init__(self, premultiplied, size):
        u, v = reference.pixel_uvs(size)
        self.u, self.v = u[:1].astype(np.float32), v[:, :1].astype(np.float32)
        self.texels = np.rint(reference.sample(premultiplied, u, v)).astype(np.uint8)
        self.from_moon = np.hypot(self.u - 0.5, self.v - 0.5)

    def gas(self, **uniforms):
        x, y = uniforms["centerTexCoord"]
        squared = ((self.u - x) * uniforms["rate"]) ** 2 + (self.v - y) ** 2
        return self.texels.view(np.uint32)[..., 0] * (squared >= uniforms["range"] ** 2)

    def moon(self, **uniforms):
        r, mask, (x, y) = (uniforms[f"u_{n}"] for n in ("moonRadius", "maskRadius", "maskCenter"))
        d, m = self.from_moon, np.sqrt((self.u - x) ** 2 + (self.v - y) ** 2)
        light = np.clip((mask - d) / (mask - r), 0, 1) * np.clip((m - r) / (mask - r), 0, 1)
        glow = ((light * light * light)[..., None] * np.float32([250, 240, 210, 255])).astype(
            np.uint8
        )
        return np.where(((d < r) & (m >= mask))[..., None], self.texels, glow)
