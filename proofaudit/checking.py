"""`check` and `verify`: one claim, with no theory around it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import isfinite
from time import monotonic
from typing import Any, NoReturn

from .advice import advice
from .judging import Sequent
from .notebook import Line, Typeset
from .symbolic.kernel import certificates, verdicts
from .symbolic.kernel.errors import Rejected
from .symbolic.kernel.meaning import holds
from .symbolic.kernel.verdicts import Verdict
from .symbolic.statements.claims import listed, read_claim
from .symbolic.statements.latex import LatexPrinter
from .symbolic.statements.nodes import Expression
from .witnesses import by_name


@dataclass(frozen=True)
class Result(Typeset):
    verdict: Verdict
    claim: Any
    assumptions: tuple[Any, ...] = field(repr=False)
    certificate: dict[str, Any] | None = field(default=None, repr=False)  # when proved or vacuous
    witness: dict[str, Any] | None = None  # when refuted
    example: dict[str, Any] | None = None  # when proved: a point that meets the assumptions, if one was found
    reason: str = ""

    def __bool__(self) -> NoReturn:
        raise TypeError("a result is neither true nor false; compare its `verdict` with 'proved'")

    def _lines(self) -> Iterator[Line]:
        printer = LatexPrinter()
        yield f"{self.verdict}: {self.reason}" if self.reason else str(self.verdict), ""
        yield from (("assume", printer.value(fact)) for fact in self.assumptions)
        yield "claim", printer.value(self.claim)
        if self.witness:
            yield "fails at", r",\ ".join(f"{printer.name(k)} = {printer.value(v)}" for k, v in self.witness.items())


def check(claim: Expression, assume: Any = (), timeout: float = 5.0) -> Result:
    """Decide whether `claim` is defined and true wherever all of `assume` are, within `timeout` seconds."""
    from .deciding import decide
    from .symbolic.search.solvers import import_solvers

    if not (isfinite(timeout) and timeout >= 0):
        raise ValueError(f"timeout must be a finite number of seconds, not {timeout}")
    import_solvers()  # once, and outside the time limit: a caller that forks for each claim would import them each time
    deadline, assumptions = monotonic() + timeout, tuple(listed(assume))
    goal, facts = read_claim(claim, assumptions)
    sequent = Sequent(tuple(map(holds, facts)), holds(goal))
    main = decide(sequent, deadline - monotonic())
    if main.finding.point is not None:
        return Result(main.verdict, claim, assumptions, witness=by_name(main.finding.point))
    setting = decide(Sequent(sequent.premises, None), (deadline - monotonic()) * 0.8, effort=2)
    if setting.finding.proof is not None:
        certificate = certificates.write_proof(setting.finding.proof)
        return Result(setting.verdict, claim, assumptions, certificate, reason="the assumptions contradict each other")
    if main.finding.proof is None:
        return Result(main.verdict, claim, assumptions, reason=advice(sequent, main.finding, timeout))
    certificate = certificates.write_proof(main.finding.proof)
    if setting.finding.point is None:
        return Result(main.verdict, claim, assumptions, certificate, reason="found no point that meets the assumptions")
    return Result(main.verdict, claim, assumptions, certificate, example=by_name(setting.finding.point))


def verify(claim: Expression, assume: Any = (), certificate: Any = None) -> bool:
    """Whether the kernel accepts `certificate` as a proof of `claim` from `assume`. Nothing is searched for."""
    goal, facts = read_claim(claim, assume)
    try:
        verdicts.prove(goal, facts, certificates.read_proof(certificate))
    except Rejected:
        return False
    return True
