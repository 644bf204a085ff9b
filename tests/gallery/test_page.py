"""spritefx gallery"""

import io
import re
import shutil
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest

import spritefx as fx
from spritefx._cli.commands import main

from ..support import DATA, PASS_THROUGH, SAMPLES, SCREENSHOTS, decoded, glsl, noise

HOSTILE = "</pre></script><script>window.ran = 1</script> $CARDS"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game").mkdir()


def cards_of(files, *options):
    for name, text in files.items():
        Path("game", name).write_bytes(text if isinstance(text, bytes) else text.encode())
    assert main(["gallery", "game", *options]) == 0
    page = Path("gallery.html").read_text("utf-8")
    return dict(re.findall(r'<article data-name="(.*?)"(.*?)</article>', page, re.DOTALL))


def pictures(card):
    return decoded(io.BytesIO(b64decode(re.search(r'base64,([^"]*)', card)[1])))[0]


def test_every_card_says_its_own(capsys):
    taps = "for (int i = 0; i < 99; i++) gl_FragColor += sin(v_texCoord.xyxy * float(i));"
    shutil.copytree(DATA / "creator/v3", "game/assets")
    cards = cards_of(
        {
            "outline.fsh": (SAMPLES / "outline.fsh").read_text(),
            "clock.fsh": glsl("gl_FragColor = vec4(fract(v_texCoord + CC_Time.y), 0., 1.);"),
            "nan.fsh": glsl("gl_FragColor = vec4(sqrt(v_texCoord.x - 0.5), 1., 0., 1.);"),
            "phones.fsh": glsl("gl_FragColor = vec4(v_texCoord * 2, 0, 1);"),
            "broken.fsh": glsl("oops();"),
            "endless.fsh": glsl("while (v_texCoord.x >= 0.0) gl_FragColor += 0.1;"),
            "taps.fsh": glsl(f"gl_FragColor = vec4(0); {taps}"),
            "common.glsl": "float twice(float x) { return 2.0 * x; }",
        }
    )
    assert "Values were picked" in cards["outline.fsh"]
    assert "u_radius</th><td><mark>" in cards["outline.fsh"]
    assert [len(pictures(cards[name])) > 1 for name in ("clock.fsh", "nan.fsh")] == [True, False]
    assert [name for name, card in cards.items() if "NaN in" in card] == ["nan.fsh"]
    assert "NaN in 18,432 pixels" in cards["nan.fsh"]
    assert "never turns an int into a float" in cards["phones.fsh"]
    assert ">broken.fsh:4: " in cards["broken.fsh"]
    assert "may never end" in cards["endless.fsh"]
    assert "a plain sprite" in cards["taps.fsh"]
    assert "<img" in cards["assets/recolour.mtl"]
    assert "common.glsl" not in cards
    printed = capsys.readouterr()
    assert "broken 2" in printed.out
    assert "left out 1" in printed.out
    assert f"/{len(cards) + 1}" in printed.err


def test_a_shader_that_takes_too_long_stops_nothing():
    reads = "for (int i = 0; i < 60000; i++) c += texture2D(CC_Texture0, c.xy + v_texCoord);"
    slow = glsl(f"vec4 c = vec4(0); {reads} gl_FragColor = c;")
    cards = cards_of({"a.fsh": slow, "b.fsh": PASS_THROUGH}, "--timeout", "3")
    assert "stopped after 3 seconds" in cards["a.fsh"]
    assert "60000" in cards["a.fsh"]
    assert "<img" in cards["b.fsh"]


def test_on_a_texture_of_ones_own(rng):
    fx.save(texture := noise(rng, (9, 7), 3), "hero.png")
    cards = cards_of({"a.fsh": PASS_THROUGH}, "--texture", "hero.png", "--padding", "1")
    assert np.array_equal(pictures(cards["a.fsh"])[0, 1:-1, 1:-1, :3], texture)


def test_only_its_own_page_is_replaced_unasked(capsys):
    cards_of({"a.fsh": PASS_THROUGH})
    assert len(cards_of({"b.fsh": PASS_THROUGH})) == 2
    Path("gallery.html").write_text("mine")
    assert main(["gallery", "game"]) == 2
    assert "-o" in capsys.readouterr().err
    assert Path("gallery.html").read_text() == "mine"
    assert len(cards_of({}, "-o", "gallery.html")) == 2


@pytest.mark.browser
def test_in_a_browser(page, tmp_path):
    name = "<img src=x onerror='window.ran=1'>\"&amp;.fsh"
    shutil.copytree(SAMPLES, "game/classic")
    commented = glsl("gl_FragColor = vec4(u);", f'uniform float u; // "> {HOSTILE}')
    gbk = PASS_THROUGH.encode() + "// \u63cf\u8fb9".encode("gbk")
    cards_of({name: commented, "broken.fsh": glsl(HOSTILE), "gbk.fsh": gbk})
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "gallery.html").as_uri())
    assert page.evaluate("window.ran") is None
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.locator("h2").first.text_content() == name
    assert page.locator(".source").first.text_content() == commented
    assert page.locator("img").evaluate_all("all => all.every(each => each.naturalWidth)")
    page.screenshot(path=SCREENSHOTS / "gallery.png")

    shown = page.locator("article:visible")
    page.get_by_role("button", name="broken 1").click()
    assert shown.count() == 1
    page.get_by_role("button", name="broken 1").click()
    page.get_by_label("Find by name").fill("CLASSIC/")
    assert shown.count() == 2
    page.get_by_label("Order").select_option("cost")
    costs = shown.evaluate_all("all => all.map(each => Number(each.dataset.cost))")
    assert costs == sorted(costs, reverse=True)
