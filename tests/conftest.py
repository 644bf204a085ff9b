"""Fixtures that several topics share."""

import ctypes
import os
import shutil
import subprocess
import sys
import textwrap
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.register_profile("fuzz", max_examples=30_000, database=None, deadline=None)
settings.load_profile("seeded")
os.environ["MPLBACKEND"] = "Agg"

WINDOWS, LINUX = sys.platform == "win32", sys.platform == "linux"
WINE = WINDOWS and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
RUNS_HERE = {
    **dict.fromkeys(("linux", "both_backends", "memory", "system_mesa"), LINUX),
    "posix": not WINDOWS,
    **dict.fromkeys(("windows", "wgl"), WINDOWS),
    "not_under_wine": not WINE,
}
collect_ignore = [] if find_spec("playwright") else ["notebook/test_in_browsers.py"]


def pytest_runtest_setup(item):
    """Only the system itself skips a test. A missing tool fails it, unless -m leaves it out."""
    for mark in item.iter_markers():
        if not RUNS_HERE.get(mark.name, True):
            pytest.skip(mark.args[0] if mark.args else f"marked {mark.name}")


@pytest.fixture
def rng():
    return np.random.default_rng(2027)


@pytest.fixture
def run_python(tmp_path):
    """Runs a script in a process of its own, insists on a clean exit, and returns its output."""

    def run(code, timeout=120, **environment):
        script = tmp_path / "script.py"
        imports = "import numpy as np\nimport spritefx as fx\n"
        script.write_text(imports + textwrap.dedent(code), "utf-8")
        done = subprocess.run(
            [sys.executable, "-W", "ignore::DeprecationWarning", script],
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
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
