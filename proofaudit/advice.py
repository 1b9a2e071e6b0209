"""What to say of a claim that stays undecided: what was tried, and what would help."""

from __future__ import annotations

from .judging import Finding, Sequent
from .symbolic.kernel.terms import subterms
from .symbolic.search.evaluable import is_evaluable

_BY_OPERATION = (
    (("exists",), "give the value that exists with `value=`, or name what a cited fact provides with obtain()"),
    (("forall",), "cite each general fact at its points with `.at(...)`, and prove its hypotheses in earlier steps"),
    (("sum",), "write the induction out with induction(), with a stronger claim if it needs one"),
    (("exp", "log"), "state the bound on exp or log that the argument uses as a step of its own"),
    (("max", "min", "abs", "if"), "prove each case as a step of its own"),
)


def advice(sequent: Sequent, finding: Finding, seconds: float, is_in_paper: bool = False) -> str:
    formulas = [*sequent.premises, *([sequent.conclusion] if sequent.conclusion else [])]
    operations = {part.op for part in subterms(*formulas)}
    if is_evaluable(*formulas):
        operations -= {"forall", "exists"}
    hint = next((hint for ops, hint in _BY_OPERATION if operations.intersection(ops)), "split it into smaller steps")
    hint = "write a line in between, or assume the fact that the step uses" if is_in_paper else hint
    found = "Z3 says that it holds, but no certificate" if finding.z3_agrees else "neither a certificate nor a witness"
    troubles = "".join(f" Also, {trouble}." for trouble in dict.fromkeys(finding.troubles))
    return f"{found} was found within {seconds:g} s. Try this: {hint}; or allow more time.{troubles}"
