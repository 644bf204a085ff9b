"""The real moon's phase on a date."""

import reprlib
from datetime import UTC, date, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

_EPOCH = np.datetime64("2000-01-01T12:00", "s")
_CENTURY = np.timedelta64(36525, "D")

# In degrees at the epoch, and their change in a century and in its square.
_ELONGATION = (297.8501921, 445267.1114034, -0.0018819)  # of the mean moon from the mean sun
_SUNS_ANOMALY = (357.5291092, 35999.0502909, -0.0001536)
_MOONS_ANOMALY = (134.9633964, 477198.8675055, 0.0087414)

# The largest departures from the mean: degrees, and the multiples of those three in the sine.
_INEQUALITIES = [
    (6.289, 0, 0, 1),
    (-2.100, 0, 1, 0),
    (1.274, 2, 0, -1),
    (0.658, 2, 0, 0),
    (0.214, 0, 0, 2),
    (0.110, 1, 0, 0),
]


def moon_on(when: Any) -> dict[str, Any]:
    """The moon as it is seen from the north, as parameters for `Moon`.

    Parameters
    ----------
    when : date, datetime, ISO text or datetime64, or several
        A time with no zone is UTC, and a date is its first moment.

    Returns
    -------
    dict
        ``phase`` is the lit percentage. ``angle`` is 180 while the moon waxes and 0 while it wanes.
        ``sphere`` is True.

    Examples
    --------
    >>> round(fx.moon_on("1969-07-20T20:17Z")["phase"])
    33
    """
    centuries = (_moments(when) - _EPOCH) / _CENTURY
    means = np.radians(
        [np.polyval(each[::-1], centuries) for each in (_ELONGATION, _SUNS_ANOMALY, _MOONS_ANOMALY)]
    )
    elongation = means[0] + sum(
        np.radians(degrees) * np.sin(np.tensordot(multiples, means, 1))
        for degrees, *multiples in _INEQUALITIES
    )
    phase, angle = 50 * (1 - np.cos(elongation)), 180.0 * (np.sin(elongation) >= 0)
    if not np.ndim(phase):
        phase, angle = float(phase), float(angle)
    return {"phase": phase, "angle": angle, "sphere": True}


def _moments(when: Any) -> NDArray[np.datetime64]:
    given = np.asarray(when)
    if given.dtype.kind != "M":
        given = np.reshape([_moment(each) for each in given.ravel().tolist()], given.shape)
    moments = given.astype("datetime64[s]")
    if np.isnat(moments).any():
        raise ValueError("when must be a moment in time, not NaT")
    return moments


def _moment(when: object) -> Any:
    if isinstance(when, str):
        try:
            when = datetime.fromisoformat(when)
        except ValueError:
            raise ValueError(f"when must be written like 2030-12-31T18:00, not {when!r}") from None
    if isinstance(when, datetime) and when.tzinfo:
        when = when.astimezone(UTC).replace(tzinfo=None)
    if not isinstance(when, date | np.datetime64):
        raise TypeError(f"when must be a date, a datetime or datetime64, not {reprlib.repr(when)}")
    return np.array(when, "datetime64[s]")
