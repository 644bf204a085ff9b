"""Reading Cocos sprite sheets."""

import os
import plistlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import numpy as np

from .._base.limits import MAX_SIDE
from .._base.wording import suggestion
from .._image.decode import as_image
from .._image.pixels import FilePath, Pixels, Size, format_size, size_of, with_alpha
from .engine import Quad

# For each format: the keys of the rectangle, the rotation, the offset and the untrimmed size.
_KEYS = {
    1: ("frame", "rotated", "offset", "sourceSize"),
    2: ("frame", "rotated", "offset", "sourceSize"),
    3: ("textureRect", "textureRotated", "spriteOffset", "spriteSourceSize"),
}


@dataclass(frozen=True, eq=False)
class SheetFrame:
    """One frame of a `Sheet`, for use as an effect's texture."""

    name: str
    atlas: Pixels = field(repr=False)
    rect: tuple[int, int, int, int]
    """Left and top in the atlas, then the trimmed width and height before any rotation."""
    rotated: bool
    offset: tuple[float, float]
    """Of the trimmed frame's middle from the untrimmed one's, y up."""
    size: Size
    """Before trimming."""

    def quad(self, sprite_size: Size) -> Quad:
        """The vertices that the engine draws, for the frame stretched over a sprite."""
        x, y, _, _ = self.rect
        across, down = self._extent
        width, height = size_of(self.atlas)
        u0, u1, v0, v1 = x / width, (x + across) / width, y / height, (y + down) / height
        if self.rotated:
            uvs = ((u0, v0), (u0, v1), (u1, v0), (u1, v1))
        else:
            uvs = ((u0, v1), (u1, v1), (u0, v0), (u1, v0))
        left, bottom = self._lower_left
        right, top = left + self.rect[2], bottom + self.rect[3]
        scale_x, scale_y = sprite_size[0] / self.size[0], sprite_size[1] / self.size[1]
        corners = ((left, bottom), (right, bottom), (left, top), (right, top))
        return tuple(
            (px * scale_x, py * scale_y, u, v)
            for (px, py), (u, v) in zip(corners, uvs, strict=True)
        )

    def image(self) -> Pixels:
        """The frame as it was before packing: upright, with its trimmed margin restored."""
        x, y, _, height = self.rect
        across, down = self._extent
        packed = with_alpha(self.atlas[y : y + down, x : x + across])
        left, bottom = self._lower_left
        left, top = round(left), round(self.size[1] - bottom - height)
        # Hand-edited offsets can push a frame past its source size.
        rows = slice(max(0, -top), max(0, self.size[1] - top))
        columns = slice(max(0, -left), max(0, self.size[0] - left))
        part = (np.rot90(packed) if self.rotated else packed)[rows, columns]
        image = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        image[max(0, top) :, max(0, left) :][: part.shape[0], : part.shape[1]] = part
        return image

    @property
    def _extent(self) -> Size:
        _, _, width, height = self.rect
        return (height, width) if self.rotated else (width, height)

    @property
    def _lower_left(self) -> tuple[float, float]:
        return (
            self.offset[0] + (self.size[0] - self.rect[2]) / 2,
            self.offset[1] + (self.size[1] - self.rect[3]) / 2,
        )


class Sheet(Mapping[str, SheetFrame]):
    """The frames of a ``.plist`` sprite sheet (formats 1 to 3), by name or alias.

    Raises
    ------
    ValueError
        If the file is not such a sheet, or a frame does not lie within the atlas.
    """

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path)
        try:
            entries, version, atlas_name = _read(self._path)
            atlas = as_image("atlas", self._path.parent / atlas_name)
            self._frames = {
                name: _frame(name, entry, version, atlas) for name, entry in entries.items()
            }
        except ValueError as error:
            raise ValueError(f"{self._path} is not a usable sprite sheet: {error}") from None
        self._aliases = {
            str(alias): self._frames[name]
            for name, entry in entries.items()
            if isinstance(aliases := entry.get("aliases"), list)
            for alias in aliases
        }

    def __getitem__(self, name: str) -> SheetFrame:
        if frame := self._frames.get(name) or self._aliases.get(name):
            return frame
        raise KeyError(f"{self._path} has no frame {name!r}; {suggestion(name, self._frames)}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<Sheet {os.fspath(self._path)!r} of {len(self)} frames>"


def as_texture(texture: object) -> Pixels:
    """A private copy of an image, or of a sheet's frame on its own."""
    if isinstance(texture, SheetFrame):
        return texture.image()
    if isinstance(texture, str | os.PathLike) and Path(texture).suffix.lower() == ".plist":
        raise ValueError(
            f"texture is a sprite sheet: pick a frame with fx.Sheet({str(texture)!r})[name]"
        )
    return as_image("texture", texture).copy()


def _read(path: Path) -> tuple[dict[str, Any], int, str]:
    data = path.read_bytes()
    try:
        if data.startswith(b"bplist"):
            sheet = plistlib.loads(data)
        else:
            sheet = plistlib.loads(data.lstrip(), fmt=plistlib.FMT_XML)
    except (ExpatError, LookupError, AttributeError, TypeError, RecursionError) as error:
        raise ValueError(f"it is not a property list ({error})") from None
    if not isinstance(sheet, dict) or not isinstance(sheet.get("frames"), dict):
        raise ValueError("it has no dictionary of frames")
    metadata = sheet["metadata"] if isinstance(sheet.get("metadata"), dict) else {}
    version = metadata.get("format", 0)
    if str(version) not in map(str, _KEYS):
        raise ValueError(f"its format is {version!r}, and only 1, 2 and 3 are supported")
    atlas_name = str(metadata.get("textureFileName") or path.with_suffix(".png").name)
    return sheet["frames"], int(version), atlas_name


def _frame(name: str, entry: object, version: int, atlas: Pixels) -> SheetFrame:
    if not isinstance(entry, dict):
        raise ValueError(f"frame {name!r} is not a dictionary")

    def numbers(key: str, count: int) -> list[float]:
        found = re.findall(r"-?\d{1,9}(?:\.\d+)?", str(entry.get(key)))
        if len(found) != count:
            raise ValueError(f"frame {name!r} needs {count} numbers in {key!r}")
        return [float(number) for number in found]

    rect_key, rotated_key, offset_key, size_key = _KEYS[version]
    x, y, width, height = map(round, numbers(rect_key, 4))
    if version == 3 and "spriteSize" in entry:  # the engine takes only the origin from the rect
        width, height = map(round, numbers("spriteSize", 2))
    offset_x, offset_y = numbers(offset_key, 2)
    full_width, full_height = map(round, numbers(size_key, 2))
    rotated = entry.get(rotated_key) in (True, "true")
    frame = SheetFrame(
        name, atlas, (x, y, width, height), rotated, (offset_x, offset_y), (full_width, full_height)
    )
    across, down = frame._extent
    atlas_size = size_of(atlas)
    if min(x, y, width, height) < 0 or x + across > atlas_size[0] or y + down > atlas_size[1]:
        raise ValueError(f"frame {name!r} lies outside the {format_size(atlas_size)} atlas")
    if min(frame.size) < 1 or max(frame.size) > MAX_SIDE:
        raise ValueError(f"frame {name!r} must be 1 to {MAX_SIDE} pixels a side")
    return frame
