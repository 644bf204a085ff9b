"""Finding values with which a shader shows what it does, where its defaults do not.

It goes by pictures alone, and never by the clock, so that it always chooses the same.
"""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._effects.effect import Effect
from .._effects.users_sprite import UsersSprite
from .._glsl.cost import Cost, estimate
from .._glsl.errors import ShaderError
from .._glsl.unit import Unit
from .._image.pixels import Pixels
from .._params.names import DEFINE
from .._params.parameter import Parameter
from .._params.signature import signature_of
from .._params.subject import Values
from .candidates import Sample, candidates, images_for, is_unset
from .judging import TELLING, Judge, Judgement, differ
from .samples import noise_texture

_TIMES = (0.0, 0.3, 0.7, 1.6, 4.3)
_STILL, _FAINT, _GOOD = TELLING - 0.03, 0.6, 0.9
_MOST_TRIES = 60
_MOST_SECONDS = 1.5  # of drawing in all, as judged from the shader's text
_OPEN_LOOP_SECONDS = 0.04  # assumed for a try, where the text does not bound a loop
_MOST_MACROS_TRIED = 4  # one by one, since each costs a compile
_USE_TEXTURE = f"{DEFINE}USE_TEXTURE"
_STOCK_MACROS = re.compile(  # of the engine's own sprite effect, from which most are copied
    rf"{DEFINE}(USE_(TEXTURE|ALPHA_TEST|LOCAL|PIXEL_ALIGNMENT|INSTANCING)|SAMPLE_FROM_RT|IS_GRAY)"
)


@dataclass(frozen=True)
class Look:
    chosen: Values
    """In place of defaults, as they can be shown to the user."""
    settings: Values
    """The same, as an effect takes them."""
    start: float | None
    """The first moment at which it tells most. None if the shader does not read the time."""
    judgement: Judgement
    frames: list[Pixels]
    """At each of the moments that were tried. There are none if it cannot be drawn."""

    @property
    def frame(self) -> Pixels:
        return self.frames[_TIMES.index(self.start or 0)]

    def arguments(self, seconds_on: Any = 0.0) -> Values:
        time = {} if self.start is None else {"time": self.start + np.asarray(seconds_on)}
        return self.settings | time


class Looks(NamedTuple):
    by_default: Look
    best: Look


def first_look(effect: Effect, texture: Any, plain: Pixels) -> Looks:
    """`plain` is its sprite, which has that texture, with no shader."""
    search = _Search(effect, texture, plain)
    by_default = search.best
    score = by_default.judgement.score
    if score < TELLING or (score < _FAINT and search.lacks_defaults()):
        search.run()
    if search.error and not search.best.frames:
        raise search.error
    is_better = search.best.judgement.score > score + (0.2 if score >= TELLING else 0)
    return Looks(by_default, search.best if is_better else by_default)


def own_parameters(effect: Effect) -> dict[str, Parameter]:
    """Its uniforms and then its macros, without what every sprite has."""
    own, parameters = signature_of(effect).names.own, effect.parameters
    uniforms = {name: each for name, each in parameters.items() if name not in own}
    return uniforms | {name: each for name, each in parameters.items() if name.startswith(DEFINE)}


class _Search:
    """It sets all that is unset at once, and then varies one parameter at a time."""

    def __init__(self, effect: Effect, texture: Any, plain: Pixels) -> None:
        self._effect, self._signature = effect, signature_of(effect)
        assert isinstance(self._signature.subject, UsersSprite)
        self._sprite = self._signature.subject
        self._images = {Sample.SPRITE: texture, Sample.NOISE: noise_texture()}
        self._judge = Judge(plain, is_of_sprite=any(p.samplers for p in self._sprite.painters))
        self._parameters = own_parameters(effect)
        self._tries, self._seconds = 0, 0.0
        self._costs: dict[Unit, Cost] = {}
        self.error: ShaderError | None = None
        try:
            self.best = self._look({})
        except ShaderError as error:  # such as a loop whose step is a uniform, and so 0
            if not self.lacks_defaults():
                raise
            self.error, self.best = error, Look({}, {}, None, Judgement(-1, "an endless loop"), [])

    def lacks_defaults(self) -> bool:
        """In an effect, a 0 is its author's choice. In a classic shader it waits for the game."""
        is_classic = not self._sprite.loaded.engine.is_creator
        return is_classic and any(map(is_unset, self._parameters.values()))

    def run(self) -> None:
        options = self._options()
        unset = {name: options[name][0] for name in options if is_unset(self._parameters[name])}
        if self._is_off(_USE_TEXTURE):
            unset[_USE_TEXTURE] = True
        self._try(unset, by=-1)
        if not self.best.frames:  # each further try would run to the loop limit too
            return

        macros = [n for n in self._parameters if self._is_off(n) and not _STOCK_MACROS.fullmatch(n)]
        for some in dict.fromkeys([tuple(macros), *zip(macros[:_MOST_MACROS_TRIED])]):
            if self.best.judgement.score < TELLING:
                self._try(self.best.chosen | dict.fromkeys(some, True), by=-0.01)
        # An effect's own values are better than ours, once its macros let them show.
        has_only_macros = {name.startswith(DEFINE) for name in self.best.chosen} == {True}
        if self.best.judgement.score < TELLING or not has_only_macros:
            self._vary(dict(sorted(options.items(), key=lambda item: item[0] not in unset)))
        self._drop_what_is_idle()

    def _options(self) -> dict[str, list[Any]]:
        engine = self._sprite.loaded.engine
        samplers = [name for painter in self._sprite.painters for name in painter.samplers]
        bare = [name for name in samplers if self._sprite.lacks_image_for(name)]
        options = images_for(bare, has_sprite=bare != samplers, is_creator=engine.is_creator)
        is_open_ended = any(cost.turn_ns for cost in self._costs.values())
        for turn, (name, each) in enumerate(self._parameters.items()):
            if each.kind != "image" and not (name.startswith(DEFINE) and each.kind != "choice"):
                options[name] = candidates(each, self._effect.size, turn, is_wary=is_open_ended)
        return {
            name: found for name, found in options.items() if found and name in self._parameters
        }

    def _is_off(self, name: str) -> bool:
        parameter = self._parameters.get(name) if name.startswith(DEFINE) else None
        return bool(parameter and parameter.kind == "flag" and not parameter.default)

    def _vary(self, options: dict[str, list[Any]]) -> None:
        """Every parameter's likeliest values before any one's least likely."""
        unread = self._sprite.unread(self._signature.bind(self.best.settings).values)
        for rank in range(max(map(len, options.values()), default=0)):
            for name, values in options.items():
                if self.best.judgement.score >= _GOOD or self._is_spent():
                    return
                if rank == 0 and name in self.best.chosen:  # its default may have been right
                    self._try(_without(self.best.chosen, name))
                if rank < len(values) and name not in unread:
                    self._try(self.best.chosen | {name: values[rank]})

    def _drop_what_is_idle(self) -> None:
        for name in list(self.best.chosen)[:_MOST_TRIES]:
            if name.startswith(DEFINE) or self._seconds > 2 * _MOST_SECONDS:
                continue
            with suppress(ShaderError):
                look = self._look(_without(self.best.chosen, name))
                if not any(map(differ, look.frames, self.best.frames)):
                    self.best = look

    def _is_spent(self) -> bool:
        return self._tries >= _MOST_TRIES or self._seconds > _MOST_SECONDS

    def _costs_with(self, values: Values) -> list[Cost]:
        units = [each.shader.fragment for each in self._sprite.painters_for(values)]
        self._costs |= {unit: estimate(unit) for unit in units if unit not in self._costs}
        return [self._costs[unit] for unit in units]

    def _try(self, chosen: Values, by: float = 0.02) -> None:
        """Keep these values if they raise the score by more than that."""
        if chosen != self.best.chosen:
            self._tries += 1
            with suppress(ShaderError):  # a loop that they make endless, or a macro that is broken
                look = self._look(chosen)
                if look.judgement.score > self.best.judgement.score + by:
                    self.best = look

    def _look(self, chosen: Values) -> Look:
        settings = {
            name: self._images[value] if isinstance(value, Sample) else value
            for name, value in chosen.items()
        }
        values = self._signature.bind(settings).values
        reads_time = self._sprite.reads_time(values)
        pixels = math.prod(self._effect.size) * (len(_TIMES) if reads_time else 1)
        for pixel_ns, turn_ns in self._costs_with(values):
            self._seconds += pixels * pixel_ns / 1e9 + _OPEN_LOOP_SECONDS * bool(turn_ns)
        if not reads_time:
            frame = self._effect.render(**settings)
            return Look(chosen, settings, None, self._judge(frame), [frame])
        frames = list(self._effect.render(time=_TIMES, **settings))
        judgements = list(map(self._judge, frames))
        top = max(each.score for each in judgements)
        first = next(i for i, each in enumerate(judgements) if each.score >= min(top, _FAINT))
        judgement = judgements[first]._replace(score=top)
        moves = any(differ(frames[0], frame) for frame in frames[1:])
        if moves != (top >= TELLING):  # even one flat colour is telling if it changes
            judgement = Judgement(TELLING, "") if moves else Judgement(_STILL, "standing still")
        return Look(chosen, settings, _TIMES[first], judgement, frames)


def _without(chosen: Values, name: str) -> Values:
    return {key: value for key, value in chosen.items() if key != name}
