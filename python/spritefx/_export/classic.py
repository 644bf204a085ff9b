"""The files for a classic engine."""

import json
from collections.abc import Sequence

import numpy as np

from .. import _core
from .._cocos.blend import BLENDS
from .._cocos.engines.classic import COCOS2D_JS, COCOS2D_X
from .._cocos.engines.engine import Engine
from .._glsl.source import encode
from .._glsl.types import NUMERIC
from .._image.pixels import format_size, size_of, with_alpha
from .._image.png import small_png
from .._image.stack import Sampling, Stack
from .classic_glsl import Written, as_it_stands, rewritten
from .native import sprite_header
from .portable import Input
from .refusal import require_sound
from .sprite_setup import Setup
from .tuned import Files, Tuned
from .web import as_module, sprite_script

_WHITE = (255, 255, 255, 255)
_JSON_TYPES = {"float": float, "int": int, "uint": int, "bool": bool}


def classic_files(tuned: Tuned, target: Engine | None) -> Files:
    """With no target, they are for both Cocos2d-JS and cocos2d-x 3."""
    engines = [target] if target else [COCOS2D_JS, COCOS2D_X]
    written, name = _sound_stages(tuned, engines), tuned.name
    suffixes = (".vsh", ".fsh") if target is COCOS2D_JS else (".vert", ".frag")
    shaders = {
        name + suffix: encode(text)
        for suffix, text in zip(suffixes, (written.vertex, written.fragment), strict=True)
    }
    samplers = {
        uniform: f"{name}.{uniform}.png"
        for uniform, each in written.inputs.items()
        if isinstance(each.value, Stack)
    }
    pictures = {tuned.texture_file: tuned.texture}
    pictures |= {file: written.inputs[uniform].value for uniform, file in samplers.items()}
    values = {key: samplers.get(key) or _as_json(each) for key, each in written.inputs.items()}

    files = shaders | {file: _png(tuned, file, each) for file, each in pictures.items()}
    files[f"{name}.json"] = (json.dumps(values, indent=2) + "\n").encode()
    if not target:
        files |= {f"{file}.js": as_module(file, text) for file, text in shaders.items()}
    sampling = {file: each.sampling or Sampling() for file, each in pictures.items()}
    setup = Setup(tuned, [*shaders], written, samplers, sampling)
    for engine in engines if target or not _is_plain_sprite(setup) else ():
        if engine is COCOS2D_JS:
            files[f"{name}-sprite.js"] = sprite_script(setup)
        else:
            files[f"{name}-sprite.h"] = sprite_header(setup, engine)
    return files


def _sound_stages(tuned: Tuned, engines: Sequence[Engine]) -> Written:
    own = as_it_stands(tuned, engines[-1])
    if own and not own.verdict(tuned.name, engines).findings:
        return own
    written = rewritten(tuned, engines[0])
    require_sound(written.verdict(tuned.name, engines))
    return written


def _is_plain_sprite(setup: Setup) -> bool:
    """Whether a new sprite with the texture has all that was tuned, but for the uniforms."""
    tuned = setup.tuned
    return (
        tuned.color == _WHITE
        and tuned.passes[0].blend == BLENDS["normal"]
        and not tuned.frame
        and "#extension" not in setup.written.fragment
        and set(setup.sampling.values()) == {Sampling()}
    )


def _as_json(each: Input) -> object:
    return np.asarray(each.value).astype(_JSON_TYPES[NUMERIC[each.uniform.type].element]).tolist()


def _png(tuned: Tuned, file: str, picture: Stack) -> bytes:
    """Always with alpha, since cocos2d-x blends a picture that has none in another way."""
    pixels = with_alpha(picture.images[int(picture.index)])
    wrap, _, mipmaps = picture.sampling or Sampling()
    is_power_of_2 = all(side.bit_count() == 1 for side in size_of(pixels))
    if (mipmaps or set(wrap) != {"clamp"}) and not is_power_of_2:
        raise ValueError(
            f"{file} would be {format_size(size_of(pixels))}, and the classic engines repeat or "
            "mipmap only a texture whose sides are powers of 2"
        )
    if tuned.is_premultiplied(picture):
        return small_png(pixels)
    if (pixels[..., :3] > pixels[..., 3:]).any():
        raise ValueError(
            f"{file} was tuned with premultiply=False, and the classic engines premultiply "
            "every PNG"
        )
    return small_png(_core.straighten(pixels))  # the engine's multiplying will undo this
