"""A textured sprite with a shader: the subject behind the gas, the moon and users' shaders."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .._base.limits import MAX_SIDE
from .._cocos.blend import Blend
from .._cocos.passes import Loaded, Macros, ShaderPass
from .._image.pixels import ImageLike, Size, size_of
from .._image.sheet_frame import SheetFrame
from .._image.stack import Stack
from .._params.batch import Part
from .._params.names import part_key
from .._params.parameter import Parameter, as_single
from .._params.signature import Signature, as_part
from .._params.subject import Node, Subject, Values
from .._params.texture import HasSignature, Texture
from .._render.canvas import Canvas
from .._render.meshes import Meshes, whole_meshes, with_flips
from .._render.painter import Painter, painter_for
from .._render.textures import uploaded
from .framing import TIME, add_texture, texture_size

TextureLike = ImageLike | SheetFrame | Texture | HasSignature[Signature]

TEXTURE_KEY = part_key("texture")

_SIZE = Parameter("size", "", kind="integer", shape=(2,), range=(1, MAX_SIDE))


def as_size(size: object, default: Size | None = None) -> Size:
    if size is None and default:
        return default
    width, height = as_single(_SIZE, size)
    return int(width), int(height)


class Art(NamedTuple):
    """A sprite's own texture."""

    source: Stack | Part[Signature]
    size: Size
    """Of the picture that the sprite shows."""
    frame: SheetFrame | None = None

    @classmethod
    def of(cls, texture: object, *, in_atlas: bool) -> "Art":
        """Unless it is to stay `in_atlas`, a sheet's frame is cut out."""
        if part := as_part(texture):
            return cls(part, texture_size(part))
        settings = texture if isinstance(texture, Texture) else Texture(texture)
        if not in_atlas:
            settings = settings.cut_out()
        stack, frame = settings.source, settings.frame
        assert isinstance(stack, Stack)
        if np.ndim(stack.index):
            shape = np.shape(stack.index) + stack.images.shape[1:]
            raise ValueError(f"texture must be one image, not a stack of shape {shape}")
        return cls(stack, frame.size if frame else size_of(stack.images), frame)


class Shaded(Subject):
    """Starts OpenGL at its first draw."""

    def __init__(
        self, name: str, loaded: Loaded, art: Art, size: Size, blend: Blend | None = None
    ) -> None:
        self.name = name
        """What exported files are called."""
        self.loaded = loaded
        self.art = art
        self.size = size
        self.chosen_blend = blend
        self._keys: dict[str, str] = {}
        """From each uniform's GLSL name to its parameter's."""
        self.painters = self.make_painters(loaded.passes)
        self._premultiplies = loaded.engine.premultiplies

    def make_painters(self, passes: Iterable[ShaderPass]) -> list[Painter]:
        engine, art, blend = self.loaded.engine, self.art, self.chosen_blend
        is_opaque = isinstance(art.source, Stack) and art.source.images.shape[-1] == 3
        opaque_blend = engine.opaque_blend if is_opaque else None
        premultiplies_color = engine.premultiplies and not opaque_blend
        if blend and engine.tint_follows_blend:
            premultiplies_color = blend.source == "ONE"
        is_quad = not art.frame or art.frame.triangles is None
        return [
            painter_for(
                each,
                blend or each.blend or opaque_blend or engine.blend,
                premultiplies_color,
                is_quad,
            )
            for each in passes
        ]

    def painters_for(self, values: Values) -> list[Painter]:
        return self.painters

    def macros_for(self, values: Values) -> Macros:
        """Those that were set from outside."""
        return self.loaded.defines

    def inputs_for(self, painter: Painter, uniforms: Values) -> Values:
        """A new dict of what one pass gets."""
        return uniforms.copy()

    @abstractmethod
    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        """The uniforms that follow from checked values, which may have a leading axis."""

    def texture_for(self, values: Values) -> Stack | Part[Signature]:
        """What the sprite's own sampler reads."""
        return values.get(TEXTURE_KEY) or self.art.source

    def standby_uniforms(self, values: Values) -> Values:
        """Those that have no effect now, but would once a game has changed others."""
        return {}

    def game_settings(self, values: Values) -> Values | None:
        """For an effect that comes with a script for the game: what that starts from."""
        return None

    def signature(
        self,
        owner: str,
        parameters: list[Parameter],
        uniforms: Iterable[Parameter] = (),
        unlisted_uniforms: Iterable[Parameter] = (),
    ) -> Signature:
        """Call it once, to finish making the sprite."""
        parts = {}
        if isinstance(self.art.source, Part):
            parts["texture"] = self.art.source
            others = [each for each in parameters if each.name != "time"]
            parameters = [replace(TIME, default=None), *others]  # unless given, each has its own
        made = Signature(
            owner,
            self,
            parameters,
            uniforms=uniforms,
            unlisted_uniforms=unlisted_uniforms,
            parts=parts,
        )
        self._keys = {name: parameter.name for name, parameter in made.names.uniforms.items()}
        return made

    @property
    def files(self) -> Iterable[Path]:
        return self.loaded.files

    def uniforms(self, values: Values, screen: Size, node: Node) -> Values:
        uniforms = self.derive(values, screen, node)
        for name, key in self._keys.items():
            if (value := values[key]) is not None:
                uniforms[name] = value
        return uniforms

    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        uniforms = self.uniforms(values, canvas.size, node)
        self.add_draws(self.painters_for(values), uniforms, values, canvas, node)

    def add_draws(
        self, painters: list[Painter], uniforms: Values, values: Values, canvas: Canvas, node: Node
    ) -> None:
        own = self.texture_for(values)
        mesh = self._meshes[node.flips]
        tint, opacity = values["tint"], values["opacity"]
        bound: dict[int, Any] = {}  # several samplers may read one render texture
        for painter in painters:
            inputs = self.inputs_for(painter, uniforms)
            for name, get in painter.built_ins.items():
                if name not in inputs:
                    inputs[name] = get(canvas.size, 0.0, node.transform)
            for name in painter.samplers:
                source: Any = inputs.get(name, own)
                if type(source) is Stack:
                    inputs[name] = uploaded(source, premultiply=self._premultiplies)
                else:
                    if id(source) not in bound:
                        bound[id(source)] = add_texture(source, canvas.passes)
                    inputs[name] = bound[id(source)]
            for each in painter.renamed:
                inputs[each.gl_name] = inputs[each.name]
            material = painter.material(canvas.use)
            canvas.draws.append((material, inputs, mesh, node.transform, tint, opacity, painter))

    @cached_property
    def _meshes(self) -> Meshes:
        frame, order = self.art.frame, self.loaded.engine.quad_order
        if frame is None:
            return whole_meshes(
                self.size, order, bottom_row_first=isinstance(self.art.source, Part)
            )
        return with_flips(
            frame.mesh() * (*np.divide(self.size, frame.size), 1, 1), self.size, order
        )
