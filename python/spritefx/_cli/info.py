"""spritefx info"""

from .._render.runtime import info
from .parser import Parser


def run(parser: Parser, words: list[str]) -> int:
    parser.parse_args(words)
    print(info())
    return 0
