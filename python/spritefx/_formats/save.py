"""Saving frames, in the format that a file's suffix names."""

import os
from pathlib import Path

from .._base.limits import MAX_SIDE
from .._files.file_set import FileSet
from .._image.animation import FramesLike
from .._image.pixels import FilePath
from .._image.png import quick_png
from .._params.parameter import Parameter, as_single
from .clip import Clip
from .progress import Progress

SUFFIXES = (".png", ".apng", ".webp", ".gif", ".mp4", ".npy", ".plist")
MAX_SIZE = Parameter(
    "max_size", "The longest side of a sheet's page", 4096, "integer", (), (8, MAX_SIDE)
)


def save(
    frames: FramesLike,
    path: FilePath,
    fps: float = 30,
    *,
    overwrite: bool = False,
    max_size: int = 4096,
    progress: bool = True,
) -> Path:
    """Write a frame or an animation. If anything goes wrong, earlier files stay as they were.

    Parameters
    ----------
    frames : image, animated file, array of shape (..., H, W, 4), or iterable of images
        `Effect.frames` keeps memory flat however long the animation is.
    path : path
        Ends in .png (animated for several frames), .webp, .gif, .mp4, .npy, or .plist for a Cocos
        sprite sheet. GIF dithers alpha, and MP4 lays the frames over black.
    fps : float
    overwrite : bool
        A sheet is several files. Whether those beside `path` may replace any that spritefx did not
        write, or that have changed since.
    max_size : int
        The longest side of a sheet's page, in pixels.
    progress : bool
        Whether a job that takes over two seconds shows a progress bar.

    Returns
    -------
    Path

    Raises
    ------
    FileExistsError
        Before anything is written, if such a file is in the way.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a file's path, not {type(path).__name__}")
    path = Path(path)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(f"path must end in one of {', '.join(SUFFIXES)}, not {path.name!r}")
    max_side = int(as_single(MAX_SIZE, max_size))
    clip = Clip(frames, fps)
    with Progress(path.name, clip.count) as bar, FileSet(path.name, overwrite=overwrite) as files:
        if progress and clip.count != 1:
            clip.on_frame = bar.advance
        _write(clip, path, files, max_side)
    return path


def _write(clip: Clip, path: Path, files: FileSet, max_side: int) -> None:
    """Only the format that is asked for is imported, since a command should start quickly."""
    match path.suffix.lower():
        case ".plist":
            from .sheet import write_sheet

            return write_sheet(clip, path, files, max_side)
        case ".webp":
            from .webp import write_webp as write
        case ".gif":
            from .gif import write_gif as write
        case ".mp4":
            from .mp4 import write_mp4 as write
        case ".npy":
            from .npy import write_npy as write
        case _ if clip.count == 1:
            return files.add_named(path, quick_png(clip.first))
        case _:
            from .._image.apng import write_png

            return write_png(clip, clip.fps, files.open_named(path))
    return write(clip, files.open_named(path))
