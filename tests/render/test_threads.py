"""Threads, the GIL and Ctrl-C."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import spritefx as fx

from ..support import SAMPLES, noise


@pytest.mark.parametrize("shared", [True, False])
def test_eight_threads_draw_what_one_does(shared, rng):
    texture = noise(rng, (40, 40))

    def make():
        blur = fx.Shader(SAMPLES / "blur.fsh", texture, u_radius=0.02)
        return [fx.Gas(texture, size=(90, 70), softness=4), fx.Moon(texture), blur]

    effects = make()

    def draw(job):
        effect = (effects if shared else make())[job % 3]
        return effect.render(opacity=[job % 4 / 4] * 2, background="red" if job % 5 else None)

    with ThreadPoolExecutor(8) as pool:
        frames = list(pool.map(draw, range(300)))
    assert all(map(np.array_equal, frames, map(draw, range(300))))


def test_the_thread_that_rendered_first_may_end(run_python):
    script = """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(lambda: fx.Moon().render()).result()
        print(first.any() and np.array_equal(fx.Moon().render(), first))
    """
    assert run_python(script) == "True"


def test_python_runs_during_a_render(run_python):
    script = """
        import sys, threading
        sys.setswitchinterval(1000)  # so that only giving up the GIL lets the main thread in
        gas = fx.Gas(size=(1000, 1000))
        out = np.zeros((40, 1000, 1000, 4), np.uint8)
        opacity = np.linspace(0.5, 1, 40)
        gas.render(opacity=opacity[:2])
        thread = threading.Thread(target=gas.render, kwargs={"opacity": opacity, "out": out})
        thread.start()
        seen = set()
        while thread.is_alive():
            seen.add(sum(out[:, 0, 0, 3].astype(bool).tolist()))
            thread.join(0.001)
        print(len(seen))
    """
    assert int(run_python(script)) > 8  # holding the GIL would allow two at most


def test_ctrl_c_stops_a_batch(run_python):
    script = """
        import signal, threading, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        gas = fx.Gas(size=(1000, 1000))
        expected = gas.render()
        out = np.zeros((1000, 1000, 1000, 4), np.uint8)

        def interrupt():
            while not out[0, 0, 0, 3]:
                time.sleep(0.001)
            signal.raise_signal(signal.SIGINT)

        threading.Thread(target=interrupt).start()
        try:
            gas.render(opacity=np.linspace(0.5, 1, 1000), tint=["red", "blue"] * 500, out=out)
        except KeyboardInterrupt:
            print(np.count_nonzero(out[:, 0, 0, 3]))
        assert np.array_equal(gas.render(), expected)
    """
    assert int(run_python(script)) < 200


@pytest.mark.parametrize("reach", ["20", "int(u_reach)"])
def test_ctrl_c_stops_one_slow_frame(run_python, reach):
    script = f"""
        import signal, threading, time
        from spritefx import _core
        signal.signal(signal.SIGINT, signal.default_int_handler)
        blur = fx.Shader('''varying vec2 v_texCoord; uniform float u_reach; void main() {{
            for (int y = -20; y <= {reach}; y++) for (int x = -20; x <= 20; x++)
                gl_FragColor += texture2D(CC_Texture0, v_texCoord + vec2(x, y) * 1e-3) / 1681.0;
        }}''', np.ones((1080, 1920)), u_reach=20)

        def interrupt():
            while not _core.counters()["pixels_shaded"] > before:
                time.sleep(0.001)
            signal.raise_signal(signal.SIGINT)

        before = _core.counters()["pixels_shaded"]
        threading.Thread(target=interrupt).start()
        try:
            blur.render()
        except KeyboardInterrupt:
            print((_core.counters()["pixels_shaded"] - before) / (1920 * 1080))
        assert fx.Moon().render().any()
    """
    assert float(run_python(script)) < 0.1


def test_a_frame_drawn_in_pieces_survives_other_threads_and_forks(run_python):
    script = """
        import os, threading
        source = '''varying vec2 v_texCoord; uniform float u; void main() {
            for (int i = 0; i < 20000; i++) if (float(i) >= u) break; else gl_FragColor += sin(u);
            gl_FragColor = texture2D(CC_Texture0, v_texCoord); }'''
        art = np.random.default_rng(0).integers(0, 256, (300, 500, 3), np.uint8)
        slow = fx.Shader(source, fx.Shader(source, art), blend="add")

        def disturb():
            for turn in range(40):
                fx.Moon(size=(40, 40)).render(phase=[1, 2])
                if turn % 10 == 0 and hasattr(os, "fork") and os.fork() == 0:
                    os._exit(0)

        thread = threading.Thread(target=disturb)
        thread.start()
        while True:
            assert np.array_equal(slow.render()[..., :3], art)
            if not thread.is_alive():
                break
        print("fine")
    """
    assert run_python(script) == "fine"
