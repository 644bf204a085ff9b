"""spritefx gallery"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from .._base.wording import counted
from .._files.file_set import FileSet
from .._gallery.crew import make_cards
from .._gallery.finding import find_shaders
from .._gallery.page import page_of, tally
from .._params.parameter import Parameter, as_single
from .._render.runtime import info
from .parser import Parser
from .textures import add_texture_options, sprites_texture, with_sampling

_PAGE = Path("gallery.html")
_TIMEOUT = Parameter("--timeout", "seconds for one shader", 10.0, range=(0.1, 86_400))


def run(parser: Parser, words: list[str]) -> int:
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="a project, or any folder of shaders")
    add("-o", "--output", type=Path, help=f"the page (default: {_PAGE})")
    add("--timeout", type=float, default=_TIMEOUT.default, help=f"{_TIMEOUT.help} (default: 10)")
    add_texture_options(parser)
    found = parser.parse_args(words)
    with_sampling({}, found, samplers=())
    page, seconds = found.output or _PAGE, as_single(_TIMEOUT, found.timeout)
    if page.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"the page must end in .html, not {page.name!r}")
    shaders = find_shaders(found.folder, sprites_texture(found))
    info()  # with no OpenGL, one error says more than one on every card

    with FileSet("gallery") as files:
        write: Callable[[bytes], object] = partial(files.add, page)
        if found.output:
            write = files.open_named(page).write  # now, so that a bad path costs no waiting
        elif page.exists() and not files.owns(page):
            raise FileExistsError(f"{page} is not spritefx's own: name the page with -o")
        with tqdm(total=len(shaders), unit="shader", leave=False) as progress:
            cards = make_cards(shaders, seconds, progress.update)
        write(page_of(found.folder, cards))

    shown = [card for card in cards if not card.left_out]
    counts = tally(shown) | {"left out": len(cards) - len(shown)}
    summary = ", ".join(f"{tag} {count}" for tag, count in counts.items() if count)
    print(f"{page}: {counted(len(shown), 'shader')}" + f" ({summary})" * bool(summary))
    return 0
