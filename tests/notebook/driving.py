"""Standing in for the widget's page."""

import io
from base64 import b64decode
from itertools import count

import numpy as np

from ..support import decoded

_IDS = count()


def ask(tuner, **request):
    tuner.request = request | {"id": (number := next(_IDS))}
    assert tuner.answered == number


def move(tuner, values):
    is_sent_whole = (str, type(None))
    flat = {
        n: v if isinstance(v, is_sent_whole) else np.ravel(v).tolist() for n, v in values.items()
    }
    ask(tuner, values=flat)


def controls(tuner):
    """Those on show, by name."""
    return {each["name"]: each for each in tuner.panel if each["name"] in tuner.state["values"]}


def picture(tuner, layer="url"):
    return decoded(io.BytesIO(b64decode(tuner.picture[layer].partition(",")[2])))[0][0]


def assert_all_agree(tuner, effect, expected):
    ask(tuner, isFinal=True)
    assert np.array_equal(picture(tuner), expected)
    assert np.array_equal(tuner.frame, expected)
    assert np.array_equal(tuner.effect.render(), expected)
    assert np.array_equal(effect.render(**tuner.settings), expected)
