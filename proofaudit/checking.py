"""`check` and `verify`: one claim, with no theory around it."""

from __future__ import annotations

from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NoReturn

from .symbolic.kernel import certificates, verdicts
from .symbolic.kernel.errors import Rejected
from .symbolic.kernel.logic import negate
from .symbolic.kernel.meaning import holds
from .symbolic.kernel.verdicts import Point, Verdict
from .symbolic.statements.claims import read_claim
from .symbolic.statements.nodes import Expression
from .symbolic.statements.plain import plain


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    certificate: dict[str, Any] | None = field(default=None, repr=False)
    witness: dict[str, Any] | None = None
    example: dict[str, Any] | None = None
    reason: str = ""

    def __bool__(self) -> NoReturn:
        raise TypeError("a result is neither true nor false; compare its `verdict` with 'proved'")


def _shown(point: Point) -> dict[str, Any]:
    return {
        name.data: [plain(c) for c in value] if isinstance(value, tuple) else plain(value)
        for name, value in point.items()
    }


def check(claim: Expression, assume: Any = (), timeout: float = 5.0) -> Result:
    from .deciding import investigate

    deadline = monotonic() + timeout
    goal, facts = read_claim(claim, assume)
    premises = [holds(fact) for fact in facts]
    found = investigate(premises, [negate(holds(goal))], timeout)
    if found.point is not None:
        return Result(verdicts.disprove(goal, facts, found.point).verdict, witness=_shown(found.point))
    if found.proof is None:
        return Result(Verdict.TRUSTED if found.z3_agrees else Verdict.UNDECIDED, reason="; ".join(found.troubles))
    setting = investigate(premises, [], (deadline - monotonic()) / 2, effort=2, expect_point=True)
    if setting.proof is not None:
        return Result(verdicts.contradict(facts, setting.proof).verdict, certificates.write_proof(setting.proof))
    example = None if setting.point is None else _shown(setting.point)
    return Result(Verdict.PROVED, certificates.write_proof(found.proof), example=example)


def verify(claim: Expression, assume: Any = (), *, certificate: Any) -> bool:
    goal, facts = read_claim(claim, assume)
    try:
        verdicts.prove(goal, facts, certificates.read_proof(certificate))
    except Rejected:
        return False
    return True
