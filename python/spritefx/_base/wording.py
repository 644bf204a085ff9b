"""Parts of error messages."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggestion(name: object, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the likeliest match, or else the choices."""
    choices = {choice.lower(): choice for choice in known}
    if close := get_close_matches(str(name).lower(), choices, n=1):
        return f"did you mean {choices[close[0]]!r}?"
    listed = list(choices.values())
    more = f" and {len(listed) - 20} more" if len(listed) > 20 else ""
    return f"choose from {', '.join(listed[:20])}{more}" if listed else "there are none"
