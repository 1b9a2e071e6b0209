"""A concrete problem with one real parameter, and what is derived from its loss and its distribution map."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import sympy as sp

from ..derivations.distances import is_paired, transport
from ..derivations.guessing import Sample, coefficients, collected, guessed
from ..derivations.laws import Law, as_outcome
from ..derivations.lines import COMPARED, Identity, Line, Link, Scope, calculated
from ..derivations.minimising import Interval, Minimum
from ..statements.claims import symbols_of
from ..statements.declarations import define, forall, naturals, reals
from ..statements.errors import StatementError
from ..statements.lowering import sympy_of
from ..statements.nodes import Expression, build
from ..statements.notions import minimises
from ..statements.operators import W1
from .problem import Problem

theta, theta2, phi, _ANY = reals("theta theta' phi ·")


class ClosedForm(Problem):
    """`loss(*z, θ)` and `law(θ)` are Python functions that build terms. `given` are the assumptions on parameters."""

    def __init__(
        self,
        z: Any,
        loss: Callable[..., Any],
        law: Callable[[Any], Law],
        on: Interval | None = None,
        given: Sequence[Any] = (),
    ) -> None:
        self.law, self.interval, self.given = law, on or Interval(), list(given)
        outcome = as_outcome(z)
        if not isinstance(law(theta), Law) or law(theta).dimension != len(outcome):
            raise StatementError(f"law(θ) must be a Finite, point_mass or Gaussian law of things like {z}")
        parts = [*self.given, law(_ANY).node, loss(*outcome, _ANY), *self.interval.has(_ANY)]
        if taken := [name for name in symbols_of(list(map(sympy_of, parts))) if name in (theta, theta2, phi)]:
            raise StatementError(f"{taken[0]} is a variable of the derivation, and cannot be a parameter")
        ell, D = define("ell", [*outcome, theta], loss(*outcome, theta)), define("D", theta, law(theta).node)
        super().__init__(theta, outcome, ell, D, self.interval.region)

    def everywhere(self, *names: Any) -> Scope:
        """For all `names` in Θ."""
        return Scope(names, self.interval.has(*names))

    def _sample(self, scope: Scope) -> Sample:
        return Sample([*self.given, *scope.conditions])

    def _loss_of_phi(self, *z: Any) -> Any:
        return self.loss(*z, phi)

    @cached_property
    def DPR(self) -> Any:
        return define("DPR", [theta, phi], self.law(theta).mean(self.z, self._loss_of_phi))

    @cached_property
    def valid(self) -> Line:
        return Line(self.everywhere(theta).says(self.law(theta).validity), "D(θ) is a probability law")

    @cached_property
    def decoupled_risk(self) -> Identity:
        links = self.law(theta).integrate(self.z, self._loss_of_phi)
        links.append(Link("eq", collected(links[-1].term, phi), "collect the powers of φ"))
        return calculated(Scope((theta, phi)), self.DPR(theta, phi), links, "the decoupled risk")

    @cached_property
    def risk(self) -> Identity:
        diagonal = self.decoupled_risk(theta, theta)
        links = [
            Link("eq", diagonal, "put φ = θ", (self.decoupled_risk.line.at(theta, theta),)),
            Link("eq", collected(diagonal, theta), "collect the powers of θ"),
        ]
        return calculated(Scope((theta,)), self.PR(theta), links, "the performative risk")

    def retraining(self, *where: Any) -> Minimum:
        """The minimiser of DPR(θ, ·), for each θ in Θ that meets `where`."""
        scope = Scope((theta,), (*self.interval.has(theta), *where))
        return Minimum(self.DPR, self.decoupled_risk, (theta,), self.interval, scope, self._sample(scope))

    def retraining_from(self, deployed: Expression) -> Minimum:
        """The minimiser of DPR(θ, ·), where θ is `deployed`."""
        scope = Scope((theta,), (build("eq", theta, deployed),))
        return Minimum(self.DPR, self.decoupled_risk, (deployed,), self.interval, scope, self._sample(Scope()))

    @cached_property
    def G(self) -> Minimum:
        """The retraining map, where one formula gives it on all of Θ."""
        return self.retraining()

    def retrains_to(self, stated: Expression) -> Line:
        """From each θ in Θ, retraining goes to `stated` and nowhere else."""
        same = Line(build("eq", self.G.point, stated), COMPARED)
        is_best = minimises(phi, self.DPR(theta), on=self.Theta)
        only = Line(forall(phi, sp.Eq(phi, stated), where=is_best), uses=(same.at(), self.G.unique.at(theta, phi)))
        attained = self.G.attained(stated, theta)
        statement = self.everywhere(theta).says([attained.statement, only.statement])
        return Line(statement, "the retraining map", (attained.at(),), (same, attained, only))

    def least_risk(self, *where: Any) -> Minimum:
        """The minimiser of PR, for parameters that meet `where`."""
        scope = Scope((), where)
        return Minimum(self.PR, self.risk, (), self.interval, scope, self._sample(scope))

    @cached_property
    def optimum(self) -> Solution:
        minimum = self.least_risk()
        return Solution(self.optimal, minimum.point, minimum.unique, minimum.attained)

    @cached_property
    def stable_point(self) -> Solution:
        """The fixed point of an affine retraining map."""
        offset, slope, *higher = [*coefficients(self.G.point, theta), sp.S.Zero]
        if any(higher) or slope == 1:
            raise StatementError(f"cannot solve θ = {self.G.point} for one stable point")
        point = guessed(offset / (1 - slope))
        solvable = Line(build("ne", slope, 1), "θ = G(θ) has one solution")
        fixed = Line(sp.Eq(theta, self.G.point), "a stable point is fixed", (self.G.unique.at(theta, theta),))
        unique = Line(forall(theta, sp.Eq(theta, point), within=self.stable), "", (solvable.at(),), (fixed,))
        return Solution(self.stable, point, unique, lambda stated: self.G.attained(stated, stated))

    @cached_property
    def distances(self) -> list[Line]:
        """W1(D(θ), D(θ′)), or a bound on it. Where mass moves between atoms, there is a line for each direction."""
        first, second, pair = self.law(theta), self.law(theta2), self.everywhere(theta, theta2)
        lines, start = [], W1(self.D(theta), self.D(theta2))
        for order in [()] if is_paired(first, second) else [(theta <= theta2,), (theta >= theta2,)]:
            scope = Scope(pair.names, (*pair.conditions, *order))
            link = transport(first, second, self._sample(scope))
            links = link, Link("eq", guessed(link.term))
            statement = scope.says(build(link.sign, start, links[-1].term))
            lines.append(Line(statement, "the Wasserstein distance", start=start, links=links))
        return lines

    def sensitive(self, epsilon: Expression) -> Line:
        bound = W1(self.D(theta), self.D(theta2)) <= epsilon * abs(theta - theta2)
        uses = tuple(line.at(theta, theta2) for line in self.distances)
        return Line(self.everywhere(theta, theta2).says(bound), f"D is {epsilon}-sensitive", uses)

    def rrm(self, iterates: Any) -> Any:
        """Each iterate is some minimiser of the risk that the one before induces. Ties are broken in any way."""
        (t,) = naturals("t")
        return forall(t, minimises(iterates[t + 1], self.DPR(iterates[t]), on=self.Theta))


@dataclass(frozen=True)
class Solution:
    """`point` is the one member of the set `members`."""

    members: Any
    point: Any
    unique: Line
    attained: Callable[[Any], Line]

    def equals(self, stated: Expression) -> Line:
        """The line that says so of a printed formula, by comparing it with the derived one."""
        same, attained = Line(build("eq", self.point, stated), COMPARED), self.attained(stated)
        only = Line(forall(theta, sp.Eq(theta, stated), within=self.members), uses=(same.at(), self.unique.at(theta)))
        return Line(self.members(stated) & only.statement, "", (attained.at(),), (same, attained, only))
