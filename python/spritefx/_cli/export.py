"""spritefx export"""

from pathlib import Path

from .._cocos.engines import ENGINES
from .effects import (
    add_moon_options,
    add_shader_options,
    add_sprite_options,
    read_options,
    read_request,
)
from .parser import Parser


def run(parser: Parser, words: list[str]) -> int:
    parser.epilog = "Each parameter of the effect is an option too."
    add = parser.add_argument
    add("source", metavar="SOURCE", help="gas, moon, a .effect, a .mtl or a fragment shader")
    add("-o", "--output", metavar="FOLDER", type=Path, help="where the files go")
    add("--engine", choices=ENGINES, help="to write for; unless given, the shader's own")
    add("--overwrite", action="store_true", help="replace files that are not spritefx's own")
    add_moon_options(parser)
    add_sprite_options(parser)
    add_shader_options(parser, "--written-for")
    effect, given, found = read_request(parser, words, read_options(parser, words).source)
    if found.output is None:
        raise ValueError("say which folder to write to, such as -o res/shaders")
    written = effect.export(found.output, engine=found.engine, overwrite=found.overwrite, **given)
    print(*written, sep="\n")
    return 0
