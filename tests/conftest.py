"""Fixtures that several topics share."""

import os
import shutil
import subprocess
import sys
import textwrap

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.register_profile("fuzz", max_examples=30_000, database=None, deadline=None)
settings.load_profile("seeded")
os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture
def rng():
    return np.random.default_rng(2027)


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a process of its own, insists on a clean exit, and returns its output."""

    def run(code, timeout=120, **environment):
        script = tmp_path / "script.py"
        script.write_text("import numpy as np\nimport spritefx as fx\n" + textwrap.dedent(code))
        done = subprocess.run(
            [sys.executable, "-W", "ignore::DeprecationWarning", script],
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


@pytest.fixture
def page():
    """A tab of the system's Chromium."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--enable-unsafe-swiftshader"]
        )
        yield browser.new_page(viewport={"width": 1400, "height": 1000})
        browser.close()
