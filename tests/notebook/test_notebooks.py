"""The example notebooks, and the widget in real JupyterLab."""

import json
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from ..support import ROOT, SCREENSHOTS, eventually


@pytest.mark.parametrize("name", ["gas", "moon"])
def test_the_examples_run(name, tmp_path):
    shutil.copytree(ROOT / "docs/images", tmp_path / "images")
    notebook = nbformat.read(ROOT / "docs" / f"{name}.ipynb", 4)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    (tuned,) = (cell for cell in notebook.cells if ".interact(" in cell.source)
    widget, picture = (output.data for output in tuned.outputs)
    assert "application/vnd.jupyter.widget-view+json" in widget
    assert "image/png" in picture
    assert (tmp_path / "exported" / f"{name}.frag").exists()


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook in a JupyterLab that shares no settings with the user's."""
    cell = nbformat.v4.new_code_cell("import spritefx as fx\nfx.Moon().interact(phase=20)")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=kernel), tmp_path / "a.ipynb")
    home = tmp_path / ".jupyter"
    folders = dict.fromkeys(
        ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"), str(home)
    )
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | folders) as server:
        try:
            eventually(lambda: list(home.glob("jpserver-*-open.html")), seconds=60)
            info = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield f"{info['url']}lab/tree/a.ipynb?token={info['token']}"
        finally:
            server.terminate()


def menu(page, name, item):
    page.locator(".lm-MenuBar").get_by_text(name, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


@pytest.mark.browser
def test_dragging_a_slider_in_jupyterlab(page, lab, tmp_path):
    page.set_default_timeout(30_000)
    page.goto(lab)
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    menu(page, "Run", "Run All Cells")
    live, still = page.locator("img.widget-image"), page.locator("img[class^=spritefx-still]")
    live.wait_for()
    page.wait_for_function("document.querySelector('img.widget-image').naturalWidth")
    before, first_still = live.screenshot(), still.get_attribute("src")
    still.wait_for(state="hidden")

    page.locator(".noUi-handle").first.hover()
    track = page.locator(".noUi-base").first.bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + 0.7 * track["width"], track["y"], steps=25)
    page.mouse.up()
    eventually(lambda: still.get_attribute("src") != first_still)
    assert float(page.locator("input[type=number]").first.input_value()) == pytest.approx(70, abs=3)
    assert live.screenshot() != before
    page.screenshot(path=SCREENSHOTS / "widget.png")

    last_still = still.get_attribute("src")
    page.keyboard.press("Control+s")
    eventually(lambda: last_still[-200:] in (tmp_path / "a.ipynb").read_text())
    menu(page, "Kernel", "Shut Down Kernel")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    still.wait_for()
    assert still.get_attribute("src") == last_still
    page.screenshot(path=SCREENSHOTS / "widget-without-kernel.png")
