"""GLSL's built-in types."""

from typing import Literal, NamedTuple

Element = Literal["float", "int", "uint", "bool"]


class Numeric(NamedTuple):
    element: Element
    shape: tuple[int, ...]
    """A matrix has rows, then columns."""


_PREFIXES: dict[str, Element] = {"": "float", "i": "int", "u": "uint", "b": "bool"}
_SIDES = (2, 3, 4)

NUMERIC: dict[str, Numeric] = {
    **{element: Numeric(element, ()) for element in _PREFIXES.values()},
    **{f"{p}vec{n}": Numeric(element, (n,)) for p, element in _PREFIXES.items() for n in _SIDES},
    **{f"mat{n}": Numeric("float", (n, n)) for n in _SIDES},
    **{f"mat{c}x{r}": Numeric("float", (r, c)) for c in _SIDES for r in _SIDES},
}
