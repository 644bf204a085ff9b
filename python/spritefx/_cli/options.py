"""Parameters as command-line options, and their values as text."""

import argparse
import math
import re
from typing import Any

import numpy as np

from .._params.colors import as_colors, parse_css
from .._params.parameter import Parameter, as_numbers

_WORDS = {"true": 1, "yes": 1, "on": 1, "false": 0, "no": 0, "off": 0}
_MOST_FRAMES = 10**7


def add_option(group: Any, parameter: Parameter) -> None:
    """Add --NAME to a group of a parser. It gathers (name, text) into `settings`."""

    class Gather(argparse.Action):
        def __call__(
            self,
            _: argparse.ArgumentParser,
            found: argparse.Namespace,
            words: Any,
            flag: Any = None,
        ) -> None:
            text = ",".join(words) if isinstance(words, list) else words
            found.settings = [*found.settings, (parameter.name, text)]

    default = parameter.default
    shown = "" if default is None or isinstance(default, list) else f" (default: {default})"
    flags = dict.fromkeys(f"--{n}" for n in (parameter.name.replace("_", "-"), parameter.name))
    vector = parameter.shape and parameter.kind != "color"
    switch = parameter.kind == "flag" and not parameter.shape
    group.add_argument(
        *flags,
        action=Gather,
        default=argparse.SUPPRESS,
        nargs="+" if vector else "?" if switch else None,
        const="true" if switch else None,
        metavar="N,N" if vector else parameter.kind.upper(),
        help=(parameter.help + shown).replace("%", "%%"),
    )


def parse_define(text: str) -> tuple[str, bool | str]:
    """From "NAME" or "NAME=VALUE"."""
    name, _, value = text.partition("=")
    return name, {"": True, "true": True, "false": False}.get(value.lower(), value)


def parse_value(parameter: Parameter, text: str, frames: int) -> Any:
    """One value, or for "START:STOP" and "START:STOP:COUNT" an even sweep with both ends in it."""
    text = text.strip()
    if parameter.kind in ("image", "background", "choice"):
        is_numbers = parameter.kind == "background" and re.fullmatch(r"[\d.]+(,\s*[\d.]+)+", text)
        return _numbers(parameter, text) if is_numbers else text
    start, *rest = text.split(":")
    if not rest:
        return _one_value(parameter, start)
    stop, *count = rest
    if len(count) > 1 or (count and not count[0].isdecimal()):
        raise ValueError(
            f"a sweep of {parameter.name} is START:STOP or START:STOP:COUNT, not {text!r}"
        )
    frames = int(count[0]) if count else frames
    if not 1 <= frames <= _MOST_FRAMES:
        raise ValueError(f"a sweep must have 1 to {_MOST_FRAMES:,} frames, not {frames:,}")
    sweep = np.linspace(_one_value(parameter, start), _one_value(parameter, stop), frames)
    return np.rint(sweep) if parameter.kind in ("integer", "flag") else sweep


def _one_value(parameter: Parameter, text: str) -> Any:
    if parameter.kind == "color":
        is_numbers = re.fullmatch(r"[-\d.,\s]+", text)
        return as_colors(parameter.name, _numbers(parameter, text) if is_numbers else text)
    if parameter.also == "color" and (color := parse_css(text)):
        return np.divide(color[: parameter.shape[0]], 255)
    numbers = _numbers(parameter, text)
    if len(numbers) != math.prod(parameter.shape):
        raise ValueError(parameter.refusal(repr(text)))
    return as_numbers(parameter, np.reshape(numbers, parameter.shape))


def _numbers(parameter: Parameter, text: str) -> list[float]:
    words = [word.strip().lower() for word in text.split(",")]
    try:
        return [float(_WORDS.get(word, word)) for word in words]
    except ValueError:
        raise ValueError(parameter.refusal(repr(text))) from None
