"""The spritefx command."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from .._base.wording import suggestion
from .._cocos.blend import BLENDS
from .._cocos.engines import ENGINES
from .._cocos.sheet import Sheet
from .._compare.comparison import TOLERANCE, MismatchError, compare
from .._core import BackendError
from .._effects.effect import Effect
from .._effects.gas import Gas
from .._effects.moon import Moon
from .._effects.shader import Shader
from .._formats.save import MAX_SIZE, SUFFIXES, save
from .._params.signature import signature_of
from .._render.runtime import info
from .options import add_option, parse_define, parse_value

_FOUND_FAULT, _FAILED, _INTERRUPTED = 1, 2, 130
_SWEEPS = (
    "Any number, vector or tint can sweep: --phase 0:100:60 makes 60 frames from 0 to 100, "
    "and --center 0,0:640,360 makes as many as --frames says."
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str | None, epilog: str | None = None) -> None:
        super().__init__(
            prog=f"spritefx {command}", description=description, epilog=epilog, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if not words or words[0] in ("-h", "--help"):
            print("usage: spritefx COMMAND [--help]\n")
            print(*(f"  {name:<8}{run.__doc__}" for name, run in _COMMANDS.items()), sep="\n")
            return 0 if words else _FAILED
        if words[0] not in _COMMANDS:
            raise ValueError(f"unknown command {words[0]!r}; {suggestion(words[0], _COMMANDS)}")
        # argparse takes "-100,50" for an option, unless it starts with something else.
        return _COMMANDS[words[0]]([re.sub(r"^-(?=\.?\d)", " -", word) for word in words[1:]])
    except (ValueError, TypeError, OSError, ImportError, MemoryError, BackendError) as error:
        print("spritefx:", re.sub(r"\s*\n\s*", " | ", str(error)), file=sys.stderr)
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _gas(words: list[str]) -> int:
    """Render the battle-royale gas."""
    return _draw(_Parser("gas", _gas.__doc__, _SWEEPS), words, lambda _, **sprite: Gas(**sprite))


def _moon(words: list[str]) -> int:
    """Render the moon."""
    return _draw(_Parser("moon", _moon.__doc__, _SWEEPS), words, lambda _, **sprite: Moon(**sprite))


def _render(words: list[str]) -> int:
    """Render your own sprite shader."""
    parser = _Parser("render", _render.__doc__, f"Each uniform is an option too. {_SWEEPS}")
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="a .effect, a .mtl or a fragment shader"
    )
    parser.add_argument("--vertex", type=Path, help="the vertex shader")
    parser.add_argument("--blend", help=f"{', '.join(BLENDS)}, or two GL factors with a comma")
    parser.add_argument("--precision", choices=["high", "mobile"], default="high")
    parser.add_argument("--engine", choices=ENGINES, help="told from the file unless given")
    parser.add_argument("--technique", help="of an effect: its index or name")
    parser.add_argument(
        "-D", "--define", action="append", default=[], metavar="NAME[=VALUE]", help="a macro"
    )

    def make(found: argparse.Namespace, **sprite: Any) -> Effect:
        blend = tuple(found.blend.split(",")) if "," in (found.blend or "") else found.blend
        technique = found.technique
        return Shader(
            found.file,
            vertex=found.vertex,
            blend=blend,
            precision=found.precision,
            engine=found.engine,
            technique=int(technique) if technique and technique.isdecimal() else technique,
            defines=dict(map(parse_define, found.define)),
            **sprite,
        )

    return _draw(parser, words, make)


def _draw(parser: _Parser, words: list[str], make: Callable[..., Effect]) -> int:
    parser.add_argument("-o", "--output", type=Path, help=f"ends in {', '.join(SUFFIXES)}")
    parser.add_argument("--texture", type=Path, help="an image, or a .plist sprite sheet")
    parser.add_argument("--frame", help="which frame of the sprite sheet")
    parser.add_argument("--size", nargs="+", metavar="WxH", help="of the sprite, in pixels")
    parser.add_argument("--frames", type=int, default=60, help="in a sweep (default: 60)")
    parser.add_argument("--fps", type=float, default=30, help="of an animation (default: 30)")
    parser.add_argument("--max-size", type=int, default=MAX_SIZE.default, help=MAX_SIZE.help)
    parser.add_argument(
        "--overwrite", action="store_true", help="let a sheet replace files that are not its own"
    )
    parser.add_argument(
        "-u", "--uniform", action="append", default=[], metavar="NAME=VALUE", help="by GLSL name"
    )
    parser.set_defaults(settings=[])

    # The remaining options come from the effect, so it is made first and the words read again.
    asks_help = not {"-h", "--help"}.isdisjoint(words)
    try:
        found, _ = parser.parse_known_args([word for word in words if word not in ("-h", "--help")])
    except ValueError:
        if asks_help:
            parser.parse_args(["--help"])
        raise
    effect = make(found, texture=_texture(found), size=_size(found.size))
    for parameter in effect.parameters.values():
        with suppress(argparse.ArgumentError):  # a uniform called "size" is left to --uniform
            add_option(parser, parameter)
    found, unknown = parser.parse_known_args(words)
    if unknown:
        options = [f"--{name}" for name in effect.parameters]
        raise ValueError(f"unknown argument {unknown[0]!r}; {suggestion(unknown[0], options)}")
    if found.output is None:
        raise ValueError("say where to write the result, such as -o out.png")

    signature = signature_of(effect)
    texts = dict(found.settings)
    texts |= dict(f"uniforms.{each}".partition("=")[::2] for each in found.uniform)
    given = {
        name: parse_value(signature.names.lookup(name), text, found.frames)
        for name, text in texts.items()
    }
    frames = effect.frames(**given)
    picture = frames[0] if len(frames) == 1 else frames
    save(picture, found.output, found.fps, overwrite=found.overwrite, max_size=found.max_size)
    return 0


def _texture(found: argparse.Namespace) -> Any:
    if not found.texture or found.texture.suffix.lower() != ".plist":
        if found.frame:
            raise ValueError("--frame needs a .plist sprite sheet as --texture")
        return found.texture
    sheet = Sheet(found.texture)
    if found.frame not in sheet:
        raise ValueError(
            f"--frame must name a frame of the sheet; {suggestion(found.frame or '', sheet)}"
        )
    return sheet[found.frame]


def _size(words: list[str] | None) -> tuple[int, int] | None:
    if words is None:
        return None
    if not (size := re.fullmatch(r"(\d+)[xX,](\d+)", ",".join(words))):
        raise ValueError(f"--size must be like 640x360, not {' '.join(words).strip()!r}")
    return int(size[1]), int(size[2])


def _check(words: list[str]) -> int:
    """Say whether shaders will run in their engines, and exit with 1 if not."""
    from .check import report

    parser = _Parser("check", _check.__doc__)
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    parser.add_argument("--vertex", type=Path, help="the vertex shader to link with")
    parser.add_argument("--engine", choices=ENGINES, help="unless given, all that it could be for")
    found = parser.parse_args(words)
    return 0 if report(found.paths, found.vertex, ENGINES.get(found.engine)) else _FOUND_FAULT


def _diff(words: list[str]) -> int:
    """Compare two images or animations, and exit with 1 if they differ."""
    parser = _Parser("diff", _diff.__doc__)
    parser.add_argument("actual", type=Path)
    parser.add_argument("expected", type=Path)
    parser.add_argument("--tolerance", type=int, default=TOLERANCE.default, help=TOLERANCE.help)
    parser.add_argument("-o", "--output", type=Path, help="where to write the diff picture")
    found = parser.parse_args(words)
    try:
        result = compare(found.actual, found.expected, found.tolerance)
    except MismatchError as error:
        print(error)
        return _FOUND_FAULT
    if found.output:
        save(result.diff, found.output)
    print(result)
    return 0 if result.ok else _FOUND_FAULT


def _info(words: list[str]) -> int:
    """Say which OpenGL is in use."""
    _Parser("info", _info.__doc__).parse_args(words)
    print(info())
    return 0


_COMMANDS = {
    "gas": _gas,
    "moon": _moon,
    "render": _render,
    "check": _check,
    "diff": _diff,
    "info": _info,
}
