"""From a subject and its values to a whole picture: its size, its background and its pass."""

from functools import cache

import numpy as np

from .._base.limits import MAX_NESTING, MAX_SPRITES
from .._cocos.classic import load_shipped
from .._image.pixels import Size, format_size, size_of
from .._image.stack import Sampling
from .._params.batch import Batch, Part
from .._params.names import WRAPPED
from .._params.parameter import Parameter
from .._params.signature import Signature
from .._params.subject import Node, Subject, Values
from .._params.texture import padded_size
from .._render.canvas import Canvas, Pass, Use
from .._render.meshes import IDENTITY, whole_meshes
from .._render.painter import painter_for
from .._render.textures import in_gl_terms

TIME = Parameter("time", "Seconds since the game began", 0.0, range=(-1e12, 1e12), span=(0, 10))
FILLING = Node(IDENTITY, is_alone=True)
"""For a subject that is the whole picture."""

_WHITE = np.full(4, 255.0)


@cache
def common_parameters(tint: str = "white", opacity: float = 1.0) -> list[Parameter]:
    return [
        Parameter("tint", "Colour that multiplies the sprite", tint, "color", (4,), (0, 255)),
        Parameter("opacity", "How opaque the sprite is", opacity, range=(0, 1)),
        Parameter("background", "Colour or image under the sprite", kind="background"),
        Parameter(
            "position",
            "The sprite's top-left pixel in the background",
            kind="integer",
            shape=(2,),
            range=(-1e9, 1e9),
            span=(0, 1024),
        ),
    ]


def frame_size(subject: Subject, values: Values) -> Size:
    background = values["background"]
    return size_of(background.images) if background and not background.is_color else subject.size


def texture_size(part: Part[Signature]) -> Size:
    return padded_size(frame_size(part.signature.subject, part.batch.values), part.padding)


def check_values(subject: Subject, values: Values) -> None:
    subject.check(values)
    if values.get("background") and values["position"] is None:
        size = frame_size(subject, values)
        if size != subject.size:
            raise ValueError(
                f"background is {format_size(size)} but the sprite is "
                f"{format_size(subject.size)}: pass position=(x, y), or make them one size"
            )


def check_parts(subject: Subject, batch: Batch, *, values_too: bool) -> None:
    """Refuse effects that are nested in a cycle, too deeply or too many times."""
    pending: list[tuple[Batch, tuple[Subject, ...], str]] = [(batch, (subject,), "")]
    count = 0
    while pending:
        outer, around, path = pending.pop()
        for key in outer.parts:
            part: Part[Signature] = outer.values[key]
            inner, name = part.signature.subject, f"{path}.{key}".strip(".")
            if inner in around:
                raise ValueError(
                    f"{name} is an effect that it is itself a part of, which is a cycle"
                )
            is_placement = WRAPPED in part.batch.parts
            count += not is_placement
            if len(around) > MAX_NESTING:
                raise ValueError(f"the chain is too deep: effects may nest {MAX_NESTING} deep")
            if count > MAX_SPRITES:
                raise ValueError(f"one frame may draw {MAX_SPRITES:,} sprites, and this has more")
            if values_too:
                check_values(inner, part.batch.values)
            pending.append((part.batch, around if is_placement else (*around, inner), name))


def node_in_frame(subject: Subject, values: Values, size: Size) -> Node:
    """`position` counts down from the top, and a node up from the bottom."""
    position = values["position"]
    if position is None:
        return FILLING
    transform = np.empty((*position.shape[:-1], 6))
    transform[...] = IDENTITY
    transform[..., 2] = position[..., 0]
    transform[..., 5] = size[1] - subject.size[1] - position[..., 1]
    return Node(transform, is_alone=True)


def add_frame(
    subject: Subject, values: Values, passes: list[Pass], use: Use, sampling: Sampling | None = None
) -> Canvas:
    """Add the pass that draws a subject over its background, after any that it reads."""
    size = frame_size(subject, values)
    canvas = Canvas(size, use, passes)
    subject.paint(values, canvas, node_in_frame(subject, values, size))
    background = values["background"]
    passes.append(
        Pass(
            size,
            canvas.draws,
            background and background.images,
            background.index if background else 0.0,
            sampling and in_gl_terms(sampling),
            canvas.map,
        )
    )
    return canvas


def add_texture(part: Part[Signature], passes: list[Pass]) -> int:
    """Add the passes that make a part's render texture, and return the index of the last."""
    subject, values = part.signature.subject, part.batch.values
    if not part.padding:
        add_frame(subject, values, passes, Use.TEXTURE, part.sampling)
        return len(passes) - 1
    canvas = Canvas(texture_size(part), Use.TEXTURE, passes)
    paint_flattened(
        subject, values, canvas, Node(IDENTITY + part.padding * np.array([0, 0, 1] * 2))
    )
    passes.append(Pass(canvas.size, canvas.draws, sampling=in_gl_terms(part.sampling)))
    return len(passes) - 1


def paint_flattened(subject: Subject, values: Values, canvas: Canvas, node: Node) -> None:
    """Draw a subject's whole picture, with its background, as a plain sprite."""
    size = add_frame(subject, values, canvas.passes, Use.TEXTURE, Sampling()).size
    painter = painter_for(load_shipped("plain.frag").passes[0])
    inputs = {
        name: get(canvas.size, 0.0, node.transform) for name, get in painter.built_ins.items()
    }
    inputs |= dict.fromkeys(painter.samplers, len(canvas.passes) - 1)
    mesh = whole_meshes(size, painter.shader.engine.quad_order, bottom_row_first=True)[node.flips]
    material = painter.material(canvas.use)
    canvas.draws.append((material, inputs, mesh, node.transform, _WHITE, 1.0, painter))
