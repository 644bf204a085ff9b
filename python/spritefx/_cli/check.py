"""spritefx check"""

from collections.abc import Iterable
from pathlib import Path

from .._check.findings import check_file
from .._check.folders import shaders_in
from .._cocos.engines import ENGINES
from .._cocos.engines.engine import Engine
from .._glsl.errors import OtherKindError
from .parser import FOUND_FAULT, Parser


def run(parser: Parser, words: list[str]) -> int:
    parser.add_argument("paths", metavar="PATH", nargs="+", type=Path, help="a file or a folder")
    parser.add_argument("--vertex", type=Path, help="the vertex shader to link with")
    parser.add_argument("--engine", choices=ENGINES, help="unless given, all that it could be for")
    found = parser.parse_args(words)
    return 0 if _report(found.paths, found.vertex, ENGINES.get(found.engine)) else FOUND_FAULT


def _report(paths: Iterable[Path], vertex: Path | None, engine: Engine | None) -> bool:
    """Returns whether all is well. A finding in a file that several include is printed once."""
    printed: set[str] = set()
    for path in paths:
        shaders = list(shaders_in(path)) if path.is_dir() else [(path, None)]
        if not shaders:
            raise ValueError(f"there is no shader or effect in {path}")
        for file, namesake in shaders:
            try:
                verdict = check_file(file, vertex or namesake, engine)
            except OtherKindError as error:
                print(f"{file}: skipped: {error.faults[0].message}" if file != path else error)
                printed.update([str(error)] * (file == path))
                continue
            for text in (str(finding.as_fault()) for finding in verdict.findings):
                if text not in printed:
                    print(text)
                    printed.add(text)
            if not verdict.findings:
                print(f"{file}: ok [{', '.join(verdict.engines)}]")
    return not printed
