"""One frame's share of the arguments that make a batch."""

from typing import Any

import numpy as np

from .._image.stack import Stack
from .names import part_name
from .parameter import Parameter
from .signature import Signature
from .subject import Values
from .texture import Texture


def at_frame(signature: Signature, number: int) -> Values:
    """By dotted name, each default that has leading axes, as it is in that frame of the batch."""
    batch = signature.defaults
    return _narrowed(signature, batch.take(number, number + 1)) if batch.leading else {}


def _narrowed(signature: Signature, values: Values) -> Values:
    found: Values = {}
    for key in signature.defaults.leading:
        if key in signature.defaults.parts:
            inner = _narrowed(values[key].signature, values[key].batch.values)
            found |= {signature.names.dotted(part_name(key), n): v for n, v in inner.items()}
        else:
            found[key] = _as_given(signature.names.accepted[key], values[key])
    return found


def _as_given(parameter: Parameter, value: Any) -> Any:
    """From a checked value with a leading axis of 1."""
    if not isinstance(value, Stack):
        return parameter.choices[int(value[0])] if parameter.choices else value[0].tolist()
    image = value.images[int(np.ravel(value.index)[0])]
    if value.sampling is None:
        return image[0, 0].tolist() if value.is_color else image
    one = Stack.of(image, lent=False, sampling=value.sampling, premultiply=value.premultiply)
    return Texture.of_stack(one)
