"""New variables, each with the proof that a value for it exists."""

from __future__ import annotations

from ...kernel.binding import quantify
from ...kernel.logic import negate
from ...kernel.rules import Axiom, Cases, Have, Instance, Product, Proof
from ...kernel.sorts import REAL
from ...kernel.terms import ONE, ZERO, Term, eq, le, lt, make, ne
from ..goal import Goal
from .identities import identity


def name_value(goal: Goal, value: Term) -> tuple[Term, Term]:
    """A name for a scalar, and the equation that has `value` on its left."""
    name = goal.fresh(REAL)
    there_is = quantify("exists", [name], eq(value, name))
    proof = Instance(negate(there_is), (value,)), identity([Product(ONE, (ne(value, value),))], [], goal)
    goal.add(Have(there_is, proof))
    return goal.obtain(there_is)


def name_slope(goal: Goal, vector: Term, axis: Term) -> tuple[Term, Term]:
    """A name for the multiple of `axis` that is nearest to `vector`, and its equation. Any will do if `axis` is 0."""
    name, overlap, square = goal.fresh(REAL), make("inner", vector, axis), make("norm", axis) ** 2
    there_is = quantify("exists", [name], eq(overlap, name * square))
    side = goal.branch(none := negate(there_is))
    (nonzero,) = side.add(Instance(none, (ZERO,)))
    (bounds,) = side.add(Axiom("cauchy_schwarz", (vector, axis)))
    products = [Product(ONE, (nonzero,)), Product(ONE, bounds.args)]
    products.append(Product(ONE, (negate(positive := lt(ZERO, square)),), (vector,)))
    side.add(Have(positive, (identity(products, [], side),)))
    (absurd,) = side.add(Instance(none, (overlap / square,)))
    goal.add(Have(there_is, side.close(identity([Product(ONE, (absurd,))], [], side))))
    return goal.obtain(there_is)


def name_direction(goal: Goal, length: Term) -> Term:
    """The equation `length = ⟨e, v⟩` for a new `e`, after adding that `e` lies in the unit ball."""
    name, (vector,) = goal.fresh(length.args[0].sort), length.args
    body = make("and", eq(length, make("inner", name, vector)), le(make("norm", name) ** 2, ONE))
    side = goal.branch(none := negate(there_is := quantify("exists", [name], body)))
    (sign,) = side.add(Axiom("norm_nonneg", length.args))
    flat = side.branch(negate(positive := lt(ZERO, length)))
    side.add(
        Have(positive, _witness(flat, none, ZERO * vector, [Product(ONE, (sign, negate(positive)))], [Product(ONE)]))
    )
    goal.add(Have(there_is, side.close(*_witness(side.branch(), none, vector / length, [], []))))
    return goal.obtain(there_is)[1].args[0]


def _witness(goal: Goal, none: Term, value: Term, *spares: list[Product]) -> Proof:
    """Refute that no value meets two conditions, each of which its `spares` turn into an identity."""
    (cases,) = goal.add(Instance(none, (value,)))
    branches = [
        (identity([Product(ONE, (case,)), *spare], [], goal),) for case, spare in zip(cases.args, spares, strict=True)
    ]
    return goal.close(Cases(cases, tuple(branches)))
