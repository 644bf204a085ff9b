"""The command, against the least that a NumPy program can take."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .timing import duration, race, times

COLUMNS = ["Command", "spritefx", 'over `python -c "import numpy"`']
CACHING_BYTECODE = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package has it


def rows():
    with tempfile.TemporaryDirectory() as folder:

        def running(*words):
            options = {"cwd": folder, "env": CACHING_BYTECODE, "stdout": subprocess.DEVNULL}
            return lambda _: subprocess.run(words, check=True, **options)

        for words in ("moon -o m.png", "--help", "--version"):
            command = running(Path(sys.executable).with_name("spritefx"), *words.split())
            ours, numpy = race(command, running(sys.executable, "-c", "import numpy"), rounds=15)
            yield [f"`spritefx {words}`", duration(ours), times(ours, numpy)]
