"""The live widget, without a browser: what it shows is what its effect and its settings give."""

import sys

import numpy as np
import pytest

import spritefx as fx

from ..support import PASS_THROUGH, eventually, glsl, noise
from .driving import ask, assert_all_agree, controls, move, picture


def test_controls_change_the_picture_and_the_settings(interact):
    gas = fx.Gas(size=(90, 60), zoom=2)
    tuner = interact(gas, radius=11)
    assert_all_agree(tuner, gas, gas.render(radius=11))
    before = tuner.effect

    move(tuner, {"radius": 6, "camera": (40, 30), "tint": (255, 0, 0, 255)})
    assert_all_agree(tuner, gas, gas.render(radius=6, camera=(40, 30), center=(45, 30), tint="red"))
    assert "range = 0.2" in tuner.state["uniforms"]
    assert np.array_equal(before.render(), gas.render(radius=11))


def test_a_large_picture_is_a_draft_until_the_drag_ends(interact):
    moon = fx.Moon(size=(500, 500))
    tuner = interact(moon)
    move(tuner, {"phase": 30})
    assert tuner.picture["url"].startswith("data:image/jpeg")
    assert_all_agree(tuner, moon, moon.render(phase=30))


def test_images_are_not_read_again_on_a_move(interact, rng, monkeypatch):
    gas, world = fx.Gas(size=(16, 16)), noise(rng, (64, 64))
    tuner = interact(gas, map=world, background=noise(rng, (16, 16)))
    with monkeypatch.context() as patch:
        patch.setattr("spritefx._params.values._as_stack", None)
        move(tuner, {"radius": 3})
    assert not tuner.error
    assert np.array_equal(gas.render(**tuner.settings), tuner.frame)


def test_a_batch_is_stepped_through(interact, tmp_path):
    moon = fx.Moon(size=(32, 32))
    tuner = interact(moon, phase=[10, 20, 90], background=[["red"], ["blue"]])
    assert "phase" not in controls(tuner)
    move(tuner, {"#frame": 4})
    assert_all_agree(tuner, moon, moon.render(phase=20, background="blue"))
    assert moon.export(tmp_path, **tuner.settings)


def test_a_value_that_cannot_be_drawn_changes_nothing(interact):
    body = "for (int i = 0; i < turns; i++) gl_FragColor += sin(gl_FragColor) + 0.1;"
    shader = fx.Shader(glsl(f"gl_FragColor = vec4(0); {body}", "uniform int turns;"), size=(2, 2))
    tuner = interact(shader, turns=2)
    move(tuner, {"turns": 10**6})
    assert "may never end" in tuner.error
    assert tuner.state["values"]["turns"]["shown"] == [2]
    assert_all_agree(tuner, shader, shader.render(turns=2))
    move(tuner, {"turns": 1})
    assert not tuner.error


def test_a_uniform_with_a_parameters_name(interact):
    body = "gl_FragColor = vec4(opacity, v_fragmentColor.a, 0, 1);"
    shader = fx.Shader(glsl(body, "uniform float opacity;"), size=(1, 1))
    tuner = interact(shader)
    move(tuner, {"opacity": 0.2})
    move(tuner, {"uniforms.opacity": 0.4})
    assert_all_agree(tuner, shader, [[[102, 51, 0, 255]]])


def test_pointing_at_a_pixel(interact):
    body = "gl_FragColor = vec4(sqrt(v_texCoord.x - u), 2.5, -1, 1);"
    tuner = interact(fx.Shader(glsl(body, "uniform float u;"), size=(2, 1)), u=0.5)
    ask(tuner, point=[1, 0])
    assert tuner.pixel["value"][1:] == [255, 0, 255]
    assert tuner.pixel["raw"] == ["0.5", "2.5", "-1", "1"]
    ask(tuner, point=[0, 0])
    assert tuner.pixel["raw"][0] == "NaN"
    assert "1 pixel" in tuner.picture["nan"]
    assert picture(tuner, "marks")[0, :, 3].tolist() == [255, 0]
    move(tuner, {"u": 0})
    assert "nan" not in tuner.picture


def test_saving_the_file_refreshes_the_picture(interact, tmp_path):
    def save(color):
        path.write_text(glsl(f"gl_FragColor = vec4({color}, 1);", "uniform float u, v;"))

    path = tmp_path / "a.fsh"
    save("u, 0, 0")
    tuner = interact(shader := fx.Shader(path, size=(2, 2), opacity=0.9))
    move(tuner, {"u": 3})

    save("<b>")
    eventually(lambda: "a.fsh:4" in tuner.error)
    assert_all_agree(tuner, shader, np.full((2, 2, 4), (255, 0, 0, 255)))

    save("v, u / 5.0, 0")
    eventually(lambda: picture(tuner)[0, 0].tolist() == [0, 153, 0, 255] and not tuner.error)
    assert [tuner.settings[name] for name in ("u", "v", "opacity")] == [3, 0, 0.9]
    assert_all_agree(tuner, shader, np.full((2, 2, 4), (0, 153, 0, 255)))
    shader.export(tmp_path / "res", **tuner.settings)
    assert "u / 5.0" in (tmp_path / "res" / "a.frag").read_text()


def test_a_value_outlives_an_edit_that_drops_its_uniform(interact, tmp_path):
    def save(names, color):
        path.write_text(glsl(f"gl_FragColor = vec4({color}, 1);", f"uniform float {names};"))

    path = tmp_path / "a.fsh"
    save("u, v", "u, v, 0")
    tuner = interact(shader := fx.Shader(path, size=(1, 1)), u=0.2)
    move(tuner, {"v": 0.4})
    save("w", "0, 0, 1.0 - w")
    assert tuner.frame.tolist() == [[[0, 0, 255, 255]]]  # at once, before the watcher looks
    assert_all_agree(tuner, shader, [[[0, 0, 255, 255]]])
    save("u, v", "v, u, 0.")
    assert_all_agree(tuner, shader, tuner.frame)
    assert tuner.frame.tolist() == [[[102, 51, 0, 255]]]


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=r"spritefx\[notebook\]"):
        fx.Moon().interact()


def test_closed_widgets_leave_nothing(run_python, tmp_path):
    (tmp_path / "a.fsh").write_text(glsl("gl_FragColor = vec4(u);", "uniform float u;"))
    script = """
        import gc, pathlib, threading, time, ipywidgets
        tuners = [fx.Shader("a.fsh", size=(2, 2)).interact() for _ in range(10)]
        print(threading.active_count())
        path, before = pathlib.Path("a.fsh"), tuners[0].picture
        path.write_text(path.read_text().replace("(u)", "(u + 1.0)"))
        while any(tuner.picture == before for tuner in tuners):
            time.sleep(0.01)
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
    tuner = interact(scene, moon={"phase": [30, 70]}, ranges={"moon": {"rotation": (0, 90)}})
    assert controls(tuner)["moon.rotation"]["span"] == [0, 90]
    move(tuner, {"moon.rotation": 90, "dot.texture.u": 1, "#frame": 1})
    expected = scene.render(moon={"phase": 70, "rotation": 90}, dot={"texture": {"u": 1}})
    assert_all_agree(tuner, scene, expected)
    path.write_text(glsl("gl_FragColor = vec4(0, u, 0, 1.);", "uniform float u;"))
    assert tuner.frame[0, 0].tolist() == [0, 255, 0, 255]
    assert_all_agree(tuner, scene, tuner.frame)
