"""Showing a shader's error with the user's own frames alone: the fault is in their file."""

from __future__ import annotations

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
    entry: TracebackType | None = caught.tb
    while entry and entry.tb_next and not _is_ours(entry.tb_next):
        entry = entry.tb_next
    if entry:
        entry.tb_next = None
    error.__suppress_context__ = True
    return pytest.ExceptionInfo.from_exception(error.with_traceback(caught.tb))


def _is_ours(entry: TracebackType) -> bool:
    return str(entry.tb_frame.f_globals.get("__name__")).startswith("spritefx.")
