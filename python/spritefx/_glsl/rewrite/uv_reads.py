"""Giving the texture reads at a sprite's own UV a sampler to themselves.

Where each pixel is one texel, a GPU returns that texel exactly. llvmpipe would blend in a trace of
three more, which takes time and upsets a test such as `alpha == 0.0`. With a twin of the sampler,
the renderer can turn the filter off for these reads alone.
"""

from collections.abc import Collection

from ..facts import Facts
from ..outline import Function
from ..scopes import Binding, Scopes
from ..unit import Edits, Unit

_LOOKUPS = frozenset({"texture2D", "texture"})
_MOST_SAMPLERS = 14  # OpenGL promises 16, and the renderer has a use for two
_LONGEST_CHAIN = 8  # of copies, each made from the one before


def twin_samplers(unit: Unit, uvs: Collection[str], prefix: str) -> Unit:
    """`uvs` are the globals that hold the UV. A twin's name has `prefix` before its sampler's."""
    samplers = {
        variable: declaration
        for declaration, variable in unit.outline.variables("uniform")
        if declaration.type == "sampler2D"
    }
    if 2 * len(samplers) > _MOST_SAMPLERS or any(each.lengths for each in samplers):
        return unit
    reader, edits, twinned = _Reader(unit, uvs), Edits(unit), set()
    for index in reader.samplers_read_at_uv():
        binding = reader.scopes.binding(index)
        if binding and (sampler := binding.variable) in samplers:
            edits.replace(range(index, index + 1), prefix + sampler.name)
            twinned.add(sampler)
    for sampler, declaration in samplers.items():
        if sampler in twinned:
            edits.append(declaration.span[-1], f"uniform sampler2D {prefix}{sampler.name};")
    return edits.applied()


class _Reader:
    def __init__(self, unit: Unit, uvs: Collection[str]) -> None:
        self.scopes = Scopes(unit)
        self._unit = unit
        self._facts = Facts(unit)
        self._texts = [token.text for token in unit.tokens] + ["", ""]
        self._uvs = {v for each in unit.outline.globals for v in each.variables if v.name in uvs}
        self._verdicts: dict[int, bool] = {}

    def samplers_read_at_uv(self) -> list[int]:
        """Where the sampler stands in each call like texture2D(sampler, uv)."""
        unit, functions = self._unit, self._unit.outline.functions
        doing_more = {each.name for each in functions if not self._only_looks_up(each)}
        lookups = (_LOOKUPS | {each.name for each in functions}) - doing_more
        return [
            index + 2
            for name in lookups
            for index in unit.uses.get(name, ())
            if self._texts[index + 1 : index + 4 : 2] == ["(", ","]
            and self._is_uv(range(index + 4, unit.outline.partner[index + 1]), _LONGEST_CHAIN)
        ]

    def _only_looks_up(self, function: Function) -> bool:
        """As Creator's CCSampleWithAlphaSeparated does."""
        names = [variable.name for each in function.parameters for variable in each.variables]
        body = " ".join(self._texts[function.body.start : function.body.stop])
        return any(body == f"{{ return {each} ( {' , '.join(names)} ) ; }}" for each in _LOOKUPS)

    def _is_uv(self, span: range, copies_left: int) -> bool:
        if not span or self._texts[span.start + 1 : span.stop] not in (
            [],
            [".", "xy"],
            [".", "st"],
        ):
            return False
        binding = self.scopes.binding(span.start)
        if not binding or not copies_left:
            return False
        key = binding.variable.name_index
        if key not in self._verdicts:
            self._verdicts[key] = self._holds_uv(binding, copies_left - 1)
        return self._verdicts[key]

    def _holds_uv(self, binding: Binding, copies_left: int) -> bool:
        variable = binding.variable
        starts_as_uv = variable in self._uvs or self._is_uv(variable.value or range(0), copies_left)
        return starts_as_uv and not any(map(self._facts.may_change, self.scopes.uses_of(variable)))
