"""Import time and memory, each in a fresh process."""

import os
import statistics
import subprocess
import sys

from .timing import duration

COLUMNS = ["Measure", "Result"]

IMPORT = """
import time, numpy
start = time.perf_counter()
import spritefx as fx
{then}
print(time.perf_counter() - start)
"""

GROWTH = """
import re, tempfile
import numpy as np, spritefx as fx

def peak():
    return int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]) * 1024

def run(count):
    frames = gas.frames(radius=np.linspace(600, 0, count))
    {consume}

gas = fx.Gas(size=(1920, 1080))
folder = tempfile.TemporaryDirectory()
run({warm_up})
before = peak()
run({count})
print((peak() - before) / (1920 * 1080 * 4))
"""


def measure(script):
    """With bytecode cached, as it is for an installed package."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", script], env=environment))


def rows():
    for title, then in (("`import spritefx`", ""), ("… and the first use of `fx.Gas`", "fx.Gas")):
        seconds = statistics.median(measure(IMPORT.format(then=then)) for _ in range(7))
        yield [f"{title}, after NumPy", duration(seconds)]
    growth = measure(GROWTH.format(consume="for _ in frames: pass", warm_up=3, count=10_000))
    yield ["Peak memory, 10,000 frames of 1080p over 3", f"{growth:+.1f} frames"]
    mp4 = "fx.save(frames, folder.name + '/a.mp4', progress=False)"
    growth = measure(GROWTH.format(consume=mp4, warm_up=300, count=9000))
    yield ["Peak memory, a 5-minute 1080p MP4 over a 10-second one", f"{growth:+.1f} frames"]
