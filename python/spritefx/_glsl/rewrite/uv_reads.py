"""Giving the texture reads at a sprite's own UV a sampler to themselves.

Where each pixel is one texel, OpenGL's formula gives just that texel. Rounding makes llvmpipe blend
in a trace of three more, which takes time and upsets a test such as `alpha == 0.0`. With a twin of
the sampler, the renderer can turn the filter off for these reads alone.
"""

from bisect import bisect_left
from collections.abc import Collection

from ..facts import Facts
from ..outline import Function, Variable
from ..scopes import Scopes
from ..unit import Edits, Unit

_LOOKUPS = frozenset({"texture2D", "texture"})
_WHOLE: list[list[str]] = [[], [".", "xy"], [".", "st"]]  # what may follow the name of a vec2
_MOST_SAMPLERS = 14  # OpenGL promises 16, and the renderer has a use for two


def twin_samplers(unit: Unit, uvs: Collection[str], prefix: str) -> Unit:
    """`uvs` are the globals that hold the UV. A twin's name has `prefix` before its sampler's."""
    samplers = {
        variable: declaration
        for declaration, variable in unit.outline.variables("uniform")
        if declaration.type == "sampler2D"
    }
    has_room = 2 * len(samplers) <= _MOST_SAMPLERS and not any(each.lengths for each in samplers)
    if not (uvs and samplers and has_room):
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
        self._holders: set[Variable] = set()
        """The variables that have the UV for as long as they last."""
        given = {v for each in unit.outline.globals for v in each.variables if v.name in uvs}
        copies = (
            variable
            for declaration in unit.outline.all_declarations()
            for variable in declaration.variables
            if variable.value
        )
        for variable in sorted({*given, *copies}, key=lambda each: each.name_index):
            starts_as_uv = variable in given or self._is_uv(variable.value or range(0))
            if starts_as_uv and self._never_changes(variable):
                self._holders.add(variable)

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
            and self._is_uv(range(index + 4, unit.outline.partner[index + 1]))
        ]

    def _only_looks_up(self, function: Function) -> bool:
        """As Creator's CCSampleWithAlphaSeparated does."""
        names = [variable.name for each in function.parameters for variable in each.variables]
        body = " ".join(self._texts[function.body.start : function.body.stop])
        return any(body == f"{{ return {each} ( {' , '.join(names)} ) ; }}" for each in _LOOKUPS)

    def _is_uv(self, span: range) -> bool:
        if not span or self._texts[span.start + 1 : span.stop] not in _WHOLE:
            return False
        binding = self.scopes.binding(span.start)
        return binding is not None and binding.variable in self._holders

    def _never_changes(self, variable: Variable) -> bool:
        """A namesake within its scope counts too."""
        binding, uses = self.scopes.binding(variable.name_index), self._unit.uses[variable.name]
        assert binding
        first, end = (bisect_left(uses, each) for each in (binding.scope.start, binding.scope.stop))
        return not any(map(self._facts.may_change, uses[first:end]))
