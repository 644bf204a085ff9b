"""Defining macros, and expanding them."""

from collections.abc import Sequence
from typing import NamedTuple

from .._base.limits import MAX_SHADER_TOKENS
from .errors import error_at
from .tokens import NAME, NUMBER, Token, kind_of, spell

_DEEPEST_ARGUMENT = 100
_SPENT = "spent"  # the kind of a macro's name within its own expansion, which stays as it is


class Macro(NamedTuple):
    parameters: tuple[str, ...] | None
    """None unless it is used like a function."""
    body: tuple[Token, ...]

    def same_as(self, other: "Macro") -> bool:
        return (self.parameters, spell(self.body)) == (other.parameters, spell(other.body))


def read_definition(name: Token, rest: Sequence[Token]) -> Macro:
    """From what follows the name in a #define."""
    if not rest or rest[0].text != "(" or rest[0].spaced:
        return Macro(None, tuple(rest))
    close = next((index for index, token in enumerate(rest) if token.text == ")"), 0)
    names, commas = rest[1:close:2], rest[2:close:2]
    parameters = tuple(token.text for token in names)
    if (
        not close
        or len(commas) != max(len(names) - 1, 0)
        or len(set(parameters)) < len(parameters)
        or any(token.kind != NAME for token in names)
        or any(token.text != "," for token in commas)
    ):
        raise error_at(name, f"the parameters of macro {name.text} are malformed")
    return Macro(parameters, tuple(rest[close + 1 :]))


class Expander:
    """Holds the macros, and a budget of tokens that all expansions and includes share."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self._expanding: set[str] = set()
        self._budget = MAX_SHADER_TOKENS

    def spend(self, count: int, place: Token) -> None:
        self._budget -= count
        if self._budget < 0:
            message = f"macros and includes grow past {MAX_SHADER_TOKENS:,} tokens here"
            raise error_at(place, message)

    def expand(self, tokens: Sequence[Token]) -> list[Token]:
        done = self._expand(tokens, depth=0)
        return [token._replace(kind=NAME) if token.kind == _SPENT else token for token in done]

    def _expand(self, tokens: Sequence[Token], depth: int) -> list[Token]:
        # What is still to read, last first. A string marks the end of that macro's expansion.
        pending: list[Token | str] = list(reversed(tokens))
        done: list[Token] = []
        while token := self._next(pending):
            macro = self.macros.get(token.text) if token.kind == NAME else None
            if macro is None:
                done.append(_line_number(token) if token.text == "__LINE__" else token)
            elif token.text in self._expanding:
                done.append(token._replace(kind=_SPENT))
            elif (arguments := self._arguments(token, macro, pending)) is None:
                done.append(token)
            else:
                body = self._substitute(token, macro, arguments, depth)
                self._expanding.add(token.text)
                pending.append(token.text)
                pending += reversed(body)
        return done

    def _next(self, pending: list[Token | str]) -> Token | None:
        while pending:
            if isinstance(item := pending.pop(), Token):
                return item
            self._expanding.discard(item)
        return None

    def _arguments(
        self, name: Token, macro: Macro, pending: list[Token | str]
    ) -> dict[str, list[Token]] | None:
        """By parameter. None if the macro takes some and no parenthesis follows."""
        if macro.parameters is None:
            return {}
        opening = self._next(pending)
        if not opening or opening.text != "(":
            pending += [opening] if opening else []
            return None
        arguments: list[list[Token]] = [[]]
        nesting = 0
        while (token := self._next(pending)) and (nesting or token.text != ")"):
            nesting += {"(": 1, ")": -1}.get(token.text, 0)
            if token.text == "," and not nesting:
                arguments.append([])
            else:
                spent = token.text in self._expanding
                arguments[-1].append(token._replace(kind=_SPENT) if spent else token)
        if not token:
            raise error_at(name, f"the arguments of macro {name.text} are never closed")
        self.spend(sum(map(len, arguments)), name)
        if len(arguments) != len(macro.parameters) and (macro.parameters or arguments != [[]]):
            wanted = len(macro.parameters)
            message = f"takes {wanted} argument{'s' * (wanted != 1)}, not {len(arguments)}"
            raise error_at(name, f"macro {name.text} {message}")
        return dict(zip(macro.parameters, arguments, strict=False))

    def _substitute(
        self, name: Token, macro: Macro, arguments: dict[str, list[Token]], depth: int
    ) -> list[Token]:
        if depth > _DEEPEST_ARGUMENT:
            raise error_at(name, f"macros are nested over {_DEEPEST_ARGUMENT} deep here")
        self.spend(1, name)
        body = macro.body
        expanded: dict[str, list[Token]] = {}
        result: list[Token] = []
        has_left = False  # whether a ## has something before it to paste onto
        for index, token in enumerate(body):
            if token.text == "##":
                continue
            follows_paste = index > 0 and body[index - 1].text == "##"
            if token.text not in arguments:
                piece = [token.moved_to(name)]
            elif follows_paste or (index + 1 < len(body) and body[index + 1].text == "##"):
                piece = arguments[token.text]
            else:
                if token.text not in expanded:
                    expanded[token.text] = self._expand(arguments[token.text], depth + 1)
                piece = expanded[token.text]
            self.spend(len(piece), name)
            if follows_paste and has_left and piece:
                piece = [self._paste(result.pop(), piece[0]), *piece[1:]]
            has_left = bool(piece) or (follows_paste and has_left)
            result += piece
        return result

    def _paste(self, left: Token, right: Token) -> Token:
        text = left.text + right.text
        self.spend(len(text), left)
        if not (kind := kind_of(text)):
            raise error_at(left, f"pasting {left.text!r} and {right.text!r} does not make a token")
        return left._replace(text=text, kind=kind)


def _line_number(token: Token) -> Token:
    return token._replace(text=str(token.source.locate(token.line)[0]), kind=NUMBER)
