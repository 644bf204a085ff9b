"""Previews and the live widget, without a browser."""

import io
import sys

import numpy as np
import pytest
from PIL import Image

import spritefx as fx

from ..support import PASS_THROUGH, decoded, eventually, glsl


@pytest.fixture
def interact():
    made = []
    yield lambda effect, **given: made.append(effect.interact(**given)) or made[-1]
    for tuner in made:
        tuner.close()


def slider(tuner, name):
    return tuner.controls[name].children[0]


def test_show_makes_transparency_visible():
    frames = fx.Moon(size=(40, 40)).render(phase=[20, 100])
    shown, durations = decoded(io.BytesIO(fx.show(frames, fps=4)._repr_png_()))
    assert durations == [250, 250]
    assert (shown[..., 3] == 255).all()
    assert shown[0, 0, 0].tolist() != shown[0, 0, 8].tolist()
    assert np.array_equal(shown[1, 20, 20], frames[1, 20, 20])


def test_an_effect_shows_itself():
    assert Image.open(io.BytesIO(fx.Gas(size=(30, 20), radius=[1, 2])._repr_png_())).size == (
        30,
        20,
    )


def test_controls_change_the_picture_and_the_settings(interact):
    gas = fx.Gas(size=(90, 60), zoom=2)
    tuner = interact(gas, radius=11)
    assert set(tuner.controls) == set(gas.parameters) - {"position"}
    assert np.array_equal(tuner.frame, gas.render(radius=11))

    slider(tuner, "radius").value = 6
    tuner.controls["center"].children[0].children[0].value = 40
    tuner.controls["tint"].value = "#ff0000"
    slider(tuner, "background").value = "white"
    expected = gas.render(radius=6, center=(40, 30), tint="red", background="white")
    assert np.array_equal(gas.render(**tuner.settings), expected)
    eventually(
        lambda: (
            tuner.image.format == "png"
            and fx.compare(Image.open(io.BytesIO(tuner.image.value)), expected, 0)
        )
    )
    assert "range = 0.2" in tuner.readout.value


def test_sliders_cover_useful_values(interact):
    source = glsl("gl_FragColor = resolution.xyxy;", "uniform vec2 resolution;")
    tuner = interact(fx.Shader(source, background=np.ones((300, 300)), position=(7, 9)))
    spans = [slider(tuner, name).children[0] for name in ("resolution", "position")]
    assert [(each.min, each.max) for each in spans] == [(0, 512), (0, 1024)]


def test_stale_frames_are_dropped_but_never_the_last(interact):
    moon = fx.Moon(size=(700, 700))
    tuner, shown = interact(moon), []
    tuner.image.observe(shown.append, "value")
    for phase in np.linspace(0, 100, 400):
        slider(tuner, "phase").value = phase
    eventually(lambda: np.array_equal(tuner.frame, moon.render(phase=100)))
    assert len(shown) < 200


def test_play_moves_a_slider_or_steps_through_a_batch(interact):
    moon = fx.Moon(size=(32, 32))
    tuner = interact(moon)
    tuner.play.value = tuner.play.max // 4
    assert tuner.settings["phase"] == 25
    tuner = interact(moon, phase=[10, 20, 90])
    tuner.play.value = tuner.play.max
    assert np.array_equal(tuner.frame, moon.render(phase=90))


def test_a_bad_combination_shows_in_place(interact):
    tuner = interact(fx.Moon())
    slider(tuner, "mask_radius").value = 50
    assert "must be at least moon_radius" in tuner.message.value
    slider(tuner, "mask_radius").value = 110
    eventually(lambda: not tuner.message.value)


def test_saving_the_file_refreshes_the_picture(interact, tmp_path):
    def save(color):
        path.write_text(glsl(f"gl_FragColor = vec4({color}, 1);", "uniform float u, v;"))

    path = tmp_path / "a.fsh"
    save("u, 0, 0")
    tuner = interact(shader := fx.Shader(path, size=(2, 2), opacity=0.9))
    tuner.controls["u"].children[1].value = 3  # typed, beyond the slider's span

    save("<b>")
    eventually(lambda: "a.fsh:4" in tuner.message.value)
    assert "&lt;b&gt;" in tuner.message.value
    assert tuner.frame[0, 0].tolist() == [255, 0, 0, 255]

    save("v, u / 5.0, 0")
    eventually(lambda: tuner.frame[0, 0].tolist() == [0, 153, 0, 255] and not tuner.message.value)
    assert [tuner.settings[name] for name in ("u", "v", "opacity")] == [3, 0, 0.9]
    assert np.array_equal(shader.render(**tuner.settings), tuner.frame)
    shader.export(tmp_path / "res", **tuner.settings)
    assert "u / 5.0" in (tmp_path / "res" / "a.frag").read_text()


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    with pytest.raises(ImportError, match=r"spritefx\[notebook\]"):
        fx.Moon().interact()


def test_closed_widgets_leave_nothing(run_python, tmp_path):
    (tmp_path / "a.fsh").write_text(glsl("gl_FragColor = vec4(u);", "uniform float u;"))
    script = """
        import gc, pathlib, threading, time, ipywidgets
        tuners = [fx.Shader("a.fsh", size=(2, 2)).interact() for _ in range(10)]
        print(threading.active_count())
        path = pathlib.Path("a.fsh")
        path.write_text(path.read_text().replace("(u)", "(u + 1.0)"))
        while not all(tuner.frame.any() for tuner in tuners):
            time.sleep(0.01)
        tuners[0].controls["u"].children[0].value = 0.5
        while tuners:
            tuners.pop().close()
        gc.collect()
        alive = sum(isinstance(each, ipywidgets.Widget) for each in gc.get_objects())
        print(threading.active_count(), alive)
    """
    assert run_python(script).split() == ["2", "1", "0"]


def test_a_scene_has_one_widget(interact, tmp_path):
    path = tmp_path / "a.fsh"
    path.write_text(glsl("gl_FragColor = vec4(u, 0, 0, 1);", "uniform float u;"))
    chain = fx.Shader(PASS_THROUGH, fx.Shader(path, size=(4, 4), u=0.2))
    scene = fx.Scene(
        (32, 32), {"moon": fx.Moon(size=(32, 32)), "dot": fx.Sprite(chain, at=(2, 30))}
    )
    tuner = interact(scene, moon={"phase": 70})
    slider(tuner, "moon.rotation").value = 90
    slider(tuner, "dot.texture.u").value = 1
    expected = scene.render(moon={"phase": 70, "rotation": 90}, dot={"texture": {"u": 1}})
    eventually(lambda: np.array_equal(tuner.frame, expected))
    assert np.array_equal(scene.render(**tuner.settings), expected)
    path.write_text(glsl("gl_FragColor = vec4(0, u, 0, 1);", "uniform float u;"))
    eventually(lambda: tuner.frame[0, 0].tolist() == [0, 255, 0, 255])
