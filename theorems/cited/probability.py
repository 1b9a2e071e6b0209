"""What is cited of probabilities and of empirical laws."""

from typing import Any

from sympy import Eq, Piecewise, Sum, exp, log, pi

from proofaudit import *
from proofaudit.symbolic.kernel.sorts import REAL
from proofaudit.symbolic.statements.expectations import own_outcome
from proofaudit.symbolic.statements.operators import operator
from proofaudit.theory.facts import Citation

(omega,), (k,), (T,) = runs("omega"), integers("k"), naturals("T")

basel = cited("basel", forall(T, Sum(1 / (k + 1) ** 2, (k, 0, T)) <= pi**2 / 6))


def union_bound(t: Any, run: Any, good: Any, total: Any) -> Citation:
    """If the chances that `good` fails at each natural `t` add up to at most `total`, it likely never does."""
    (p,), A = reals("p"), subset("A", k, omega)
    partial_sums = forall(T, Sum(Pr(omega)[~A(k, omega)], (k, 0, T)) <= p)
    statement = forall([A, p], Pr(omega)[forall(T, A(T, omega))] >= 1 - p, where=partial_sums)
    return cited("union-bound", statement).at(lambda_([k, run], good.subs(t, k)), total)


def monotone_probability(run: Any, smaller: Any, larger: Any) -> Citation:
    """An event is at least as likely as one that implies it."""
    A, B = subset("A", omega), subset("B", omega)
    statement = forall([A, B], Pr(omega)[A(omega)] <= Pr(omega)[B(omega)], where=forall(omega, B(omega), within=A))
    return cited("union-bound/monotone", statement).at(lambda_(run, smaller), lambda_(run, larger))


def exponent(z: Any) -> Any:
    """ψ: how the exponent of the tail bound depends on a distance of at most 1, in the dimension of `z`."""
    (x,), m = reals("x"), dimension(z)
    return define("psi", x, Piecewise((x**2, Eq(m, 1)), ((x / log(2 + 1 / x)) ** 2, Eq(m, 2)), (x**m, True)))


def tail_constants(z: Any, alpha: Any, mu: Any, xi: Any) -> tuple[Any, Any]:
    """The theorem's constants. It gives no values: only that they depend on nothing but these."""
    first, second = (define(c, [], operator(c, REAL, dimension(z), alpha, mu, xi)) for c in ("c_1", "c_2"))
    return first, second


def fournier_guillin(
    z: Any, moment: tuple[Any, Any, Any], empirical: Any, law: Any, size: Any, distance: Any
) -> Citation:
    """The law may itself be random: the bound holds given the law, and so on average. `moment` is (α, μ, ξ)."""
    z = own_outcome(z)
    (alpha, mu, xi, x), (n,), (P,) = reals("alpha mu xi x"), naturals("n"), laws("P", z)
    nu_n, nu = function("nu_n", omega, to=P), function("nu", omega, to=P)
    c1, c2 = tail_constants(z, alpha, mu, xi)
    light_tails = forall(omega, E(z, nu(omega))[exp(mu * norm(z) ** alpha)] <= xi)
    conditions = [alpha > 1, mu > 0, light_tails, sampled(nu_n, nu, n), n >= 1, x > 0, x <= 1]
    tail = Pr(omega)[W1(nu_n(omega), nu(omega)) >= x] <= c1 * exp(-c2 * n * exponent(z)(x))
    statement = forall([alpha, mu, xi, nu_n, nu, n, x], [c1 > 0, c2 > 0, tail], where=conditions)
    source = (
        "Fournier and Guillin, On the rate of convergence in Wasserstein distance of the empirical measure, Theorem 2"
    )
    return cited("fournier-guillin", statement, source).at(*moment, empirical, law, size, distance)
