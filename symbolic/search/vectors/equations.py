"""Uses equations to remove vectors and parameters, also where they are not written as definitions."""

from __future__ import annotations

from ...kernel.quotients import Quotient
from ...kernel.ring import Ring
from ...kernel.rules import Have, Multiple, Product
from ...kernel.terms import ONE, ZERO, Term, eq, make, ne, subterms, total, zero
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import occurs, rewrite, substitute_definitions
from ..scalars.licences import conditions, licences
from ..scalars.polynomials import as_term, coefficients, degrees
from .conditions import have_sign
from .identities import identity
from .lengths import is_geometric, lower, quotient_term, scaled_term


def solve_equations(goal: Goal, budget: Budget) -> None:
    """Rewrite `goal` in place. Afterwards no active fact is an equation between vectors."""
    tried: set[Term] = set()
    substitute_definitions(goal)
    while fact := next((fact for fact in goal.facts if fact.op == "eq" and fact not in tried), None):
        tried.add(fact)
        if fact.args[0].sort.is_vector:
            _solve_for_vector(goal, fact, budget)
        elif fact.args[0].sort.is_scalar:
            _name_length(goal, fact) if is_geometric(fact) else _solve_for_scalar(goal, fact, budget)
        substitute_definitions(goal)
    for fact in [fact for fact in goal.facts if fact.op == "eq" and fact.args[0].sort.is_vector]:
        _project(goal, fact)


def _solve_for_vector(goal: Goal, fact: Term, budget: Budget) -> None:
    ring = lower([fact], licences([fact], goal.known))
    vector = ring.vector(fact.args[1] - fact.args[0])
    if not vector:
        goal.drop(fact)
    for i in sorted(vector, key=lambda i: (not vector[i].top.is_constant(), ring.basis[i].op != "variable", -i)):
        atom, slope = ring.basis[i], vector[i]
        value = total(scaled_term(-c / slope, ring.atoms, ring.basis[j]) for j, c in vector.items() if j != i)
        value = zero(atom.sort) if value is ZERO else value
        divisor = ne(as_term(slope.top, ring.atoms), ZERO)
        if occurs(atom, value) or not (slope.top.is_constant() or have_sign(goal, divisor, budget.at(0))):
            continue
        goal.drop(fact)
        was_focus = fact in goal.focus
        for alias in _aliases(atom, goal):  # the gap of `fact` is `slope` times `alias - value`
            multiple = Multiple(scaled_term(ring.number(1) / slope, ring.atoms, value - alias), fact)
            proof = identity([Product(ONE, (ne(alias, value),))], [multiple], goal, divisor)
            goal.add(Have(solved := eq(alias, value), (proof,)))
            goal.focus += [solved] * was_focus
            rewrite(goal, solved)
        return


def _aliases(atom: Term, goal: Goal) -> list[Term]:
    """The ways in which the active facts write a function's value."""
    if atom.op != "apply":
        return [atom]
    alike = [p for p in subterms(*goal.facts) if p.op == "apply" and p.args[0] is atom.args[0] and not p.loose]
    ring = Ring.of([atom, *alike])
    return [part for part in alike if part.sort == atom.sort and ring.key(part) == ring.key(atom)]


def _project(goal: Goal, fact: Term) -> None:
    """Put in the place of an equation its inner products with its own vectors and with those of the focus."""
    goal.drop(fact)
    difference = fact.args[1] - fact.args[0]
    aims = [aim for aim in goal.focus if aim.op in ("lt", "le", "ne") and is_geometric(aim)]
    for atom in lower([fact, *aims], licences([fact, *aims], goal.known)).basis:
        if atom.sort == difference.sort:
            inner = make("inner", atom, difference)
            proof = identity([Product(ONE, (ne(inner, ZERO),))], [Multiple(-inner * atom, fact)], goal)
            goal.add(Have(eq(inner, ZERO), (proof,)))


def _name_length(goal: Goal, fact: Term) -> None:
    """Write a norm's value in its place elsewhere. The equation stays, since it says what the vector is like."""
    for backwards in (False, True):
        length, value = fact.args[backwards], fact.args[not backwards]
        if length.op in ("norm", "sqrt") and is_geometric(length) and not occurs(length, value):
            was_focus = fact in goal.focus
            rewrite(goal, fact, backwards)
            goal.assume(fact)
            goal.focus += [fact] * (was_focus and fact not in goal.focus)
            return


def _solve_for_scalar(goal: Goal, fact: Term, budget: Budget) -> None:
    for backwards in (False, True):
        root, given = fact.args[backwards], fact.args[not backwards]
        if root.op == "sqrt" and not occurs(root, given) and have_sign(goal, eq(root.args[0], given**2), budget.at(0)):
            rewrite(goal, fact, backwards)
            return
    ring = lower([fact], licences([fact], goal.known))
    gap = ring.gap(fact).top
    linear = {i: coefficients(gap, i) for i, degree in degrees(gap).items() if degree == 1}
    for i, (rest, slope) in sorted(linear.items(), key=lambda item: (len(item[1][1]), item[1][1].total_degree())):
        atom, value = ring.atoms[i], quotient_term(Quotient(-rest, slope), ring.atoms)
        if atom.op != "variable" or not value.sort.fits(atom.sort) or occurs(atom, value):
            continue
        is_licensed = all(have_sign(goal, condition, budget.at(0)) for condition in conditions(value))
        if is_licensed and have_sign(goal, eq(atom, value), budget.at(0)):
            goal.drop(fact)
            rewrite(goal, eq(atom, value))
            return
