"""Making every loop count its turns. shaders/host/loop_guard.glsl has the functions."""

from ..tokens import Token
from ..unit import Edits, Unit


def loop_keywords(unit: Unit) -> list[Token]:
    """The "for" or "while" of each loop."""
    return [unit.tokens[index] for index in _heads(unit)]


def guard_loops(unit: Unit, overran: str = "sfx_overran()") -> Unit:
    edits = Edits(unit)
    for index in _heads(unit):
        close = unit.outline.partner[index + 1]
        following = [token.text for token in unit.tokens[close + 1 : close + 2]]
        if unit.tokens[index].text == "while" and following == [";"]:
            # The end of a do-while has no body to put it in.
            edits.append(index + 1, "!sfx_spent() && (")
            edits.insert(close, ")")
        else:
            # Left out of the condition, it still lets the compiler unroll the loop.
            edits.append(close, "if (sfx_spent()) break; else")
    for index in unit.uses.get("discard", ()):  # a discarded pixel could not report an overrun
        edits.insert(index, f"if ({overran}) {{}} else")
    return edits.applied()


def _heads(unit: Unit) -> list[int]:
    keywords = [*unit.uses.get("for", ()), *unit.uses.get("while", ())]
    return sorted(index for index in keywords if unit.outline.partner.get(index + 1, 0) > index)
