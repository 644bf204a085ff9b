"""From an effect and a call's arguments to what an export needs."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .._export.tuned import Tuned, TunedPass
from .._glsl.types import NUMERIC
from .._image.stack import Stack
from .._params.signature import Signature
from .._params.subject import Values
from .._render.painter import Painter
from .framing import frame_size, node_in_frame
from .shaded import Shaded


def tuned_by(signature: Signature, given: Values) -> Tuned:
    batch, sprite = signature.bind(given), signature.subject
    if batch.shape:
        raise ValueError(f"export needs one value for each parameter, not a batch of {batch.shape}")
    values = batch.values
    if batch.parts or not isinstance(sprite, Shaded):
        raise ValueError("a scene or a chain of passes is several shaders: export each on its own")
    texture = sprite.texture_for(values)
    assert isinstance(texture, Stack)
    sprite.check(values)
    screen = frame_size(sprite, values)
    uniforms = sprite.uniforms(values, screen, node_in_frame(sprite, values, screen))
    uniforms = sprite.standby_uniforms(values) | uniforms
    *tint, alpha = np.ravel(values["tint"])
    return Tuned(
        name=sprite.name,
        loaded=sprite.loaded,
        macros=sprite.macros_for(values),
        passes=[
            TunedPass(
                each.shader,
                each.blend,
                each.premultiplies_color,
                dict(_read_by(each, sprite.inputs_for(each, uniforms))),
            )
            for each in sprite.painters_for(values)
        ],
        properties=uniforms,
        texture=texture,
        frame=sprite.art.frame,
        size=sprite.size,
        color=tuple(int(each + 0.5) for each in (*tint, alpha * float(values["opacity"]))),
        time=float(values.get("time") or 0),
        has_own_blend=sprite.chosen_blend is not None,
        game_settings=sprite.game_settings(values),
    )


def _read_by(painter: Painter, inputs: Values) -> Iterator[tuple[str, Any]]:
    for name, _, glsl_type, length, _ in painter.uniforms:
        if name in inputs and glsl_type in NUMERIC:
            yield (
                name,
                np.reshape(inputs[name], (length,) * bool(length) + NUMERIC[glsl_type].shape),
            )
        elif name in inputs:
            yield name, inputs[name]
