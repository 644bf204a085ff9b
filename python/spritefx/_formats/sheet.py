"""Cocos sprite sheets: atlas pages, their frame lists, and an animation that names the frames."""

import html
import math
import plistlib
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np

from .._files.staging import Staging
from .._image.pixels import Pixels, Size, format_size, to_png
from .clip import Clip

MAX_PAGE_SIDE = 4096

# Each frame's edge is repeated this far, so that a linear filter never reaches a neighbour.
_PADDING = 2


def write_sheet(clip: Clip, path: Path, staging: Staging) -> None:
    width, height = clip.size
    cell = (width + 2 * _PADDING, height + 2 * _PADDING)
    per_page = (MAX_PAGE_SIDE // cell[0]) * (MAX_PAGE_SIDE // cell[1])
    if not per_page:
        raise ValueError(
            f"a {format_size(clip.size)} frame and its padding do not fit on a sheet: "
            f"pages stop at {MAX_PAGE_SIDE} pixels a side, which phones can load"
        )
    frames = iter(clip)
    names: list[str] = []
    pages: list[str] = []
    for number in count(1):
        if not (members := list(islice(frames, per_page))):
            break
        page = path if number == 1 else path.with_stem(f"{path.stem}-{number}")
        atlas, origins = _pack(members, cell)
        page_names = [f"{path.stem}_{len(names) + i:04}.png" for i in range(len(members))]
        atlas_path = _atlas_for(page)
        frame_list = {
            "frames": {
                name: _entry(origin, clip.size)
                for name, origin in zip(page_names, origins, strict=True)
            },
            "metadata": {
                "format": 2,
                "size": f"{{{atlas.shape[1]},{atlas.shape[0]}}}",
                "textureFileName": atlas_path.name,
                "premultiplyAlpha": False,
            },
        }
        staging.write(atlas_path, to_png(atlas))
        staging.write(page, plistlib.dumps(frame_list, sort_keys=False))
        names += page_names
        pages.append(page.name)
    animation = {
        "animations": {path.stem: {"delay": 1 / clip.fps, "frames": names}},
        "properties": {"format": 1, "spritesheets": pages},
    }
    staging.write(path.with_stem(f"{path.stem}-animation"), plistlib.dumps(animation))


def _atlas_for(page: Path) -> Path:
    """NAME.png, unless that is some other picture, such as the art that the frames came from."""
    usual = page.with_suffix(".png")
    listed = f"<string>{html.escape(usual.name, quote=False)}</string>".encode()
    if not usual.exists() or (page.exists() and listed in page.read_bytes()):
        return usual
    return page.with_suffix(".atlas.png")


def _pack(frames: list[Pixels], cell: Size) -> tuple[Pixels, list[tuple[int, int]]]:
    """A grid that is as near to square as the page allows, and where each frame starts in it."""
    width, height = cell
    squarest = math.ceil(math.sqrt(len(frames) * height / width))
    fewest = math.ceil(len(frames) / (MAX_PAGE_SIDE // height))
    columns = min(max(squarest, fewest), MAX_PAGE_SIDE // width, len(frames))
    atlas = np.zeros((math.ceil(len(frames) / columns) * height, columns * width, 4), np.uint8)
    origins = []
    for index, frame in enumerate(frames):
        x, y = index % columns * width, index // columns * height
        atlas[y : y + height, x : x + width] = np.pad(
            frame, ((_PADDING, _PADDING), (_PADDING, _PADDING), (0, 0)), mode="edge"
        )
        origins.append((x + _PADDING, y + _PADDING))
    return atlas, origins


def _entry(origin: tuple[int, int], size: Size) -> dict[str, Any]:
    braced_origin, braced_size = (f"{{{x},{y}}}" for x, y in (origin, size))
    return {
        "frame": f"{{{braced_origin},{braced_size}}}",
        "offset": "{0,0}",
        "rotated": False,
        "sourceColorRect": f"{{{{0,0}},{braced_size}}}",
        "sourceSize": braced_size,
    }
