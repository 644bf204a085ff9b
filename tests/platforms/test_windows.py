"""Open files, drives and drivers on Windows."""

import os
import stat
import string
import threading

import numpy as np
import pytest

import spritefx as fx

pytestmark = pytest.mark.windows


def bake(path, pages, level=200):
    return fx.save(np.full((pages, 20, 20, 4), level, np.uint8), path, max_size=32)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(("name", "held"), [("a.webp", "a.webp"), ("a.plist", "a-2.png")])
def test_a_file_that_stays_open_is_named_and_nothing_changes(tmp_path, name, held):
    bake(tmp_path / name, 3)
    before = contents(tmp_path)
    with (tmp_path / held).open("rb"), pytest.raises(PermissionError, match="open") as raised:
        bake(tmp_path / name, 3, level=9)
    assert raised.value.filename == str(tmp_path / held)
    assert contents(tmp_path) == before


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    path = fx.save(np.zeros((2, 2)), tmp_path / "a.png")
    scanner = threading.Timer(0.1, path.open("rb").close)
    scanner.start()
    fx.assert_close(fx.save(np.ones((2, 2)), path), np.ones((2, 2)))
    scanner.join()


def test_a_stale_page_goes_even_if_it_is_read_only(tmp_path):
    bake(tmp_path / "fresh/a.plist", 1)
    bake(tmp_path / "again/a.plist", 2)
    (tmp_path / "again/a-2.png").chmod(stat.S_IREAD)
    bake(tmp_path / "again/a.plist", 1)
    assert contents(tmp_path / "again") == contents(tmp_path / "fresh")


def test_a_drive_that_is_not_there():
    drive = next(each for each in string.ascii_uppercase[7:] if not os.access(f"{each}:/", os.F_OK))
    with pytest.raises(FileNotFoundError, match=rf"{drive}:.*a\.png"):
        fx.save(np.ones((2, 2)), f"{drive}:/art/a.png")


@pytest.mark.parametrize("name", ["what?.png", "a|b/c.png"])
def test_a_name_that_windows_forbids_leaves_nothing(tmp_path, name):
    with pytest.raises(OSError, match=r"what\?|a\|b"):
        fx.save(np.ones((2, 2)), tmp_path / name)
    assert not contents(tmp_path)


@pytest.mark.wgl
def test_wgl_shows_no_window(run_python):
    script = """
        from ctypes import c_void_p, windll
        fx.Moon().render()
        window = windll.user32.FindWindowW("spritefx", None)
        print(window != 0, windll.user32.IsWindowVisible(c_void_p(window)))
    """
    assert run_python(script, SPRITEFX_BACKEND="wgl") == "True 0"


@pytest.mark.wgl
def test_a_request_to_close_every_window_does_not_stop_wgl(run_python):
    script = """
        from ctypes import c_void_p, windll
        first = fx.Moon().render()
        window = c_void_p(windll.user32.FindWindowW("spritefx", None))
        windll.user32.SendMessageW(window, 0x10, None, None)  # WM_CLOSE
        print(windll.user32.IsWindow(window), np.array_equal(fx.Moon().render(), first))
    """
    assert run_python(script, SPRITEFX_BACKEND="wgl") == "1 True"
