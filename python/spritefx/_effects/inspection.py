"""Showing users what an effect's shaders get."""

from collections import ChainMap
from typing import Any

import numpy as np

from .._image.stack import Stack
from .._params.batch import Part
from .._params.names import WRAPPED
from .._params.parameter import Shape
from .._params.signature import Signature
from .._params.subject import Values
from .framing import frame_size, node_in_frame
from .shaded import Shaded


def spread_uniforms(
    signature: Signature, values: Values, shape: Shape, *, with_images: bool = True
) -> dict[str, Any]:
    """Each uniform with a batch's leading axes, from the values for all of its frames."""
    if WRAPPED in values:
        return spread_uniforms(
            values[WRAPPED].signature, values[WRAPPED].batch.values, shape, with_images=with_images
        )
    subject = signature.subject
    screen = frame_size(subject, values)
    found = subject.uniforms(values, screen, node_in_frame(subject, values, screen))
    if isinstance(subject, Shaded) and subject.loaded.engine.is_creator:
        passes = [subject.inputs_for(each, found) for each in subject.painters_for(values)]
        found = dict(ChainMap(*passes))
    found |= {key.removesuffix("."): part for key, part in values.items() if key.endswith(".")}
    shown: dict[str, Any] = {}
    for name, value in found.items():
        if isinstance(value, Part):
            shown[name] = spread_uniforms(
                value.signature, value.batch.values, shape, with_images=with_images
            )
            continue
        if isinstance(value, Stack) and not with_images:
            continue
        if isinstance(value, Stack):
            value = value.images[np.asarray(value.index, np.intp)]
            core = value.shape[-3:]
        else:
            core = signature.names.uniforms[name].shape
        spread = np.broadcast_to(value, (int(np.prod(shape)), *core)).reshape(shape + core)
        shown[name] = spread.copy() if spread.ndim else float(spread)
    return shown
