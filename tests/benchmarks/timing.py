"""Timing rivals in turns, so that a noisy machine treats them alike."""

import statistics
import time
from contextlib import nullcontext
from itertools import count

import numpy as np

TURN_SECONDS = 0.06


def race(*rivals, rounds=7):
    """Median seconds a call for each rival: a function of the call's number, or None.

    A rival that is also a context manager is entered around each of its turns.
    """
    times = [[] for _ in rivals]
    numbers = [count() for _ in rivals]
    for lap in range(rounds + 1):
        for rival, samples, number in zip(rivals, times, numbers, strict=True):
            with rival if hasattr(rival, "__enter__") else nullcontext():
                turn = _turn(rival, number) if rival else [None]
            samples += turn if lap else []  # the first lap warms up
    return [samples[0] and statistics.median(samples) for samples in times]


def _turn(rival, number):
    samples = []
    while sum(samples) < TURN_SECONDS:
        call = next(number)
        start = time.perf_counter()
        rival(call)
        samples.append(time.perf_counter() - start)
    return samples


def duration(seconds):
    return (
        f"{seconds * 1e3:.3g} ms"
        if 1e-4 <= seconds < 1
        else f"{seconds * 1e6:.3g} µs"
        if seconds < 1
        else f"{seconds:.3g} s"
    )


def times(theirs, ours):
    if theirs is None:
        return ""
    ratio = theirs / ours
    return f"{ratio:.{2 if ratio < 2 else 1 if ratio < 20 else 0}f}x"


def picture(width, height, seed=0, *, opaque=False):
    """Smooth colour with a little grain, like game art."""
    rng = np.random.default_rng(seed)
    y, x = np.mgrid[:height, :width].astype(np.float32)
    waves = [
        np.sin(x / rng.uniform(20, 90) + i) * np.cos(y / rng.uniform(20, 90)) for i in range(4)
    ]
    pixels = (140 + 100 * np.dstack(waves) + rng.integers(0, 4, (height, width, 4))).astype(
        np.uint8
    )
    if opaque:
        pixels[..., 3] = 255
    return pixels
