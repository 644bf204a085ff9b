"""All that the gallery says about one shader."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from timeit import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .._base.wording import counted
from .._check.findings import check_file, several_in
from .._effects.effect import Effect
from .._glsl.errors import LeftOutError, OtherKindError, ShaderError
from .._glsl.files import read_text
from .._image.nan import nan_marks, nan_pixels
from .._image.pixels import Size
from .._image.png import quick_png
from .._params.names import DEFINE
from .._params.parameter import Parameter
from .finding import FoundShader
from .first_look import Look, Looks, own_parameters
from .samples import SIDE

_SECONDS, _FPS, _FEWEST_FRAMES = 2, 10, 4
_ANIMATION_SECONDS = 0.25  # to spend on one, after which a slow shader gets fewer frames
_TIMING_SECONDS, _TIMINGS = 0.03, 5


@dataclass
class Card:
    name: str
    source: str = ""
    size: Size | None = None
    picture: bytes = b""
    """A PNG, or an animated WebP."""
    is_animated: bool = False
    marks: bytes = b""
    """A PNG that covers the NaN pixels."""
    parameters: list[tuple[str, str, str, str]] = field(default_factory=list)
    """Each one's name, help and default, and the value that was picked for it."""
    note: str = ""
    is_guessed: bool = False
    is_dull: bool = False
    nan: str = ""
    cost: float | None = None
    findings: list[str] = field(default_factory=list)
    checked_for: tuple[str, ...] = ()
    error: str = ""
    left_out: str = ""
    """Why it is no sprite shader."""


def drafts_of_card(found: FoundShader) -> Iterator[Card]:
    """The card after each step, so that one which never ends loses only its own part."""
    card = Card(found.name)
    try:
        card.source = _source_of(found)
        found.stages()
        yield card
        _check(found, card)
        yield card
        effect, looks = found.first_look()
        look = looks.best
        _describe(effect, looks, card)
        card.picture = quick_png(look.frame)
        yield card
        card.cost, seconds = _timed(found, effect, look)
        moments = _moments(look, seconds)
        _animate(effect, look, moments, card)
        yield card
        _count_nans(effect, looks, moments, card)
    except LeftOutError as error:
        card.left_out = error.faults[0].message
    except (ValueError, OSError, MemoryError) as error:
        card.error = str(found.in_its_file(error) if isinstance(error, ShaderError) else error)
    yield card


def _source_of(found: FoundShader) -> str:
    if found.number:
        return several_in(found.path)[found.number - 1][0].text
    return read_text("source", found.path)[0]


def _check(found: FoundShader, card: Card) -> None:
    try:
        card.checked_for, findings = check_file(found.path, found.vertex, number=found.number)
    except OtherKindError:  # loading it says so too
        return
    card.findings = [str(each.as_fault()) for each in findings]


def _describe(effect: Effect, looks: Looks, card: Card) -> None:
    look, flaw = looks.best, looks.best.judgement.flaw
    card.size = effect.size
    card.parameters = [
        (name.removeprefix(DEFINE), each.help, _default_of(each), _spelt(look.chosen.get(name)))
        for name, each in own_parameters(effect).items()
    ]
    card.is_guessed, card.is_dull = bool(look.chosen), bool(flaw)
    notes = []
    if look.chosen:
        by_default = looks.by_default.judgement.flaw or "faint"
        notes.append(f"Values were picked: with the defaults, this is {by_default}.")
    if flaw:
        tried = "No values were found that show more" if card.parameters else "It has no parameters"
        notes.append(f"This is {flaw}. {tried}.")
    if look.start:
        notes.append(f"Time was picked to start at {look.start:g} s, since 0 shows little.")
    card.note = " ".join(notes)


def _moments(look: Look, seconds_a_frame: float) -> NDArray[np.float64]:
    """Those of the animation, from its start."""
    count = np.clip(_ANIMATION_SECONDS / seconds_a_frame, _FEWEST_FRAMES, _SECONDS * _FPS)
    return np.linspace(0, _SECONDS, 1 if look.start is None else int(count), endpoint=False)


def _animate(effect: Effect, look: Look, moments: NDArray[np.float64], card: Card) -> None:
    if len(moments) == 1:
        return
    frames = [look.frame, *effect.render(**look.arguments(moments[1:]))]
    if all(np.array_equal(frame, look.frame) for frame in frames):
        return
    # Lossless animations would make the page ten times as large.
    opening, *rest = map(Image.fromarray, frames)
    file = io.BytesIO()
    timing = {"duration": 1000 * _SECONDS // len(frames), "loop": 0, "kmin": 0, "kmax": 1}
    opening.save(file, "WEBP", save_all=True, append_images=rest, quality=80, method=0, **timing)
    card.picture, card.is_animated = file.getvalue(), True


def _count_nans(effect: Effect, looks: Looks, moments: NDArray[np.float64], card: Card) -> None:
    look = looks.best
    by_moment = nan_pixels(effect.raw(**look.arguments(moments[::_FEWEST_FRAMES])))
    shown = np.asarray(by_moment.reshape(-1, *by_moment.shape[-2:]).any(axis=0))
    said = [f"{counted(int(shown.sum()), 'pixel')}, marked in magenta"] * bool(shown.any())
    hides_defaults = (look.chosen or look.start) and looks.by_default.frames
    if hides_defaults and (by_default := int(nan_pixels(effect.raw()).sum())):
        said.append(f"{counted(by_default, 'pixel')} with the defaults")
    card.nan = f"NaN in {', and in '.join(said)}." if said else ""
    card.marks = quick_png(nan_marks(shown)) if shown.any() else b""


def _timed(found: FoundShader, effect: Effect, look: Look) -> tuple[float, float]:
    """Its cost against a plain sprite, and its seconds. The two take turns on a busy machine."""
    if effect.size[0] * effect.size[1] < SIDE**2 / 2:  # or the call itself is all that is timed
        effect = found.load(size=(SIDE, SIDE))
    plain, arguments = found.plain(effect.size), look.arguments()
    own: list[float] = []
    usual: list[float] = []
    while len(own) < _TIMINGS and sum(own) < _TIMING_SECONDS:
        own += repeat(partial(effect.render, **arguments), number=1, repeat=1)
        usual += repeat(plain.render, number=1, repeat=2)
    return min(own) / min(usual), min(own)


def _default_of(parameter: Parameter) -> str:
    if parameter.default is None:
        return "image" if parameter.kind == "image" else "automatic"
    is_switch = parameter.kind == "flag" and not parameter.shape
    return _spelt(bool(parameter.default) if is_switch else parameter.default)


def _spelt(value: Any) -> str:
    if value is None or isinstance(value, str | bool):
        return "" if value is None else str(value)
    numbers = np.ravel(value)
    return ", ".join([f"{each:.4g}" for each in numbers[:9]] + ["..."] * (len(numbers) > 9))
