"""The files for Creator: an effect, a material, their images, and a .meta for each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .. import _core
from .._check.creator import creator_faults
from .._check.findings import Verdict, verdict_of
from .._cocos.creator.effect_file import read_effect
from .._cocos.creator.image_meta import TEXTURE_ID
from .._cocos.creator.load import Opened
from .._cocos.engines.creator import CREATOR_2
from .._cocos.engines.engine import Engine
from .._cocos.passes import Origin, ShaderPass
from .._glsl.source import encode
from .._glsl.uniforms import declared_uniforms
from .._image.pixels import with_alpha
from .._image.png import small_png
from .._image.sheet_frame import SheetFrame
from .._image.stack import Stack
from . import creator_assets as assets
from .creator_effect import TINT, written_effect
from .refusal import require_sound
from .tuned import Files, Tuned

_WHITE = (255, 255, 255, 255)


def creator_files(tuned: Tuned, target: Engine, folder: Path) -> Files:
    return _Export(tuned, target, folder).files()


class _Export:
    def __init__(self, tuned: Tuned, target: Engine, folder: Path) -> None:
        self._tuned, self._target, self._folder = tuned, target, folder
        self._is_version_2 = target is CREATOR_2
        self._effect_file = f"{tuned.name}.effect"
        self._files: Files = {}
        self._pictures: dict[str, Stack] = {}

    def files(self) -> Files:
        tuned, origin = self._tuned, self._tuned.loaded.origin
        self._add_image(tuned.texture_file, tuned.texture, tuned.shown)
        if origin and self._can_keep(origin):
            text, technique, passes = origin.text, origin.technique, self._own_passes(origin)
        else:
            (text, inputs), technique = written_effect(tuned, self._target), 0
            require_sound(self._verdict(text))
            passes = [
                {
                    "defines": {},
                    "props": {
                        name: self._property(name, each.value, is_color=name.startswith(TINT))
                        for name, each in of_pass.items()
                    },
                }
                for of_pass in inputs
            ]
        material = assets.material(
            self._folder / self._effect_file, technique, passes, is_version_2=self._is_version_2
        )
        self._add(self._effect_file, encode(text), "effect")
        self._add(f"{tuned.name}.mtl", assets.as_file(material), "material")
        return self._files

    def _can_keep(self, origin: Origin) -> bool:
        """Whether the user's own effect, with its switches and hints, can show what was tuned."""
        tuned = self._tuned
        units = [
            unit for each in tuned.passes for unit in (each.shader.vertex, each.shader.fragment)
        ]
        return (
            tuned.loaded.engine is self._target
            and tuned.color == _WHITE
            and not tuned.has_own_blend
            and not any(
                np.any(each.values.get(name, 0))
                for each in tuned.passes
                for name in _arrays(each.shader)
            )
            and not any(unit.included for unit in units)
            and all(name in tuned.loaded.switches for name in tuned.macros)
            and not self._verdict(origin.text).findings
        )

    def _verdict(self, text: str) -> Verdict:
        opened = Opened(read_effect(text, self._effect_file), None, self._target)
        return verdict_of([self._target], lambda _: creator_faults(opened))

    def _own_passes(self, origin: Origin) -> list[Mapping[str, Any]]:
        tuned = self._tuned
        switches = {
            name: (switch.set_to(tuned.macros[name]) if name in tuned.macros else switch).value
            for name, switch in tuned.loaded.switches.items()
        }
        passes: list[Mapping[str, Any]] = [{"props": {}, "defines": {}}] * (max(origin.states) + 1)
        for (index, states), (shader, _, _, values) in zip(
            origin.states.items(), tuned.passes, strict=True
        ):
            reached = {each.uniform for each in shader.properties.values()}
            props = {
                name: self._property(name, value, is_color=False)
                for name, value in values.items()
                if name not in {*reached, *shader.engine.built_ins, *_arrays(shader)}
            }
            for name, each in shader.properties.items():
                value = tuned.properties.get(name, values.get(name) if not each.squares else None)
                if value is not None and each.uniform not in (
                    shader.engine.sprite_sampler,
                    *_arrays(shader),
                ):
                    props[name] = self._property(name, value, is_color=each.hints.is_color)
            passes[index] = {"props": props, "defines": switches, "states": states or {}}
        return passes

    def _property(self, name: str, value: Any, *, is_color: bool) -> Any:
        if not isinstance(value, Stack):
            return assets.as_property(value, is_color=is_color)
        while self._pictures.setdefault(name, value) is not value:  # another pass has another
            name += "_"
        file = f"{self._tuned.name}.{name}.png"
        self._add_image(file, value, None)
        suffix = "" if self._is_version_2 else f"@{TEXTURE_ID}"
        return {"__uuid__": assets.uuid_for(self._folder / file) + suffix}

    def _add_image(self, file: str, picture: Stack, frame: SheetFrame | None) -> None:
        path, pixels = self._folder / file, with_alpha(picture.images[int(picture.index)])
        premultiply = self._tuned.is_premultiplied(picture)
        if self._is_version_2:
            meta = assets.image_meta_2(path, picture, frame, premultiply=premultiply)
        else:  # which has no such setting
            meta = assets.image_meta_3(path, picture, frame)
            pixels = _core.premultiply(pixels) if premultiply else pixels
        self._files |= {file: small_png(pixels), f"{file}.meta": assets.as_meta_file(path, meta)}

    def _add(self, file: str, data: bytes, importer: str) -> None:
        path = self._folder / file
        meta = assets.meta(importer, assets.uuid_for(path), is_version_2=self._is_version_2)
        self._files |= {file: data, f"{file}.meta": assets.as_meta_file(path, meta)}


def _arrays(shader: ShaderPass) -> set[str]:
    """A material of Creator 2 cannot set one."""
    units = shader.vertex, shader.fragment
    return {each.name for unit in units for each in declared_uniforms(unit) if each.length}
