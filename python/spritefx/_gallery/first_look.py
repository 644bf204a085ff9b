"""Finding values with which a shader shows what it does, where its defaults do not.

It goes by pictures alone, and never by the clock, so that it always chooses the same.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .._effects.effect import Effect
from .._effects.users_sprite import UsersSprite
from .._glsl.errors import ShaderError
from .._image.pixels import Pixels
from .._params.names import DEFINE
from .._params.parameter import Parameter
from .._params.signature import signature_of
from .._params.subject import Values
from .._params.texture import Texture
from .candidates import NOISE, candidates, is_unset
from .judging import TELLING, Judge, Judgement, differ
from .samples import sample_noise

_TIMES = (0.0, 0.3, 0.7, 1.6, 4.3)
_GOOD = 0.9
_MOST_TRIES = 60
_MOST_MACROS_TRIED = 6  # each costs a compile


@dataclass(frozen=True)
class Look:
    chosen: Values
    """In place of defaults, as they can be shown to the user."""
    start: float | None
    """The first moment at which it tells most. None if the shader does not read the time."""
    flaw_by_default: str
    flaw: str
    """Each is empty if the picture is telling."""

    def arguments(self, seconds_on: Any = 0.0) -> Values:
        time = {} if self.start is None else {"time": self.start + np.asarray(seconds_on)}
        return _arguments(self.chosen) | time


class _Trial(NamedTuple):
    chosen: Values
    judgement: Judgement
    start: float | None
    frames: list[Pixels]


def first_look(effect: Effect, plain: Pixels) -> Look:
    """`plain` is its sprite with no shader."""
    search = _Search(effect, Judge(plain))
    by_default = search.best
    if by_default.judgement.score < TELLING:
        search.run()
    best = search.best if search.best.judgement.score > by_default.judgement.score else by_default
    return Look(best.chosen, best.start, by_default.judgement.flaw, best.judgement.flaw)


def own_parameters(effect: Effect) -> dict[str, Parameter]:
    """Its uniforms and macros, without those that every sprite has."""
    names = signature_of(effect).names
    return {
        name: each
        for name, each in effect.parameters.items()
        if name not in names.own or name.startswith(DEFINE)
    }


def _arguments(chosen: Values) -> Values:
    noise = Texture(sample_noise(), wrap="repeat") if NOISE in chosen.values() else None
    return {name: noise if value is NOISE else value for name, value in chosen.items()}


class _Search:
    """It sets all that is unset at once, and then varies one parameter at a time."""

    def __init__(self, effect: Effect, judge: Judge) -> None:
        self._effect, self._judge = effect, judge
        self._signature = signature_of(effect)
        assert isinstance(self._signature.subject, UsersSprite)
        self._sprite = self._signature.subject
        self._parameters = own_parameters(effect)
        self._tries = 0
        self.best = self._trial({})

    def run(self) -> None:
        options = {
            name: found
            for turn, (name, each) in enumerate(self._parameters.items())
            if (found := candidates(each, self._effect.size, turn))
        }
        unset = {name: options[name][0] for name in options if self._is_unset(name)}
        macros = [name for name in options if name.startswith(DEFINE)]
        numbers = sorted(options.keys() - macros, key=lambda name: (name not in unset, name))
        macros.sort(key=lambda name: name != f"{DEFINE}USE_TEXTURE")

        self._try(unset, is_forced=True)
        self._vary({name: options[name] for name in numbers})
        for name in macros[:_MOST_MACROS_TRIED]:
            if self.best.judgement.score < TELLING:
                self._try(self.best.chosen | {name: options[name][0]})
        self._drop_what_is_idle()

    def _is_unset(self, name: str) -> bool:
        parameter = self._parameters[name]
        if parameter.kind == "image":
            return not self._sprite.has_image_for(name)
        return is_unset(parameter) and not name.startswith(DEFINE)

    def _vary(self, options: dict[str, list[Any]]) -> None:
        """Every parameter's likeliest values before any one's least likely."""
        unread = self._sprite.unread(self._signature.defaults.values)
        for rank in range(max(map(len, options.values()), default=0)):
            for name, values in options.items():
                if self.best.judgement.score >= _GOOD or self._tries >= _MOST_TRIES:
                    return
                is_kept = self._parameters[name].kind == "image" and not self._is_unset(name)
                if rank < len(values) and name not in unread and not is_kept:
                    self._try(self.best.chosen | {name: values[rank]})
                if rank == 1 and name in self.best.chosen:  # its default may have been right
                    self._try({k: v for k, v in self.best.chosen.items() if k != name})

    def _try(self, chosen: Values, *, is_forced: bool = False) -> None:
        if chosen == self.best.chosen:
            return
        self._tries += 1
        try:
            trial = self._trial(chosen)
        except ShaderError:  # a loop that these values make endless, or a macro that is broken
            return
        if is_forced or trial.judgement.score > self.best.judgement.score + 0.02:
            self.best = trial

    def _drop_what_is_idle(self) -> None:
        for name in list(self.best.chosen)[:_MOST_TRIES]:
            try:
                trial = self._trial({k: v for k, v in self.best.chosen.items() if k != name})
            except ShaderError:
                continue
            if trial.start == self.best.start and not any(
                map(differ, trial.frames, self.best.frames)
            ):
                self.best = trial

    def _trial(self, chosen: Values) -> _Trial:
        arguments = _arguments(chosen)
        if not self._sprite.reads_time(self._signature.bind(arguments).values):
            frame = self._effect.render(**arguments)
            return _Trial(chosen, self._judge(frame), None, [frame])
        frames = list(self._effect.render(**arguments | {"time": _TIMES}))
        judgements = list(map(self._judge, frames))
        top = max(each.score for each in judgements)
        first = next(i for i, each in enumerate(judgements) if each.score >= 0.8 * top)
        judgement = judgements[first]
        if not any(differ(frames[0], frame) for frame in frames[1:]) and top >= TELLING:
            judgement = Judgement(0.22, "standing still")
        return _Trial(chosen, judgement, _TIMES[first], frames)
