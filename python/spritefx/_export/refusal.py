"""Refusing what an engine would not run."""

from .._check.findings import Verdict
from .._glsl.errors import ShaderError, error_for


def require_sound(verdict: Verdict) -> None:
    if not verdict.findings:
        return
    error = error_for(finding.as_fault() for finding in verdict.findings)
    broken = {engine for finding in verdict.findings for engine in finding.engines}
    hints = [f" It would in engine={name!r}." for name in verdict.engines if name not in broken]
    message = f"nothing was written, since the export would not run.{''.join(hints)}\n{error}"
    raise ShaderError(message, error.file, error.line)
