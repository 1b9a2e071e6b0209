"""Guesses how hard a claim will be, so that the search tries its most promising moves first."""

from __future__ import annotations

from flint import fmpq_mpoly

from ...kernel.quotients import Quotient
from ...kernel.terms import Term
from .forms import FUNCTIONS, Forms, is_algebraic, parts_of, variables_of

EASY = 1.0  # what is left below this is algebra, perhaps with constants such as log(2)


def difficulty(forms: Forms, value: Quotient) -> float:
    """Of finding the sign of `value`: about the number of derivatives that would remove its functions."""
    costs = [_of_factor(forms, factor) for factor, times in forms.factors(value)[1] if times % 2 and len(factor) > 1]
    return max(costs, default=0) + sum(costs) / 20


def _of_factor(forms: Forms, polynomial: fmpq_mpoly) -> float:
    written, size = forms.term(polynomial), min(len(polynomial), 60) / 100
    if is_algebraic(written):
        return size / 2 + len(parts_of(written, "sqrt")) / 8
    atoms = [atom for atom in forms.atoms_in(polynomial) if atom.op in FUNCTIONS and variables_of(atom)]
    exps = [forms.atoms.index(atom) for atom in atoms if atom.op == "exp"]
    groups = len({tuple(powers[i] for i in exps) for powers in polynomial.monoms()}) if exps else 1
    cost, weights = min(1.2 * len(exps) + 0.4 * (groups - 2), 1.2 * (groups - 1)) if exps else 0.0, set()
    for atom in atoms:
        nested = len(_inner_functions(atom))
        if atom.op == "exp":  # between two products of exponentials, logarithms bring the exponents down
            cost += 0.1 + nested * (0.2 if groups == 2 else 0.8)
            continue
        coefficients = forms.coefficients(polynomial, atom)
        weight = atom.op, str(coefficients[-1] / coefficients[-1].leading_coefficient())
        cost += 0.4 if atom.op == "sqrt" else 0.1 if weight in weights else 1  # one derivative removes twin logarithms
        cost += 0.4 * (len(coefficients) - 2) + 1.2 * nested
        weights.add(weight)
    return cost + size + (len(variables_of(written)) / 5 if cost else 0.1)


def _inner_functions(atom: Term) -> list[Term]:
    return [inner for inner in parts_of(atom.args[0], "exp", "log") if variables_of(inner)]
