"""spritefx render, spritefx gas and spritefx moon"""

import copy
import os
import time
from collections.abc import Iterator
from pathlib import Path

from .._base.stamps import POLL_SECONDS, Stamps
from .._formats.numbered import is_numbered, save_numbered
from .._formats.save import MAX_SIZE, SUFFIXES, save
from .._glsl.errors import ShaderError
from .._params.reloading import source_files
from .._params.signature import signature_of
from .effects import (
    SHIPPED,
    Request,
    add_moon_options,
    add_shader_options,
    add_sprite_options,
    read_options,
    read_request,
)
from .parser import Parser, is_users_error, report_error

_SWEEPS = (
    "Any number, vector or tint can sweep: --opacity 0:1:30 makes 30 frames from 0 to 1, "
    "and --tint red:blue makes as many as --frames says."
)


def run(parser: Parser, words: list[str]) -> int:
    parser.epilog = _SWEEPS
    add = parser.add_argument
    add("-o", "--output", type=Path, help=f"{', '.join(SUFFIXES)}, or numbered as in f_%%03d.png")
    add("--frames", type=int, help="in a sweep (default: 60)")
    add("--fps", type=float, default=30, help="of an animation (default: 30)")
    add("--max-size", type=int, default=MAX_SIZE.default, help=MAX_SIZE.help)
    add("--overwrite", action="store_true", help="let a set of files replace others' files")
    add_sprite_options(parser)
    if parser.command == "moon":
        add_moon_options(parser)
    if parser.command in SHIPPED:
        _write(read_request(parser, words, parser.command))
        return 0

    add("file", metavar="FILE", type=Path, help="a .effect, a .mtl or a fragment shader")
    add("--watch", action="store_true", help="render again whenever one of its files is saved")
    add_shader_options(parser)
    parser.epilog = f"Each uniform is an option too. {_SWEEPS}"
    found = read_options(parser, words)
    if found.watch and found.output:
        _watch(parser, words)
    _write(read_request(parser, words, found.file))
    return 0


def _write(request: Request) -> None:
    effect, given, found = request
    if found.output is None:
        raise ValueError("say where to write the result, such as -o out.png")
    frames = effect.frames(**given)
    if is_numbered(found.output):
        save_numbered(frames, found.output, overwrite=found.overwrite)
    else:
        picture = frames[0] if len(frames) == 1 else frames
        save(picture, found.output, found.fps, overwrite=found.overwrite, max_size=found.max_size)


def _watch(parser: Parser, words: list[str]) -> None:
    """Until Ctrl-C. After an error, the last good picture stays."""
    found, stamps = read_options(parser, words), Stamps()
    if not found.file.is_file():
        raise ValueError(f"there is no file {str(found.file)!r} to watch")

    def follow(*paths: Path | None) -> None:
        """Never the output, which would set off a render after every render."""
        stamps.add(path for path in paths if path and path.resolve() != found.output.resolve())

    follow(found.file, found.vertex, found.texture, *_files_among(words))
    print(f"watching {found.file}; Ctrl-C ends it", flush=True)
    while True:
        try:
            # An edit may bring other uniforms, and so other options.
            request = read_request(copy.deepcopy(parser), words, found.file)
            follow(*source_files(signature_of(request.effect)))
            _write(request)
            print(f"{time.strftime('%H:%M:%S')} wrote {found.output}", flush=True)
        except Exception as error:
            if not is_users_error(error):
                raise
            if isinstance(error, ShaderError) and error.file:
                follow(Path(error.file))
            report_error(error)
        while not stamps.changed():
            time.sleep(POLL_SECONDS)


def _files_among(words: list[str]) -> Iterator[Path]:
    """Such as a background, or a sampler's image."""
    texts = (word.rpartition("=")[2] for word in words)
    return (Path(text) for text in texts if os.path.isfile(text))  # noqa: PTH113 (long text is no error)
