"""How memory grows in long jobs, each in a fresh process."""

import subprocess
import sys

COLUMNS = ["Job", "More peak memory"]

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


def rows():
    save = "fx.save(frames, folder.name + '/a.{}', progress=False)"
    for title, consume, warm_up, count in (
        ("10,000 frames of 1080p over 3", "for _ in frames: pass", 3, 10_000),
        ("An animated PNG of 3,000 over one of 100", save.format("png"), 100, 3000),
        ("An MP4 of 3,000 over one of 300", save.format("mp4"), 300, 3000),
    ):
        script = GROWTH.format(consume=consume, warm_up=warm_up, count=count)
        yield [
            title,
            f"{float(subprocess.check_output([sys.executable, '-c', script])):+.1f} frames",
        ]
