"""Choosing a filter and a kind of deflate for a picture, from a few of its rows.

Grain suits Huffman codes alone, flat colour suits runs, and most art suits a search for repeats.
Each is also the quickest where it suits.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from isal import igzip_lib, isal_zlib
from zlib_ng import zlib_ng

from .. import _core
from .pixels import Pixels

_NONE, _SUB, _UP, _AVERAGE, _PAETH = range(5)
_BARE = -15  # deflate's largest window, with no header or checksum
_FRAMING = 1.03  # what the tables of its blocks add to an estimate
_TABLES = 60  # and the bytes that they add to a small one
_FLAT = 0.015  # of the rows' own size
_SPARSE = 0.05  # below this a few rows say little, so only a clear gain counts
_CLEAR_GAIN = 0.6


class Recipe(NamedTuple):
    filter: int
    make_compressor: Callable[..., Any]
    cost: float
    """About how many nanoseconds a byte takes."""
    looks_back: bool = False
    """Whether it gains much from knowing the rows before."""
    takes_strips: bool = True
    """Whether it can end a strip in a way that another may follow."""


class _NearSearch:
    """ISA-L, looking back one pixel. That finds runs, and is misled by no chance repeat in grain.

    It offers so small a window only for a stream that is made in one call.
    """

    def compress(self, data: bytes) -> bytes:
        return igzip_lib.compress(data, 1, hist_bits=2)

    def flush(self, _mode: int = zlib_ng.Z_FINISH) -> bytes:
        return b""


def _zlib_ng(level: int, strategy: int = zlib_ng.Z_DEFAULT_STRATEGY) -> Callable[..., Any]:
    return partial(zlib_ng.compressobj, level, zlib_ng.DEFLATED, _BARE, 8, strategy)


_HUFFMAN, _RUNS = _zlib_ng(1, zlib_ng.Z_HUFFMAN_ONLY), _zlib_ng(1, zlib_ng.Z_RLE)
_QUICK_SEARCH = partial(isal_zlib.compressobj, 1, isal_zlib.DEFLATED, _BARE)
_GOOD_SEARCH, _FULL_SEARCH = _zlib_ng(5), _zlib_ng(6)  # the second takes twice as long
_NEARLY = 1.06


def quick_recipe(pixels: Pixels, *, in_strips: bool) -> Recipe:
    """The quickest that does no worse than the usual quick one, which is Sub with runs."""
    samples = {each: _spread_rows(pixels, each) for each in (_SUB, _UP, _AVERAGE, _PAETH)}
    estimates = {each: _core.estimate_deflated(rows) for each, rows in samples.items()}
    best = min(estimates, key=lambda each: estimates[each][1])
    (huffman, runs), usual, rows = estimates[best], estimates[_SUB][1], samples[best]
    cost = 0.1 + 6 * runs / len(rows)
    if usual < _SPARSE * len(rows) or runs < _FLAT * len(rows):
        return Recipe(best if runs < _CLEAR_GAIN * usual else _SUB, _RUNS, cost)
    far = _size(_QUICK_SEARCH, rows)
    if not in_strips and _size(_NearSearch, rows) < min(far, _FRAMING * usual + _TABLES):
        return Recipe(best, _NearSearch, cost, takes_strips=False)
    if far < _FRAMING * usual:
        return Recipe(best, _QUICK_SEARCH, cost)
    return Recipe(best, _HUFFMAN if huffman <= usual else _RUNS, cost)


def small_recipe(pixels: Pixels) -> Recipe:
    """The quickest that comes close to a full search."""
    samples = {each: _bands(pixels, each) for each in (_NONE, _SUB, _UP, _AVERAGE, _PAETH)}
    sizes = {each: _size(_QUICK_SEARCH, rows) for each, rows in samples.items()}
    is_flat = sizes[_UP] < _FLAT * len(samples[_UP])  # where the quick search says little
    best = _UP if is_flat else min(sizes, key=sizes.__getitem__)
    rows = samples[best]
    full = _size(_FULL_SEARCH, rows)
    cost = 0.5 + 30 * full / len(rows)
    if _core.estimate_deflated(rows)[0] <= full:
        return Recipe(best, _HUFFMAN, cost / 4)
    is_enough = _size(_GOOD_SEARCH, rows) <= _NEARLY * full
    return Recipe(best, _GOOD_SEARCH if is_enough else _FULL_SEARCH, cost, looks_back=True)


def _spread_rows(pixels: Pixels, filter: int) -> bytes:
    height = len(pixels)
    step = max(height // 16, min(height, 37)) | 1  # odd, so as not to keep time with a grid
    return _core.filter_rows(pixels, filter, step // 2, height, step)


def _bands(pixels: Pixels, filter: int) -> bytes:
    """Rows that touch, since a search finds most of its repeats in the row above."""
    height = len(pixels)
    rows = min(max(height // 150, 3), 6)
    tops = {int(height * share) for share in (0.23, 0.51, 0.74)}
    bands = (
        _core.filter_rows(pixels, filter, top, min(top + rows, height), 1) for top in sorted(tops)
    )
    return b"".join(bands)


def _size(make_compressor: Callable[..., Any], data: bytes) -> int:
    compressor = make_compressor()
    return len(compressor.compress(data)) + len(compressor.flush())
