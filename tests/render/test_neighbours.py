"""Other users of OpenGL and LLVM in the same process keep working, and so do we."""

import subprocess

import pytest

from ..support import ROOT

TOGETHER = """
    import os

    def ours():
        frames = fx.Gas(size=(40, 40), tint="red", opacity=1).render(radius=[9, 9], softness=2)
        assert frames[1, 0, 0].tolist() == [255, 0, 0, 255] and not frames[1, 20, 20].any()

    if {we_are_first}:
        ours()
    {neighbour}
    for level in range(4):
        theirs(level)
        ours()
        if level == 1 and hasattr(os, "fork") and os.fork() == 0:
            os._exit(0)
    print("fine")
"""

MODERNGL = """
    import moderngl
    context = moderngl.create_context(standalone=True, {})
    target = context.simple_framebuffer((4, 4))
    target.use()

    def theirs(level):
        context.clear(level / 255, 0, 0, 0)
        assert target.read()[0] == level and context.error == "GL_NO_ERROR"
"""

PYOPENGL = """
    os.environ["PYOPENGL_PLATFORM"] = "osmesa"
    from OpenGL import GL, osmesa
    pixels = np.zeros((4, 4, 4), np.uint8)
    context = osmesa.OSMesaCreateContext(osmesa.OSMESA_RGBA, None)
    osmesa.OSMesaMakeCurrent(context, pixels, GL.GL_UNSIGNED_BYTE, 4, 4)

    def theirs(level):
        GL.glClearColor(level / 255, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT)
        GL.glFinish()
        assert pixels[0, 0, 0] == level
"""

NUMBA = """
    import numba

    def theirs(level):
        assert numba.njit(lambda x: x + level)(1) == level + 1
"""


@pytest.mark.parametrize("we_are_first", [True, False])
@pytest.mark.parametrize(
    "neighbour",
    [
        pytest.param(
            MODERNGL.format("backend='egl'"), id="moderngl", marks=pytest.mark.system_mesa
        ),
        pytest.param(PYOPENGL, id="PyOpenGL", marks=pytest.mark.both_backends),
        pytest.param(MODERNGL.format(""), id="WGL", marks=pytest.mark.wgl),
        pytest.param(NUMBA, id="Numba"),
    ],
)
def test_side_by_side(run_python, neighbour, we_are_first):
    assert run_python(TOGETHER.format(neighbour=neighbour, we_are_first=we_are_first)) == "fine"


@pytest.mark.both_backends
@pytest.mark.parametrize("we_are_first", [True, False])
def test_beside_a_glx_context(run_python, we_are_first):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={"PATH": "/usr/bin"}
    ) as x:
        try:
            libraries = "libgl='libGL.so.1', libx11='libX11.so.6'"
            script = TOGETHER.format(
                neighbour=MODERNGL.format(libraries), we_are_first=we_are_first
            )
            assert run_python(script, DISPLAY=f":{x.stdout.readline().strip()}") == "fine"
        finally:
            x.terminate()


@pytest.mark.parametrize("imported", ["fx.Gas", "pass"])
@pytest.mark.parametrize(
    "neighbour",
    [
        pytest.param(
            MODERNGL.format("backend='egl'"), id="moderngl", marks=pytest.mark.system_mesa
        ),
        pytest.param(PYOPENGL, id="PyOpenGL", marks=pytest.mark.both_backends),
    ],
)
def test_the_first_render_is_in_a_child_of_their_process(run_python, neighbour, imported):
    script = f"""
    import os, signal
    {imported}
    {neighbour}
    theirs(1)
    if child := os.fork():
        print(os.waitpid(child, 0)[1])
    else:
        signal.alarm(60)
        os._exit(0 if fx.Moon().render().any() else 1)
    """
    assert run_python(script) == "0"


@pytest.mark.parametrize(
    "neighbour",
    [
        pytest.param(
            MODERNGL.format("backend='egl'"), id="moderngl", marks=pytest.mark.system_mesa
        ),
        pytest.param(PYOPENGL, id="PyOpenGL", marks=pytest.mark.both_backends),
    ],
)
def test_scenes_match_the_engine_when_they_load_mesa_first(run_python, neighbour):
    script = f"""
    import os, sys
    {neighbour}
    theirs(1)
    sys.path.append({str(ROOT)!r})
    from tests.cocos import test_scene_frames as scenes
    for case in scenes.CASES:
        scenes.test_frame(case)
    ramp = fx.Shader(scenes.CASES[3]["sprites"][0]["source"], np.uint8([[100, 101]]))
    print(len(np.unique(fx.Gas(fx.Texture(ramp), size=(8, 1), radius=0).raw()[..., 0].round(5))))
    """
    assert run_python(script) == "6"
