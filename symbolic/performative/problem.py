"""A performative prediction problem, and what can be said of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sympy import Eq

from ..statements.declarations import define, forall, naturals
from ..statements.notions import minimises, unused
from ..statements.operators import E


@dataclass(frozen=True)
class Problem:
    """`loss(z, theta)` is suffered when `z` is drawn from `D(theta)`; `theta` and `z` stand for their spaces."""

    theta: Any
    z: Any
    loss: Any
    D: Any
    Theta: Any
    suffix: str = ""  # for the printed names, where one text has two problems

    @cached_property
    def DPR(self) -> Any:
        """The risk of the second argument when the first is deployed."""
        phi = unused("phi", self.theta.term.sort, self.loss(self.z, self.theta), self.D(self.theta))
        return define(f"DPR{self.suffix}", [self.theta, phi], E(self.z, self.D(self.theta))[self.loss(self.z, phi)])

    @cached_property
    def PR(self) -> Any:
        return define(f"PR{self.suffix}", self.theta, self.DPR(self.theta, self.theta))

    @cached_property
    def stable(self) -> Any:
        """The set of performatively stable points."""
        return define(f"Stable{self.suffix}", self.theta, minimises(self.theta, self.DPR(self.theta), on=self.Theta))

    @cached_property
    def optimal(self) -> Any:
        """The set of performative optima."""
        return define(f"Optimal{self.suffix}", self.theta, minimises(self.theta, self.PR, on=self.Theta))

    def retrains(self, G: Any) -> Any:
        """`G` takes each deployed model to some minimiser of the risk that it induces."""
        return forall(self.theta, minimises(G(self.theta), self.DPR(self.theta), on=self.Theta), within=self.Theta)


def iterates(sequence: Any, step: Any) -> Any:
    (t,) = naturals("t")
    return forall(t, Eq(sequence[t + 1], step(sequence[t])))
