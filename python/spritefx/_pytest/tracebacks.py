"""Showing a shader's error with the user's own frames alone: the fault is in their file."""

from __future__ import annotations

import sys
from types import TracebackType

import pytest


def without_our_frames(
    caught: pytest.ExceptionInfo[BaseException], config: pytest.Config
) -> pytest.ExceptionInfo[BaseException] | None:
    """None for any other error, and under --full-trace."""
    from .._glsl.errors import ShaderError

    error = caught.value
    if not isinstance(error, ShaderError) or config.getoption("fulltrace", default=False):
        return None
    last_of_theirs = entry = caught.tb
    while entry.tb_next:
        entry = entry.tb_next
        last_of_theirs = last_of_theirs if _is_ours(entry) else entry
    last_of_theirs.tb_next = None
    error.__suppress_context__ = True
    return pytest.ExceptionInfo.from_exception(error.with_traceback(caught.tb))


def _is_ours(entry: TracebackType) -> bool:
    """The standard library's count too: it stands between ours, as in a cached property."""
    package = str(entry.tb_frame.f_globals.get("__name__")).partition(".")[0]
    return package == "spritefx" or package in sys.stdlib_module_names
