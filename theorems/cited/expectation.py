"""What is cited of expectations. `z` is the outcome's variable, and stands for its space."""

from functools import cache
from typing import Any

from sympy import Eq

from proofaudit import *
from proofaudit.symbolic.statements.expectations import is_linear, is_monotone, jensen_for_norms, own_outcome
from proofaudit.theory.facts import Citation, CitedFact


@cache
def linearity(z: Any, vector: Any = None) -> CitedFact:
    """For scalar integrands, and for those like `vector` if one is given. It is applied wherever it fits."""
    return cited("expectation/linearity", is_linear(z, vector))


def monotonicity(z: Any, law: Any, smaller: Any, larger: Any) -> Citation:
    """If `smaller <= larger` for each `z` in the support of `law`, their expectations are in the same order."""
    return cited("expectation/monotonicity", is_monotone(z)).at(law, lambda_(z, smaller), lambda_(z, larger))


def jensen(z: Any, law: Any, integrand: Any) -> Citation:
    """For the norm, and for its square."""
    return cited("expectation/jensen", jensen_for_norms(z, integrand)).at(law, lambda_(z, integrand))


def gradient_of_mean(z: Any, law: Any, loss: Any, point: Any) -> Citation:
    """The gradient at `point` of the mean of `loss(z, ·)` is the mean of its gradients."""
    z = own_outcome(z)
    (P,), (x,), f = laws("P", z), like(point, "x"), function("f", z, point)
    mean = lambda_(x, E(z, P)[f(z, x)])
    conclusion = [differentiable(mean, x), Eq(grad(mean)(x), E(z, P)[grad(f)(z, x)])]
    pointwise = forall(z, differentiable(f, z, x), where=supports(P, z))
    return cited("expectation/gradient", forall([P, f, x], conclusion, where=pointwise)).at(law, loss, point)
