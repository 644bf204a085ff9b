"""Memory and GL objects stay flat. `make soak` runs this at full length."""

import os

import pytest

pytestmark = pytest.mark.memory

SCALE = 50 if os.environ.get("SPRITEFX_SOAK") else 1

MEASURE = """
    import ctypes, re
    from spritefx import _core

    def status(field):
        return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024

    def usage():
        ctypes.CDLL(None).malloc_trim(0)
        return status("VmRSS"), _core.counters()["objects"]
"""

WORK = """
    rng = np.random.default_rng(0)
    source = "uniform sampler2D b; void main() { gl_FragColor = texture2D(b, vec2(0.5)); }"
    kept = [fx.Gas(size=(160, 90), softness=2), fx.Moon(size=(64, 64)), fx.Shader(source)]

    def renders(count):
        for i in range(count):
            extra = {"b": np.ones((9, 9))} if i % 3 == 2 else {}
            background = "red" if i // 90 % 2 else None
            kept[i % 3].render(opacity=i // 30 % 7 / 7, background=background, **extra)

    def effects(count):
        for i in range(count):
            size = tuple(rng.integers(1, 300, 2))
            make = [fx.Gas, fx.Moon, lambda *a, **k: fx.Shader(source, *a, **k)][i % 3]
            make(np.ones(size), size=size).render(opacity=[1, 1])
"""


@pytest.mark.parametrize(("work", "count"), [("renders", 2000), ("effects", 200)])
def test_flat(run_python, work, count):
    script = f"""
    {work}({count})
    before = usage()
    {work}({count * SCALE})
    print(*np.subtract(usage(), before))
    """
    megabytes, objects = map(float, run_python(MEASURE + WORK + script, timeout=900).split())
    print(f"{work}: {megabytes:+.2f} MiB, {objects:+.0f} objects")
    assert objects == 0
    assert megabytes < 8


def test_an_effect_takes_its_memory_with_it(run_python):
    script = """
    fx.Gas(size=(64, 64), softness=1).render(radius=[9, 8])
    before = usage()
    gas = fx.Gas(np.ones((2000, 2000)), size=(4000, 4000), softness=1)
    gas.render(radius=[9, 8])
    del gas
    assert usage()[1] == before[1]
    fx.Gas(size=(8, 8)).render()  # Mesa holds on to the texture that it read last
    print(*np.subtract(usage(), before))
    """
    megabytes, objects = map(float, run_python(MEASURE + script).split())
    assert objects == 0
    assert megabytes < 8


def test_frames_stream(run_python):
    script = """
    def run(count):
        for _ in fx.Gas(size=(960, 540)).frames(radius=np.linspace(0, 300, count)):
            pass
        return status("VmHWM")
    print(-run(5) + run(2000))
    """
    assert float(run_python(MEASURE + script)) < 12


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("spare", [10, 150, 300, 450, 600])
def test_running_out_of_memory_is_an_exception(run_python, warm, spare):
    script = f"""
    import resource
    small, large = fx.Moon(), fx.Gas(size=(6000, 6000))
    if {warm}:
        small.render()
    unlimited = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (int(status("VmSize") + {spare}) << 20, unlimited[1]))
    try:
        large.render(radius=[5, 6])
    except MemoryError:
        print("refused")
    resource.setrlimit(resource.RLIMIT_AS, unlimited)
    assert small.render().any()
    """
    assert run_python(MEASURE + script) == "refused"
