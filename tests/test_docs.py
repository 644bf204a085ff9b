"""The examples in the README, the manual and the docstrings run, and their links lead somewhere."""

import doctest
import json
import plistlib
import re
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main

from .support import ENGINE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCUMENTED = [fx, fx.Gas, fx.Moon, fx.Shader, fx.Scene, fx.Texture, fx.Zone, fx.compare, fx.grid]
DOCUMENTED += [getattr(fx.uv, name) for name in fx.uv.__all__]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages(wanted):
    return pytest.mark.parametrize("page", list(filter(wanted, PAGES)), ids=lambda page: page.name)


def commands(page):
    return re.findall(r"^spritefx (.*)", "".join(blocks(page, "sh")), re.MULTILINE)


@pytest.fixture
def _readers_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "docs/images/map.png", "map.png")
    shutil.copy(ENGINE / "moon256.png", "hero.png")
    (tmp_path / "outline.fsh").write_text(*blocks(ROOT / "docs/shaders.md", "glsl"))
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets/flash.effect").write_text(*blocks(ROOT / "docs/creator.md", "yaml"))
    (tmp_path / "assets/flash.effect.meta").write_text('{"uuid": "1", "imported": true}')
    material = {"__type__": "cc.Material", "_effectAsset": {"__uuid__": "1"}, "_techIdx": 0}
    (tmp_path / "assets/flash.mtl").write_text(json.dumps(material))
    sheet = plistlib.loads(fx.save(["hero.png"], "ui.plist").read_bytes())
    sheet["frames"] = {"hero.png": sheet["frames"]["ui_0000.png"]}
    (tmp_path / "ui.plist").write_bytes(plistlib.dumps(sheet))


@pages(lambda page: blocks(page, "python"))
@pytest.mark.usefixtures("_readers_files")
def test_python_examples(page, tmp_path):
    code = "\n".join(blocks(page, "python"))
    (tmp_path / "test_page.py").write_text(code, "utf-8")
    check = ["-m", "pytest", "test_page.py"]
    for words in (
        [[*check, "--snapshot-update"], check] if "def test_" in code else [["test_page.py"]]
    ):
        done = subprocess.run([sys.executable, *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pages(commands)
@pytest.mark.usefixtures("_readers_files")
def test_commands(page):
    for command in commands(page):
        assert main(shlex.split(command, comments=True)) == 0, command


@pages(lambda page: "](" in page.read_text("utf-8"))
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]


@pytest.mark.parametrize("documented", DOCUMENTED, ids=lambda each: each.__name__)
def test_docstrings(documented):
    names = {"fx": fx, "np": np}
    test = doctest.DocTestParser().get_doctest(documented.__doc__, names, "", None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in fx.__all__ + fx.uv.__all__ if name not in reference] == []
