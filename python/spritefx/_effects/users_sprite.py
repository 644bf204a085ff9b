"""The subject behind `Shader`: its parameters, and its passes for each choice of macros."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .._cocos.blend import Blend
from .._cocos.load import Request
from .._cocos.passes import Loaded, Macros, ShaderPass
from .._image.pixels import Size, size_of
from .._image.stack import Stack
from .._params.names import DEFINE
from .._params.parameter import Parameter
from .._params.signature import Signature
from .._params.subject import Node, Values, changes_with_time
from .._params.texture import Texture
from .._render.canvas import Canvas
from .._render.painter import Painter
from .._render.probes import require_half_floats
from .framing import FILLING, TIME, common_parameters
from .properties import fill_in, macro_text, property_parameters, switch_parameter
from .shaded import Art, Shaded
from .shader_uniforms import describe_uniforms, fitted, fixed_size_for, is_screen_size, is_time
from .uniform_hints import Hinter

_MOST_VARIANTS = 32


class UsersSprite(Shaded):
    def __init__(
        self, request: Request, loaded: Loaded, art: Art, size: Size, blend: Blend | None
    ) -> None:
        super().__init__(request.name, loaded, art, size, blend)
        self._request = request
        self._times: list[str] = []
        self._matrix_keys: list[str] = []
        self._screen_sizes: list[Parameter] = []
        self._variants: dict[tuple[Any, ...], list[Painter]] = {(): self.painters}

    def describe(self) -> Signature:
        """Link the shader, and sort its uniforms into the user's and those that we supply."""
        loaded = self.loaded
        active, dropped = describe_uniforms(self.painters, loaded.switched_uniforms)
        if self._request.for_phone:
            require_half_floats()
        may_be_live = active + dropped if loaded.switches else active
        self._times = [each.name for each in may_be_live if is_time(each)]
        supplied = {*self._times, *loaded.engine.sprite_samplers}
        supplied.update(*(painter.built_ins for painter in self.painters))
        shown = [each for each in active if each.name not in supplied]
        if loaded.engine.is_creator:
            named = property_parameters(loaded.passes, {u.name: u for u in dropped + active}, shown)
            shown = [each for each in named if each.name not in supplied]
        else:
            shown = [self._with_size_filled_in(each) for each in shown]
        units = [unit for each in loaded.passes for unit in (each.fragment, each.vertex)]
        shown = list(map(Hinter(units, self.size).hinted, shown))
        listed = {each.name for each in shown}
        signature = self.signature(
            "this shader",
            [
                replace(TIME, default=None) if loaded.engine.is_creator else TIME,
                *common_parameters(),
                *(switch_parameter(name, switch) for name, switch in loaded.switches.items()),
            ],
            shown,
            [replace(each, default=None) for each in active + dropped if each.name not in listed],
        )
        built_ins = loaded.engine.built_ins.items()
        matrices = (name for name, built_in in built_ins if built_in.type == "mat4")
        self._matrix_keys = [self._keys[name] for name in matrices if name in self._keys]
        return signature

    def paint(self, values: Values, canvas: Canvas, node: Node) -> None:
        painters = self.painters_for(values)
        if any(values[key] is not None for key in self._matrix_keys):
            painters = self.make_painters(_free_to_move(each.shader) for each in painters)
        self.add_draws(painters, self.uniforms(values, canvas.size, node), values, canvas, node)

    def derive(self, values: Values, screen: Size, node: Node) -> Values:
        time = values["time"]
        uniforms: Values = {}
        for painter in self.painters_for(values):
            for name in () if time is None else self._times:
                if name in painter.numeric:
                    uniforms[name] = time
            for name, get in painter.built_ins.items():
                uniforms[name] = get(screen, 0.0 if time is None else time, node.transform)
        for each in self._screen_sizes:
            uniforms[each.name] = np.array(fitted(screen, each), np.float64)
        return uniforms

    def painters_for(self, values: Values) -> list[Painter]:
        changed = tuple(self._changed_macros(values)) if self.loaded.switches else ()
        if (painters := self._variants.get(changed)) is None:
            assert self.loaded.with_defines
            passes = self.loaded.with_defines({**self.loaded.defines, **dict(changed)})
            if len(self._variants) > _MOST_VARIANTS:
                self._variants = {(): self.painters}
            painters = self._variants[changed] = self.make_painters(passes)
        return painters

    def macros_for(self, values: Values) -> Macros:
        return {**self.loaded.defines, **dict(self._changed_macros(values))}

    def inputs_for(self, painter: Painter, uniforms: Values) -> Values:
        return fill_in(painter, uniforms)

    def adopt_image(self, value: object) -> object:
        return with_its_meta(value) if self.loaded.engine.is_creator else value

    def reloaded(self) -> Signature:
        request, art, size = self._request, self.art, self.size
        loaded = request.load()
        if not request.has_texture and isinstance(loaded.texture, Stack):  # the material's own
            art = Art.of(Texture.of_stack(loaded.texture), in_atlas=True)
            size = art.size if size == self.art.size else size
        return UsersSprite(request, loaded, art, size, self.chosen_blend).describe()

    def reads_time(self, values: Values) -> bool:
        return changes_with_time(lambda t: self.derive(values | {"time": t}, self.size, FILLING))

    def lacks_image_for(self, sampler: str) -> bool:
        """Whether it reads no more than a stand-in until it is given one."""
        if sampler in self.loaded.engine.sprite_samplers:
            return False
        properties = (each.properties.get(sampler) for each in self.loaded.passes)
        pictures = (each.value for each in properties if each)
        return not any(
            isinstance(each, Stack) and max(size_of(each.images)) > 2 for each in pictures
        )

    def unread(self, values: Values) -> set[str]:
        """The parameters that no pass reads with the macros as they are."""
        painters = self.painters_for(values)
        read = {each.name for painter in painters for each in painter.uniforms}
        properties = [item for each in painters for item in each.shader.properties.items()]
        read |= {name for name, each in properties if each.uniform in read}
        return {
            self._keys[name] for name, _ in properties if name not in read and name in self._keys
        }

    def _changed_macros(self, values: Values) -> Iterator[tuple[str, str | None]]:
        for name, switch in self.loaded.switches.items():
            text = macro_text(switch, values[DEFINE + name])
            if switch.set_to(text) != switch:
                yield name, text

    def _with_size_filled_in(self, uniform: Parameter) -> Parameter:
        (shader,) = self.loaded.passes
        if is_screen_size(uniform, [shader.fragment]):
            self._screen_sizes.append(uniform)
            return replace(
                uniform, default=None, help=f"{uniform.help}; the screen's size unless given"
            )
        source = self.art.source
        texture = size_of(source.images) if isinstance(source, Stack) else self.art.size
        size = fixed_size_for(uniform, (shader.fragment, shader.vertex), self.size, texture)
        return replace(uniform, default=size) if size else uniform


@lru_cache(maxsize=_MOST_VARIANTS)
def _free_to_move(shader: ShaderPass) -> ShaderPass:
    return replace(shader, handed_on=None, has_engines_matrices=False)


def with_its_meta(image: object) -> object:
    """An image file of a Creator project as the engine has it. Anything else stays as it is."""
    from .._cocos.creator.image_meta import imported_image, meta_of

    if isinstance(image, str | Path) and Path(image).name and meta_of(Path(image)).is_file():
        return Texture.of_stack(imported_image(Path(image)))
    return image
