"""One frame's entry in a sprite sheet, in any of the four formats."""

import re
from dataclasses import replace
from typing import Any

import numpy as np

from .._base.limits import MAX_SIDE
from .._image.pixels import Pixels, format_size, size_of
from .._image.sheet_frame import Mesh, SheetFrame

FORMATS = range(4)

_LARGEST_NUMBER = 1e9
_Geometry = tuple[list[float], bool, list[float], list[float]]
"""The rectangle, whether it is rotated, the offset and the untrimmed size."""


class _Entry:
    def __init__(self, name: str, fields: dict[str, Any]) -> None:
        self.name = name
        self.fields = fields

    def numbers(self, key: str, count: int | None = None, default: object = None) -> list[float]:
        """Those in a value such as "{{1,2},{3,4}}", which must be `count` many if that is given."""
        try:
            words = re.findall(r"[^{},\s]+", str(self.fields.get(key, default)))
            found = [float(word) for word in words]
        except ValueError:
            found = []
        sane = all(abs(number) < _LARGEST_NUMBER for number in found)
        if not (found and sane and count in (None, len(found))):
            wanted = "a number" if count == 1 else f"{count or 'some'} numbers"
            raise ValueError(f"frame {self.name!r} needs {wanted} in {key!r}")
        return found

    def flag(self, key: str) -> bool:
        return self.fields.get(key) in (True, "true")


def read_entry(
    name: str, fields: object, version: int, atlas: Pixels, premultiplied: bool
) -> SheetFrame:
    if not isinstance(fields, dict):
        raise ValueError(f"frame {name!r} is not a dictionary")
    entry = _Entry(name, fields)
    reader = (_format_0, _format_2, _format_2, _format_3)[version]
    rect, rotated, (offset_x, offset_y), (full_width, full_height) = reader(entry)
    x, y, width, height = map(round, rect)
    frame = SheetFrame(
        name,
        atlas,
        (x, y, width, height),
        rotated,
        (offset_x, offset_y),
        (round(full_width), round(full_height)),
        premultiplied,
    )
    across, down = frame.extent
    atlas_size = size_of(atlas)
    if min(x, y, width, height) < 0 or x + across > atlas_size[0] or y + down > atlas_size[1]:
        raise ValueError(f"frame {name!r} lies outside the {format_size(atlas_size)} atlas")
    if min(frame.size) < 1 or max(frame.size) > MAX_SIDE:
        raise ValueError(f"frame {name!r} must be 1 to {MAX_SIDE} pixels a side")
    return replace(frame, triangles=_triangles(entry, frame)) if fields.get("vertices") else frame


def _format_0(entry: _Entry) -> _Geometry:
    def numbers(*keys: str, default: object = None) -> list[float]:
        return [entry.numbers(key, 1, default)[0] for key in keys]

    rect = numbers("x", "y", "width", "height")
    original = numbers("originalWidth", "originalHeight", default=0)
    # The oldest files have no original size, or a negative one, which the engine forgives.
    size = [abs(side) or trimmed for side, trimmed in zip(original, rect[2:], strict=True)]
    return rect, False, numbers("offsetX", "offsetY", default=0), size


def _format_2(entry: _Entry) -> _Geometry:
    rect, size = entry.numbers("frame", 4), entry.numbers("sourceSize", 2)
    return rect, entry.flag("rotated"), entry.numbers("offset", 2), size


def _format_3(entry: _Entry) -> _Geometry:
    rect, size = entry.numbers("textureRect", 4), entry.numbers("spriteSourceSize", 2)
    if "spriteSize" in entry.fields:  # the engine takes only the origin from the rectangle
        rect[2:] = entry.numbers("spriteSize", 2)
    return rect, entry.flag("textureRotated"), entry.numbers("spriteOffset", 2), size


def _triangles(entry: _Entry, frame: SheetFrame) -> Mesh:
    """Both kinds of vertex count in pixels from the top left: of the sprite, and of the atlas."""
    places, corners = entry.numbers("vertices"), entry.numbers("triangles")
    texels = entry.numbers("verticesUV", len(places))
    if len(places) % 2 or len(corners) % 3 or not set(corners) <= set(range(len(places) // 2)):
        raise ValueError(f"the triangles of frame {entry.name!r} do not fit its vertices")
    points = np.reshape(places, (-1, 2)) * (1, -1) + (0, frame.size[1])
    uvs = np.reshape(texels, (-1, 2)) / size_of(frame.atlas)
    mesh: Mesh = np.hstack([points, uvs])[np.array(corners, int)]
    return mesh
