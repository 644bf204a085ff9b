"""spritefx diff"""

from pathlib import Path

from .._compare.comparison import TOLERANCE, MismatchError, compare
from .._formats.save import save
from .parser import FOUND_FAULT, Parser


def run(parser: Parser, words: list[str]) -> int:
    parser.add_argument("actual", type=Path)
    parser.add_argument("expected", type=Path)
    parser.add_argument("--tolerance", type=int, default=TOLERANCE.default, help=TOLERANCE.help)
    parser.add_argument("-o", "--output", type=Path, help="where to write the diff picture")
    found = parser.parse_args(words)
    try:
        result = compare(found.actual, found.expected, found.tolerance)
    except MismatchError as error:
        print(error)
        return FOUND_FAULT
    if found.output:
        save(result.diff, found.output)
    print(result)
    return 0 if result.ok else FOUND_FAULT
