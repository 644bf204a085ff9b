"""The widget in real JupyterLab and marimo."""

import json
import os
import socket
import subprocess
import sys
import textwrap

import nbformat
import pytest
from playwright.sync_api import expect

from ..support import SCREENSHOTS, eventually

pytestmark = pytest.mark.browser

SHADER = """varying vec2 v_texCoord;
uniform float u_distanceFromTheLeftEdge; // <b>where NaN ends</b>, -1..1
uniform vec4 u_color;
uniform float u_weights[16];
void main() {
    float red = sqrt(v_texCoord.x - u_distanceFromTheLeftEdge) + u_weights[15];
    gl_FragColor = vec4(red, 2.5, u_color.b, 1.0);
}
"""
SETUP = """import spritefx as fx
tuner = fx.Shader("a.fsh", size=(32, 24)).interact(u_distanceFromTheLeftEdge=0.25)"""


@pytest.fixture(autouse=True)
def shader(tmp_path):
    (path := tmp_path / "a.fsh").write_text(SHADER)
    return path


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook in a JupyterLab that shares no settings with the user's."""
    cell = nbformat.v4.new_code_cell(f"{SETUP}\ntuner")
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


@pytest.fixture
def marimo(tmp_path):
    """The address of an app whose second cell reports the widget's settings."""
    (tmp_path / "a.py").write_text(f"""import marimo
app = marimo.App()
@app.cell
def _():
{textwrap.indent(SETUP, "    ")}
    import marimo as mo
    live = mo.ui.anywidget(tuner)
    live
    return fx, live, mo
@app.cell
def _(live, mo):
    mo.md(f"The edge is at {{live.settings['u_distanceFromTheLeftEdge']}}.")
@app.cell
def _(fx):
    fx.Moon(size=(40, 30)).frames(phase=[20, 80])
""")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "marimo", "run", "a.py", "--headless", f"--port={port}"]
    homes = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), str(tmp_path))

    def is_up():
        with socket.socket() as visitor:
            return visitor.connect_ex(("127.0.0.1", port)) == 0

    environment = os.environ | homes | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            eventually(is_up, seconds=60)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def use_the_widget(page, shader, name):
    expect.set_options(timeout=30_000)
    tuner = page.locator(".spritefx-tuner")
    picture, pixel = tuner.locator(".picture"), tuner.locator(".pixel")
    expect(tuner.locator(".nan")).to_contain_text("NaN in 192 pixels")
    assert picture.bounding_box()["width"] == 12 * 32
    picture.hover(position={"x": 30, "y": 18})
    expect(pixel).to_contain_text("x 2, y 1")
    expect(pixel).to_contain_text("NaN, 2.5, 0, 1")
    assert not tuner.locator("b").count()
    assert not tuner.get_by_label("time", exact=True).is_visible()
    page.screenshot(path=SCREENSHOTS / f"widget-{name}.png")

    slider = tuner.get_by_label("u_distanceFromTheLeftEdge", exact=True)
    track = slider.bounding_box()
    slider.hover()
    page.mouse.down()
    page.mouse.move(track["x"] - 20, track["y"] + 5, steps=25)
    page.mouse.up()
    expect(tuner.get_by_label("u_distanceFromTheLeftEdge value")).to_have_value("-1")
    expect(tuner.locator(".nan")).to_be_hidden()
    tuner.get_by_label("u_color", exact=True).fill("#0000ff")
    tuner.get_by_label("u_weights element").select_option("[15]")
    tuner.get_by_label("u_weights[…] value").fill("10")
    page.keyboard.press("Tab")
    expect(pixel).to_contain_text("11.04, 2.5, 1, 1")

    tuner.get_by_title("Play opacity").click()
    expect(tuner.get_by_label("opacity value")).not_to_have_value("1")
    tuner.get_by_title("Play opacity").click()

    shader.write_text(SHADER.replace("2.5", "<i>"))
    expect(tuner.locator(".error")).to_contain_text("<i>")
    shader.write_text(SHADER.replace("2.5", "CC_Time.y"))
    expect(tuner.get_by_label("time", exact=True)).to_be_visible()
    expect(tuner.locator(".error")).to_be_empty()
    expect(pixel).to_contain_text("11.04, 0, 1, 1")


def test_in_marimo(page, marimo, shader):
    page.goto(marimo)
    use_the_widget(page, shader, "marimo")
    expect(page.get_by_text("The edge is at -1.0.")).to_be_visible()
    assert 40 in page.locator("img").evaluate_all("all => all.map(each => each.naturalWidth)")


def test_in_jupyterlab(page, lab, shader, tmp_path):
    page.goto(lab)
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    menu(page, "Run", "Run All Cells")
    still = page.locator("img[class^=spritefx-]")
    first_still = still.get_attribute("src")
    use_the_widget(page, shader, "jupyterlab")
    expect(still).to_be_hidden()
    expect(still).not_to_have_attribute("src", first_still)

    def is_saved():
        page.keyboard.press("Control+s")
        page.wait_for_timeout(500)
        return still.get_attribute("src")[-200:] in (tmp_path / "a.ipynb").read_text()

    eventually(is_saved)
    last_still = still.get_attribute("src")
    menu(page, "Kernel", "Shut Down Kernel")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(still).to_be_visible()
    assert still.get_attribute("src") == last_still
    page.screenshot(path=SCREENSHOTS / "widget-without-kernel.png")
