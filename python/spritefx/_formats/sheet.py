"""Cocos sprite sheets: atlas pages, their frame lists, and an animation that names the frames."""

import plistlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from .._cocos.sheet import read_frame_list
from .._files.file_set import FileSet
from .._image.pixels import Pixels, Size, format_size, size_of
from .._image.png import small_png
from .clip import Clip, bounding_box
from .packing import Layout, pack

# Each frame's edge is repeated this far, so that a linear filter never reaches a neighbour.
_PADDING = 2
# Trimming leaves this much transparency, so that a scaled or turned frame keeps its smooth edge.
_MARGIN = 1
_LEAST_ALPHA = 1 << 24  # in a pixel that is read as one number


class _Piece(NamedTuple):
    """A trimmed frame."""

    name: str
    pixels: Pixels
    origin: tuple[int, int]
    """Of `pixels` in the whole frame, from its top left."""

    @property
    def cell(self) -> Size:
        width, height = size_of(self.pixels)
        return width + 2 * _PADDING, height + 2 * _PADDING


def write_sheet(clip: Clip, path: Path, files: FileSet, max_side: int) -> None:
    pages: list[str] = []
    frame_count = 0
    for layout, pieces in _pages(_pieces(clip, path.stem, max_side), max_side):
        page = path.with_stem(f"{path.stem}-{len(pages) + 1}") if pages else path
        atlas = _atlas_for(page, files)
        files.add(atlas, small_png(_paint(layout, pieces)))
        frame_list = plistlib.dumps(_frame_list(layout, pieces, clip.size, atlas.name))
        (files.add if pages else files.add_named)(page, frame_list)
        pages.append(page.name)
        frame_count += len(layout.places)
    names = [_frame_name(path.stem, number) for number in range(frame_count)]
    animation = {
        "animations": {path.stem: {"delay": 1 / clip.fps, "frames": names}},
        "properties": {"format": 1, "spritesheets": pages},
    }
    files.add(path.with_stem(f"{path.stem}-animation"), plistlib.dumps(animation))

    ours = re.compile(rf"{re.escape(path.stem)}(-\d+)?(\.atlas)?\.(png|plist)", re.IGNORECASE)
    for other in path.parent.iterdir() if path.parent.is_dir() else ():
        if ours.fullmatch(other.name):
            files.remove_stale(other)


def _frame_name(stem: str, number: int) -> str:
    return f"{stem}_{number:04}.png"


def _pieces(clip: Clip, stem: str, max_side: int) -> Iterator[_Piece]:
    for number, frame in enumerate(clip):
        left, top, right, bottom = bounding_box(frame.view(np.uint32)[..., 0] >= _LEAST_ALPHA)
        left, top = max(0, left - _MARGIN), max(0, top - _MARGIN)
        pixels = frame[top : bottom + _MARGIN, left : right + _MARGIN].copy()
        piece = _Piece(_frame_name(stem, number), pixels, (left, top))
        if max(piece.cell) > max_side:
            raise ValueError(
                f"frame {number} takes {format_size(piece.cell)} pixels when trimmed and padded, "
                f"and does not fit on a sheet whose max_size is {max_side}"
            )
        yield piece


def _pages(pieces: Iterator[_Piece], max_side: int) -> Iterator[tuple[Layout, list[_Piece]]]:
    """Each page's layout of a list of pieces. No more than a page's worth wait in memory."""
    waiting: list[_Piece] = []
    area = 0
    while True:
        while area < max_side**2 and (piece := next(pieces, None)):
            waiting.append(piece)
            area += piece.cell[0] * piece.cell[1]
        if not waiting:
            return
        layout = pack([piece.cell for piece in waiting], max_side)
        yield layout, waiting
        waiting = [piece for index, piece in enumerate(waiting) if index not in layout.places]
        area = sum(piece.cell[0] * piece.cell[1] for piece in waiting)


def _atlas_for(page: Path, files: FileSet) -> Path:
    """NAME.png, unless that is some other picture, such as the art that the frames came from."""
    usual = page.with_suffix(".png")
    if not usual.exists() or files.owns(usual):
        return usual
    with suppress(OSError, ValueError):
        if read_frame_list(page).atlas == usual:
            return usual
    return page.with_suffix(".atlas.png")


def _paint(layout: Layout, pieces: list[_Piece]) -> Pixels:
    atlas = np.zeros((*layout.size[::-1], 4), np.uint8)
    for index, (x, y) in layout.places.items():
        width, height = pieces[index].cell
        cell, edge = atlas[y : y + height, x : x + width], _PADDING
        cell[edge:-edge, edge:-edge] = pieces[index].pixels
        for lines in (cell, cell.swapaxes(0, 1)):
            lines[:edge], lines[-edge:] = lines[edge], lines[-edge - 1]
    return atlas


def _frame_list(layout: Layout, pieces: list[_Piece], size: Size, atlas: str) -> dict[str, Any]:
    return {
        "frames": {
            pieces[index].name: _entry(pieces[index], (x + _PADDING, y + _PADDING), size)
            for index, (x, y) in layout.places.items()
        },
        "metadata": {
            "format": 2,
            "size": _braced(*layout.size),
            "textureFileName": atlas,
            "premultiplyAlpha": False,
        },
    }


def _entry(piece: _Piece, place: tuple[int, int], size: Size) -> dict[str, Any]:
    (left, top), (width, height) = piece.origin, size_of(piece.pixels)
    offset = (left + (width - size[0]) / 2, (size[1] - height) / 2 - top)
    return {
        "frame": _braced(_braced(*place), _braced(width, height)),
        "offset": _braced(*(f"{number:g}" for number in offset)),
        "rotated": False,
        "sourceColorRect": _braced(_braced(left, top), _braced(width, height)),
        "sourceSize": _braced(*size),
    }


def _braced(*parts: object) -> str:
    return "{" + ",".join(map(str, parts)) + "}"
