"""What is cited of concrete laws. Each fact is stated for laws of any numbers, and given at those in hand."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Any

from sympy import Eq, Implies

from proofaudit import W1, E, StatementError, cited, forall, function, lambda_, reals
from proofaudit.symbolic.derivations.distances import Move
from proofaudit.symbolic.derivations.laws import Finite, Gaussian, total
from proofaudit.theorems.cited.wasserstein import VILLANI
from proofaudit.theory.facts import Citation


class _Unknowns(dict[Any, Any]):
    """The variables of a fact, each with its value at the point of use."""

    def new(self, stem: str, value: Any) -> Any:
        (name,) = reals(f"{stem}_{len(self) + 1}")
        self[name] = value
        return name

    def law(self, law: Finite) -> Finite:
        weights = law.weights if law.weights == [1] else [self.new("w", weight) for weight in law.weights]
        return Finite(*zip(weights, [tuple(self.new("x", x) for x in z) for z in law.outcomes], strict=True))

    def cite(self, name: str, conclusion: Any, conditions: list[Any], source: str = "") -> Citation:
        return cited(name, forall(list(self), conclusion, where=conditions), source).at(self)


def finite_mean(law: Finite, z: Any, integrand: Any) -> Citation:
    """An expectation under a finite law on the line is a weighted sum."""
    f = function("f", z)
    unknowns = _Unknowns({f: lambda_(z, integrand)})
    P = unknowns.law(law)
    return unknowns.cite("expectation/finite", Eq(E(z, P.node)[f(z)], P.mean((z,), f)), P.validity)


def gaussian_moments(law: Gaussian, z: Any, integrand: Any, coefficients: Sequence[Any]) -> Citation:
    """The mean of a polynomial, whose `coefficients` begin with the constant."""
    (u,) = reals("u")
    f = function("f", u)
    unknowns = _Unknowns({f: lambda_(z, integrand)})
    P = Gaussian(unknowns.new("m", law.centre), unknowns.new("s", law.deviation))
    factors = [unknowns.new("c", factor) for factor in coefficients]
    is_polynomial = forall(u, Eq(f(u), total(c * u**k for k, c in enumerate(factors))))
    mean = total(c * P.moment(k) for k, c in enumerate(factors))
    return unknowns.cite("gaussian-moments", Eq(E(u, P.node)[f(u)], mean), [is_polynomial])


def _is_coupling(P: Finite, Q: Finite, moves: Sequence[Move]) -> list[Any]:
    return [
        *(move.mass >= 0 for move in moves),
        Eq(total(move.mass for move in moves), 1),
        *(Eq(total(move.mass for move in moves if move.source == i), w) for i, w in enumerate(P.weights)),
        *(Eq(total(move.mass for move in moves if move.target == j), w) for j, w in enumerate(Q.weights)),
    ]


def coupling_bound(first: Finite, second: Finite, plan: Sequence[Move]) -> Citation:
    """W1 is at most the cost of any coupling, if no move is longer than its `length`."""
    unknowns = _Unknowns()
    P, Q = unknowns.law(first), unknowns.law(second)
    moves = [move._replace(mass=unknowns.new("m", move.mass), length=unknowns.new("d", move.length)) for move in plan]
    conditions = _is_coupling(P, Q, moves)
    for source, target, _, length in moves:
        squares = ((a - b) ** 2 for a, b in zip(P.outcomes[source], Q.outcomes[target], strict=True))
        conditions += [length >= 0, total(squares) <= length**2]
    bound = W1(P.node, Q.node) <= total(move.mass * move.length for move in moves)
    return unknowns.cite("wasserstein/coupling", bound, conditions, VILLANI)


def distance_on_line(first: Finite, second: Finite, plan: Sequence[Move]) -> Citation:
    """On the line, W1 is the cost of a coupling in which no two moves cross."""
    if first.dimension != 1 or second.dimension != 1:
        raise StatementError("the formula for W1 on the line needs laws on the line")
    unknowns = _Unknowns()
    P, Q = unknowns.law(first), unknowns.law(second)
    moves = [move._replace(mass=unknowns.new("m", move.mass)) for move in plan]
    ends = [(P.outcomes[move.source][0], Q.outcomes[move.target][0]) for move in moves]
    in_order = [(x - x2) * (y - y2) >= 0 for (x, y), (x2, y2) in combinations(ends, 2)]
    cost = total(move.mass * abs(x - y) for move, (x, y) in zip(moves, ends, strict=True))
    return unknowns.cite(
        "wasserstein/line", Eq(W1(P.node, Q.node), cost), _is_coupling(P, Q, moves) + in_order, VILLANI
    )


def between_gaussians(first: Gaussian, second: Gaussian) -> Citation:
    """Couple the two through one standard normal ξ, for which E|ξ| < 1. For a shift, no coupling is better."""
    unknowns = _Unknowns()
    P, Q = (Gaussian(unknowns.new("m", law.centre), unknowns.new("s", law.deviation)) for law in (first, second))
    distance, shift = W1(P.node, Q.node), abs(P.centre - Q.centre)
    bounds = [
        distance <= shift + abs(P.deviation - Q.deviation),
        Implies(Eq(P.deviation, Q.deviation), Eq(distance, shift)),
    ]
    return unknowns.cite("wasserstein/gaussians", bounds, [], VILLANI)


LAW_FACTS: dict[str, Callable[..., Citation]] = {
    "moments": gaussian_moments, "coupling": coupling_bound, "line": distance_on_line, "gaussians": between_gaussians,
}  # fmt: skip
