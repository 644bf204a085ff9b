"""A PNG file for each frame, named as in f_%03d.png."""

import re
from pathlib import Path

from .._base.parallel import in_parallel
from .._files.file_set import FileSet
from .._image.animation import FramesLike
from .._image.png import quick_png
from .clip import Clip

_NUMBER = re.compile(r"%(\d?\d)?d(?![A-Za-z])")  # 50%discount.png is a plain name


def is_numbered(path: Path) -> bool:
    return bool(_NUMBER.search(path.name))


def save_numbered(frames: FramesLike, pattern: Path, *, overwrite: bool) -> None:
    """From number 0. What is left of an earlier, longer run goes."""
    if pattern.suffix.lower() != ".png":
        raise ValueError(f"numbered frames must end in .png, not {pattern.name!r}")

    def path_of(number: int) -> Path:
        return pattern.with_name(
            _NUMBER.sub(lambda place: str(number).zfill(int(place[1] or 0)), pattern.name)
        )

    with FileSet(pattern.name, overwrite=overwrite) as files:
        count = 0
        for count, png in enumerate(in_parallel(quick_png, Clip(frames, fps=1)), 1):
            files.add(path_of(count - 1), png)
        while path_of(count).exists():
            files.remove_stale(path_of(count))
            count += 1
