"""Forks, pickles, worker pools and exits."""

import pickle

import numpy as np
import pytest

import spritefx as fx

from ..support import SAMPLES, noise

POOL = """
    import multiprocessing, threading

    def draw(effect):
        return effect.render(opacity=[1, 1, 0.5])

    def keep_rendering(effect, stop):
        while not stop.is_set():
            draw(effect)

    def draw_inherited(_):
        return draw(moon)

    moon = fx.Moon()
    if __name__ == "__main__":
        shader = fx.Shader({blur!r}, moon.render(), u_radius=0.01)
        effects = [moon, fx.Gas(size=(99, 77), softness=3), shader]
        expected = [draw(effect) for effect in effects]
        stop = threading.Event()
        thread = threading.Thread(target=keep_rendering, args=(fx.Moon(size=(900, 900)), stop))
        if {busy}:
            thread.start()
        with multiprocessing.get_context({method!r}).Pool(2) as pool:
            frames = pool.map(draw, effects) + pool.map(draw_inherited, [0])
        stop.set()
        assert all(map(np.array_equal, frames, expected + expected[:1]))
        assert all(map(np.array_equal, map(draw, effects), expected))
"""


@pytest.mark.parametrize(
    "method",
    [
        "spawn",
        pytest.param("fork", marks=pytest.mark.linux),
        pytest.param("forkserver", marks=pytest.mark.posix),
    ],
)
@pytest.mark.parametrize("busy", [False, True])
def test_workers_draw_the_parents_frames(run_python, method, busy):
    script = POOL.format(method=method, busy=busy, blur=str(SAMPLES / "blur.fsh"))
    assert run_python(script + "        print(len(frames))") == "4"


@pytest.mark.parametrize("child_renders", [False, True])
@pytest.mark.linux
def test_children_and_grandchildren_exit_the_ordinary_way(run_python, child_renders):
    script = f"""
        import os, sys
        moon = fx.Moon()
        expected = moon.render()
        for generation in range(2):
            if child := os.fork():
                print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
                assert np.array_equal(moon.render(), expected)
                sys.exit(7 * generation)
            if {child_renders}:
                assert np.array_equal(moon.render(), expected)
        sys.exit(3)
    """
    assert run_python(script).split() == ["3", "7"]


def test_exit_while_a_daemon_thread_renders(run_python):
    script = """
        import threading
        moon, started = fx.Moon(size=(1500, 1500)), threading.Event()
        def fade():
            while True:
                moon.render(opacity=np.linspace(0, 1, 9))
                started.set()
        threading.Thread(target=fade, daemon=True).start()
        print(started.wait())
    """
    assert run_python(script) == "True"


def test_a_pickle_needs_none_of_the_files(rng, tmp_path):
    source, texture = tmp_path / "mix.fsh", tmp_path / "a.png"
    source.write_text("uniform sampler2D b; void main() { gl_FragColor = texture2D(b, vec2(.3)); }")
    fx.save(noise(rng, (9, 9)), texture)
    effects = [fx.Gas(texture, size=(9, 9), background=texture), fx.Moon(texture, phase=[9, 70])]
    effects.append(fx.Shader(source, texture, b=noise(rng, (4, 4)), blend="add"))
    expected, pickled = [each.render() for each in effects], pickle.dumps(effects)
    source.unlink()
    texture.unlink()
    assert all(map(np.array_equal, (each.render() for each in pickle.loads(pickled)), expected))


def test_a_shader_error_crosses_processes():
    with pytest.raises(fx.ShaderError) as raised:
        fx.Shader("void main() {\n oops; }")
    assert pickle.loads(pickle.dumps(raised.value)).line == 2


@pytest.mark.not_under_wine("Dask waits for a clock that ticks as coarsely as Windows's")
def test_a_bake_on_dask(run_python):
    script = """
        from dask.distributed import Client, LocalCluster

        def bake(moon, phases):
            return moon.render(phase=phases)

        if __name__ == "__main__":
            moon, phases = fx.Moon(size=(64, 64)), np.linspace(0, 100, 40)
            expected = moon.render(phase=phases)
            cluster = LocalCluster(n_workers=2, host="127.0.0.1", dashboard_address="127.0.0.1:0")
            with cluster, Client(cluster) as client:
                parts = client.gather([client.submit(bake, moon, p) for p in np.split(phases, 4)])
            print(np.array_equal(np.concatenate(parts), expected))
    """
    assert run_python(script) == "True"
