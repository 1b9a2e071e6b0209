"""Rewrites `exp`, `log` and `sqrt` until no law of theirs ties one to the others. Otherwise they keep their form."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import combinations
from math import lcm

from flint import fmpq, fmpq_mat, fmpq_mpoly

from ...kernel.quotients import Quotient
from ...kernel.rules import Rewrite
from ...kernel.terms import ONE, Term, make, number, product, total
from .forms import FUNCTIONS, MAX_POWER, constant_of, exp, log, parts_of, power
from .roots import root_law
from .step import MINUS, Step, Stuck, Summand

_MAX_REWRITES = 40
Law = Callable[[], Term]  # proves and returns an equation, with an atom on its left
Powers = list[tuple[Term, int]]


def normalise(step: Step, fact: Term) -> Term:
    """Rewrite `fact`, which is known, along with the hypotheses."""
    for _ in range(_MAX_REWRITES):
        facts = (*step.hypotheses, fact)
        atoms = tuple(dict.fromkeys(atom for part in facts for atom in parts_of(part, *FUNCTIONS)))
        if not atoms or atoms in step.search.normal:
            return fact
        if (law := _law(step, atoms)) is None:
            step.search.normal.add(atoms)
            return fact
        try:
            equation = law()
        except Stuck:  # as when `fact` is itself a condition of the law; then it must do without those hypotheses
            own = set(parts_of(fact, *FUNCTIONS))
            if own.issuperset(atoms):
                raise
            step.hypotheses = tuple(part for part in step.hypotheses if own.issuperset(parts_of(part, *FUNCTIONS)))
            continue
        stale = tuple(dict.fromkeys(part for part in facts if equation.args[0] in parts_of(part, *FUNCTIONS)))
        renewed = dict(zip(stale, step.goal.add(Rewrite(equation, stale)), strict=True))
        *hypotheses, fact = (renewed.get(part, part) for part in facts)
        step.hypotheses = tuple(dict.fromkeys(hypotheses))
    raise Stuck


def _law(step: Step, atoms: Sequence[Term]) -> Law | None:
    for atom in atoms:
        if (reduced := step.forms.without_squares(inner := step.forms.scalar(atom.args[0]))) is not inner:
            return partial(step.equate, atom, make(atom.op, step.forms.term(reduced)), roots=True)
        if law := (_of_exp if atom.op == "exp" else _of_log if atom.op == "log" else root_law)(step, atom):
            return law
    distinct = list({str(step.forms.scalar(atom)): atom for atom in atoms}.values())
    for known, atom in combinations([atom for atom in distinct if atom.op == "sqrt"], 2):
        if law := root_law(step, atom, known):
            return law
    for op, among in (("log", _among_logs), ("exp", _among_exps)):
        for is_constant in (False, True):
            group = [a for a in distinct if a.op == op and is_constant == step.forms.is_number(a.args[0])]
            if len(group) > 1 and (law := among(step, group, is_constant)):
                return law
    return None


def _dependencies(columns: Sequence[dict[object, fmpq]]) -> list[tuple[int, dict[int, fmpq]]]:
    """Each column that is a combination of earlier ones, with that combination."""
    keys = dict.fromkeys(key for column in columns for key in column)
    reduced, rank = fmpq_mat([[column.get(key, 0) for column in columns] for key in keys]).rref()
    pivots = [next(j for j in range(len(columns)) if reduced[i, j]) for i in range(rank)]
    free = [j for j in range(len(columns)) if j not in pivots]
    return [(j, {pivot: reduced[i, j] for i, pivot in enumerate(pivots) if reduced[i, j]}) for j in free]


# Logarithms


def _of_log(step: Step, atom: Term) -> Law | None:
    if atom.args[0].op == "exp":
        return partial(step.use, "log_exp", atom.args[0].args[0])
    unit, factors = step.forms.factors(step.forms.scalar(atom.args[0]))
    if unit == 1 and not factors:
        return partial(_split_log, step, atom, [])
    is_power = unit == 1 and len(factors) == 1 and abs(factors[0][1]) > 1
    bases = [step.forms.term(factor) for factor, _ in factors]
    has_root = {base.op for base in bases if parts_of(base, "sqrt")} == {"sqrt"}
    if is_power or has_root or any(base.op == "exp" for base in bases):
        pieces = _pieces(step, atom)
        if not is_power or pieces[0][1] != 1:
            return partial(_split_log, step, atom, pieces)
    return None


def _pieces(step: Step, atom: Term) -> Powers:
    """The argument as a product of powers of positive terms. Factors that change sign stay together."""
    forms = step.forms
    rest, pieces = forms.scalar(atom.args[0]), []
    unit, factors = forms.factors(rest)
    if not factors and unit > 0 and unit.height_bits() < 64:
        sides = (unit.p, 1), (unit.q, -1)
        return [(number(prime), sign * int(times)) for side, sign in sides for prime, times in side.factor()]
    for factor, times in factors:
        factor, sign = step.oriented(factor)
        if sign:
            pieces.append((forms.term(factor), times))
            rest = rest / Quotient(factor**times) if times > 0 else rest * Quotient(factor**-times)
    return pieces if constant_of(rest) == 1 else [*pieces, (forms.term(rest), 1)]


def _among_logs(step: Step, logs: Sequence[Term], is_constant: bool) -> Law | None:
    """Writes a logarithm through simpler ones that are there already, or else through those of its factors."""
    forms, pieces = step.forms, {atom: _pieces(step, atom) for atom in logs}
    logs = sorted(logs, key=lambda atom: sum(2 * abs(times) + (times < 0) for _, times in pieces[atom]))
    columns: list[dict[object, fmpq]] = [
        {base: fmpq(times) for base, times in pieces[atom] if is_constant or base.op != "number"} for atom in logs
    ]
    for j, combination in _dependencies(columns):
        if all(times.q == 1 for times in combination.values()):
            through = [(logs[i].args[0], int(times.p)) for i, times in combination.items()]
            rest = forms.tidy(logs[j].args[0] / product(base**times for base, times in through))
            return partial(_split_log, step, logs[j], through + [(rest, 1)] * (rest is not ONE))
        for atom in (logs[i] for i in (j, *combination)):
            if len(pieces[atom]) > 1 or pieces[atom][0][1] != 1:
                return partial(_split_log, step, atom, pieces[atom])
    return None


def _split_log(step: Step, atom: Term, pieces: Powers) -> Term:
    above = [(base, times) for base, times in pieces if times > 0]
    under = [(atom.args[0], 1), *((base, -times) for base, times in pieces if times < 0)]
    summands = [(ONE, law) for law in _log_of_product(step, above)]
    summands += [(MINUS, law) for law in _log_of_product(step, under)]
    values = []
    for base, times in pieces:
        value = log(base)
        if base.op == "exp":
            value = base.args[0]
            summands.append((number(times), step.use("log_exp", value)))
        elif base.op == "sqrt":
            value = log(base.args[0]) / 2
            summands.append((number(fmpq(-times, 2)), step.use("log_pow", base, number(2))))
        values.append(value if times == 1 else -value if times == -1 else times * value)
    return step.equate(atom, total(values), summands, roots=any(b.op == "sqrt" for b, _ in pieces))


def _log_of_product(step: Step, pieces: Powers) -> list[Term]:
    """Equations whose gaps add up to the sum of the logarithms less the logarithm of the product."""
    if not pieces:
        return [step.use("log_one")]
    laws = [step.use("log_pow", base, number(times)) for base, times in pieces if times > 1]
    so_far, *others = (power(base, times) for base, times in pieces)
    for factor in others:
        laws.append(step.use("log_mul", so_far, factor))
        so_far = so_far * factor
    return laws


# Exponentials


def _of_exp(step: Step, atom: Term) -> Law | None:
    """Takes whole multiples of logarithms out of the exponent, and writes fractional ones as powers of roots."""
    forms, (argument,) = step.forms, atom.args
    if argument.op == "log":
        return partial(step.use, "exp_log", argument.args[0])
    rest, pieces = forms.whole_logarithms(forms.scalar(argument))
    exponents = [] if rest.top.is_zero() else [(forms.term(rest), 1)]
    logs = forms.atoms_in(rest.top)
    if rest.bottom is None and rest.top.total_degree() == 1 and {inner.op for inner in logs} == {"log"}:
        roots = [(inner, rest.top[forms.scalar(inner).top.monoms()[0]]) for inner in logs]
        if len(roots) == len(rest.top) and all(weight.q <= MAX_POWER and weight.q != 1 for _, weight in roots):
            exponents = [(forms.tidy(inner / weight.q), int(weight.p)) for inner, weight in roots]
    if not pieces and len(exponents) == 1 and exponents[0][1] == 1:
        return None
    return partial(_split_exp, step, atom, pieces, exponents)


def _among_exps(step: Step, exps: Sequence[Term], is_constant: bool) -> Law | None:
    forms = step.forms

    def complexity(atom: Term) -> tuple[int, bool, fmpq]:
        top = forms.scalar(atom.args[0]).top
        return len(top), top.leading_coefficient() < 0, abs(top.leading_coefficient())

    exps = sorted(exps, key=complexity)
    exponents = [ONE] * (not is_constant) + [atom.args[0] for atom in exps]
    values = [forms.scalar(exponent) for exponent in exponents]
    common = reduce(_common_multiple, (value.denominator for value in values))
    offset = len(exponents) - len(exps)
    for j, combination in _dependencies([dict((v.top * (common / v.denominator)).terms()) for v in values]):
        shift = [(number(combination.pop(0)), 1)] if offset and 0 in combination else []
        scale = lcm(*(int(times.q) for times in combination.values()))
        if scale > MAX_POWER or any(abs(times) * scale > MAX_POWER for times in combination.values()):
            continue
        for i, times in combination.items():
            if times.q != 1:
                finer = forms.tidy(exponents[i] / times.q)
                return partial(_split_exp, step, exps[i - offset], [], [(finer, int(times.q))])
        pieces = [(exponents[i], int(times.p)) for i, times in combination.items()]
        return partial(_split_exp, step, exps[j - offset], [], pieces + shift)
    for shorter, longer in combinations(exps, 2):
        whole, part = (forms.scalar(atom.args[0]) for atom in (longer, shorter))
        for sign in (1, -1):
            rest = whole - part * forms.number(sign)
            if (
                len(rest.top) + len(part.top) <= len(whole.top)
                and rest.denominator == whole.denominator == part.denominator
            ):
                return partial(_split_exp, step, longer, [], [(shorter.args[0], sign), (forms.term(rest), 1)])
    return None


def _common_multiple(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    return left * (right / left.gcd(right))


def _split_exp(step: Step, atom: Term, bases: Powers, exponents: Powers) -> Term:
    """Equate `atom` with the product of the powers of `bases`, and of the exponentials of `exponents`."""
    pieces = [step.use("pow_exp", base, number(times)) for base, times in bases]
    pieces += [step.use("exp_pow", exponent, number(times)) for exponent, times in exponents]
    if not pieces:
        return step.equate(atom, ONE, [(ONE, step.use("exp_zero"))])
    so_far, value = pieces[0].args[1].args[0], pieces[0].args[0]
    summands: list[Summand] = [(MINUS, pieces[0])]
    for piece in pieces[1:]:
        piece_value, factor = piece.args
        summands = [(weight * factor, law) for weight, law in summands]
        summands += [(ONE, step.use("exp_add", so_far, factor.args[0])), (-value, piece)]
        so_far, value = so_far + factor.args[0], value * piece_value
    powers = [*bases, *((exp(exponent), times) for exponent, times in exponents)]
    above, under = ([power(base, abs(times)) for base, times in powers if times * sign > 0] for sign in (1, -1))
    return step.equate(atom, product(above) / product(under) if under else product(above), summands)
