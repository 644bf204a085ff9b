"""What users install works away from the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from .support import ROOT

pytestmark = pytest.mark.packaging

BIN = "venv/Scripts" if sys.platform == "win32" else "venv/bin"

USE = """
import importlib.resources, spritefx as fx
assert "site-packages" in fx.__file__
assert fx.Moon().render(phase=[9, 99]).any()
assert fx.Shader("void main() { do gl_FragColor = vec4(1); while (false); }").render().all()
files = importlib.resources.files("spritefx")
assert all((files / name).is_file() for name in ("py.typed", "_core.pyi", "_pytest/report.html"))
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files that git would take, and so without anything built."""
    copy = tmp_path / "source"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT
    ).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-m",
        "test",
        cwd=copy,
    )
    return copy


def install_and_use(requirement, folder):
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(folder / BIN / "pip", "install", requirement, cwd=folder)
    run(folder / BIN / "python", "-c", USE, cwd=folder)
    assert "moon" in run(folder / BIN / "spritefx", "--help", cwd=folder)


def test_a_wheel_built_from_the_sdist(source, tmp_path):
    run(sys.executable, "-m", "build", cwd=source)
    (wheel,) = source.glob("dist/*-cp311-abi3-*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("spritefx/")}
    ours = {
        name.removeprefix("python/").replace("shaders/", "spritefx/shaders/")
        for name in run("git", "ls-files", "python", "shaders", cwd=source).splitlines()
    }
    (extension,) = packed ^ ours
    assert extension.startswith("spritefx/_core.")
    install_and_use(f"{wheel}[pytest]", tmp_path)
    (tmp_path / "test_a.py").write_text(
        "import spritefx as fx\ndef test_a(assert_frame): assert_frame(fx.Gas().render())"
    )
    for options in (["--snapshot-update"], []):
        assert "1 passed" in run(tmp_path / BIN / "pytest", "test_a.py", *options, cwd=tmp_path)


def test_from_a_git_url(source, tmp_path):
    install_and_use(f"git+{source.as_uri()}", tmp_path)
