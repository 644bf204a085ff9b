"""The picture that lies in the world, under the gas."""

import numpy as np

from .._image.decode import as_images
from .._image.pixels import Size, size_of
from .._image.stack import Sampling, Stack
from .._params.subject import Node, Values
from .._params.texture import HasSignature, Texture
from .._render.canvas import Map
from .._render.textures import map_levels


def as_map(image: object) -> Texture:
    """A copy that will not change."""
    if not isinstance(image, Texture | HasSignature):
        image = as_images("map", image)
    texture = (image if isinstance(image, Texture) else Texture(image)).cut_out()
    check_map(texture.source)
    return texture


def check_map(source: object) -> None:
    if not isinstance(source, Stack):
        raise TypeError("map must be an image, not an effect: pass what that renders")
    if source.sampling and source.sampling.wrap != Sampling().wrap:
        raise ValueError("map cannot repeat: beyond its edges the background shows")


def map_in_view(values: Values, size: Size, screen: Size, node: Node) -> Map:
    """For a sprite of that size, which lies on whole pixels of the screen."""
    stack, camera, step = values["map"], values["camera"], 1 / values["zoom"]
    left = node.transform[..., 2]
    top = screen[1] - size[1] - node.transform[..., 5]
    view = np.empty((*np.broadcast(camera[..., 0], step, left).shape, 7))
    view[..., 0] = camera[..., 0] - (left + size[0] / 2) * step
    view[..., 1] = size_of(stack.images)[1] - camera[..., 1] - (top + size[1] / 2) * step
    for index, number in enumerate((step, left, top, left + size[0], top + size[1]), 2):
        view[..., index] = number
    is_nearest = stack.sampling.filter[1] == "nearest"
    return map_levels(stack, step if isinstance(step, float) else step.max()), is_nearest, view
