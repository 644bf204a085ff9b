"""From a command's words to an effect, and the arguments to call it with."""

import argparse
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from .._base.wording import closest
from .._cocos.blend import BLENDS
from .._cocos.engines import ENGINES
from .._effects.effect import Effect
from .._params.names import UNIFORM
from .._params.signature import signature_of
from .options import add_option, parse_define, parse_value
from .parser import Parser
from .textures import add_texture_options, sprites_texture, with_sampling

SHIPPED = ("gas", "moon")

_HELP = ("-h", "--help")


class Request(NamedTuple):
    effect: Effect
    given: dict[str, Any]
    found: argparse.Namespace


def add_sprite_options(parser: Parser) -> None:
    parser.add_argument("--size", nargs="+", metavar="WxH", help="of the sprite, in pixels")
    parser.add_argument(
        "-u", "--uniform", action="append", default=[], metavar="NAME=VALUE", help="by GLSL name"
    )
    add_texture_options(parser)
    parser.set_defaults(settings=[], frames=60)


def add_moon_options(parser: Parser) -> None:
    parser.add_argument(
        "--no-fit", dest="fit", action="store_false", help="do not look for the moon's disc"
    )


def add_shader_options(parser: Parser, engine_flag: str = "--engine") -> None:
    add = parser.add_argument_group("the shader").add_argument
    add("--vertex", type=Path, help="the vertex shader")
    add("--blend", help=f"{', '.join(BLENDS)}, or two GL factors with a comma")
    add("--precision", choices=["high", "mobile"], default="high")
    add(engine_flag, dest="written_for", choices=ENGINES, help="told from the file unless given")
    add("--technique", help="of an effect: its index or name")
    add("-D", "--define", action="append", default=[], metavar="NAME[=VALUE]", help="a macro")


def read_options(parser: Parser, words: list[str]) -> argparse.Namespace:
    """Those that make the effect. The rest come from its parameters, and wait for it."""
    try:
        return parser.parse_known_args([word for word in words if word not in _HELP])[0]
    except ValueError:
        if any(word in _HELP for word in words):
            parser.parse_args(["--help"])
        raise


def read_request(parser: Parser, words: list[str], source: str | Path) -> Request:
    """`source` is one of `SHIPPED`, or a shader's path. The parser gains the effect's options."""
    found = read_options(parser, words)
    effect = _maker(source, found)(sprites_texture(found), size=_size(found.size))
    group = parser.add_argument_group("parameters")
    for name, parameter in effect.parameters.items():
        with suppress(argparse.ArgumentError):  # a uniform called "size" is left to --uniform
            if not name.startswith(UNIFORM):
                add_option(group, parameter)
    found, unknown = parser.parse_known_args(words)
    if unknown:
        match = closest(
            unknown[0].partition("=")[0], re.findall(r"--[\w-]+", parser.format_usage())
        )
        hint = f"did you mean {match!r}?" if match else "--help lists the options"
        raise ValueError(f"unknown argument {unknown[0].strip()!r}; {hint}")

    names = signature_of(effect).names
    texts = dict(found.settings)
    texts |= dict(f"{UNIFORM}{each}".partition("=")[::2] for each in found.uniform)
    parameters = {name: names.lookup(name) for name in texts}
    given = {
        each.name: parse_value(each, texts[name], found.frames) for name, each in parameters.items()
    }
    with_sampling(given, found, [n for n, each in names.accepted.items() if each.kind == "image"])
    return Request(effect, given, found)


def _maker(source: str | Path, found: argparse.Namespace) -> Callable[..., Effect]:
    """Only the effect that is wanted is imported."""
    if source == "gas":
        from .._effects.gas import Gas

        return Gas
    if source == "moon":
        from .._effects.moon import Moon

        return partial(Moon, fit=found.fit)
    from .._effects.shader import Shader

    technique = found.technique
    return partial(
        Shader,
        Path(source),
        vertex=found.vertex,
        blend=tuple(found.blend.split(",")) if "," in (found.blend or "") else found.blend,
        precision=found.precision,
        engine=found.written_for,
        technique=int(technique) if technique and technique.isdecimal() else technique,
        defines=dict(map(parse_define, found.define)),
    )


def _size(words: list[str] | None) -> tuple[int, int] | None:
    if words is None:
        return None
    if not (size := re.fullmatch(r"(\d+)[xX,](\d+)", ",".join(words))):
        raise ValueError(f"--size must be like 640x360, not {' '.join(words).strip()!r}")
    return int(size[1]), int(size[2])
