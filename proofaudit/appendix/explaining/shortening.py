"""Looks for a one-line certificate: the claim as a sum of a few known facts, with multipliers in the parameters.

What it finds is only a proposal, and is used only once the kernel has accepted it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from math import inf

from ...judging import Sequent
from ...symbolic.kernel import verdicts
from ...symbolic.kernel.errors import Rejected
from ...symbolic.kernel.logic import negate
from ...symbolic.kernel.quotients import Quotient
from ...symbolic.kernel.replay import consequences, gap
from ...symbolic.kernel.ring import Ring
from ...symbolic.kernel.rules import Have, Identity, Multiple, Product, Proof, Rule
from ...symbolic.kernel.terms import ONE, ZERO, Term, make, number, subterms
from ...symbolic.search.budget import Budget
from ...symbolic.search.prover import find_proof
from ...symbolic.search.pruning import prune, with_conjuncts
from .multipliers import as_term, factored, is_about_parameters, slack

MOST_FACTS, MOST_TRIES, MOST_TERMS = 3, 300, 200
Form = dict[tuple[int, ...], Quotient]  # coefficients in the parameters, by monomial in the other atoms


def shorter_proofs(sequent: Sequent, proof: Proof) -> Iterator[Proof]:
    """Proofs that the kernel accepts, with the fewest facts first. They may use what `proof` derives on its way."""
    goal, start = sequent.conclusion, proof[:-1]
    if goal is None or goal.op not in ("lt", "le"):
        return
    at_hand = list(
        dict.fromkeys(with_conjuncts([*sequent.premises, *(f for rule in start for f in consequences(rule))]))
    )
    signs = [fact for fact in with_conjuncts(sequent.premises) if is_about_parameters(fact)]
    facts = [
        fact
        for fact in at_hand
        if fact.op in ("lt", "le", "eq") and fact.args[0].sort.is_scalar and not is_about_parameters(fact)
    ]
    squares = [part.args[0] for part in subterms(goal) if part.op == "norm"] + list(_squares(proof))
    pool = [*facts, *dict.fromkeys(squares)]
    values = [gap(part) if part in facts else _square(part) for part in pool]
    with suppress(Rejected):
        ring = Ring.of([gap(goal), *values, *map(gap, signs)], signs)
        target, *forms = (_form(ring, value) for value in (gap(goal), *values))
        usable = [i for i, form in enumerate(forms) if form]
        subsets = (chosen for size in range(1, MOST_FACTS + 1) for chosen in combinations(usable, size))
        for chosen in islice(subsets, MOST_TRIES) if target else ():
            if weights := _solve([forms[i] for i in chosen], target, ring):
                with suppress(Rejected):
                    rules = _written(goal, [pool[i] for i in chosen], weights, ring, signs)
                    candidate = prune((*start, *rules), [*sequent.premises, negate(goal)])[0]
                    verdicts.derive(goal, sequent.premises, candidate)
                    yield candidate


def _square(root: Term) -> Term:
    return make("inner" if root.sort.is_vector else "mul", root, root)


def _squares(proof: Proof) -> Iterator[Term]:
    for rule in proof:
        if isinstance(rule, Have):
            yield from _squares(rule.proof)
        elif isinstance(rule, Identity):
            yield from (root for part in rule.products for root in part.squares if root.sort.is_vector)


def _form(ring: Ring, part: Term) -> Form:
    """Empty if the term is too large, or not of that form."""
    value = ring.reduce(ring.scalar(part))
    is_other = [atom.op != "variable" for atom in ring.atoms]
    if len(value.top) > MOST_TERMS or any(
        d > 0 and o for d, o in zip(value.denominator.degrees(), is_other, strict=False)
    ):
        return {}
    is_other += [False] * (ring.context.nvars() - len(is_other))
    form: Form = {}
    for powers, weight in value.top.terms():
        key, own = (
            tuple(int(p) * (o == side) for p, o in zip(powers, is_other, strict=True)) for side in (True, False)
        )
        summand = Quotient(ring.context.from_dict({own: weight}), value.bottom)
        form[key] = form[key] + summand if key in form else summand
    return form


def _solve(columns: Sequence[Form], target: Form, ring: Ring) -> list[Quotient] | None:
    """The one combination of `columns` that is `target`, if it needs them all."""
    keys = dict.fromkeys(key for column in columns for key in column)
    if not target.keys() <= keys.keys():
        return None
    rows = [[column.get(key, ring.number(0)) for column in (*columns, target)] for key in keys]
    for place in range(len(columns)):
        found = next((i for i in range(place, len(rows)) if not rows[i][place].top.is_zero()), None)
        if found is None:
            return None
        pivot = [entry / rows[found][place] for entry in rows[found]]
        rows[found] = rows[place]
        rows = [[entry - row[place] * above for entry, above in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    is_exact = all(row[-1].top.is_zero() == (i >= len(columns)) for i, row in enumerate(rows))
    return [row[-1] for row in rows[: len(columns)]] if is_exact else None


def _written(goal: Term, used: list[Term], weights: list[Quotient], ring: Ring, signs: list[Term]) -> Proof:
    """Raises `Rejected` if a multiplier's sign is not found."""
    rules: list[Rule] = []
    products, multiples, given = [Product(ONE, (negate(goal),))], [], list(signs)
    for part, weight in zip(used, weights, strict=True):
        scale, factors = factored(weight, ring, (slack(fact) for fact in signs if fact.op != "ne"))
        facts, roots = [], []
        for factor, times in factors:
            if times < 0 or (times % 2 and part.op != "eq"):
                rules.append(sign := _sign(factor, signs, is_strict=times < 0))
                given.append(sign.fact)
                if times % 2 and part.op != "eq":
                    facts.append(sign.fact)
                    scale, times = scale if sign.fact.args[0] is ZERO else -scale, times - 1
            roots += [factor if times > 0 else 1 / factor] * (abs(times) // 2)
        if part.op == "eq":
            multiples.append(Multiple(as_term(scale, factors), part))
        elif scale <= 0:
            raise Rejected("a multiplier is negative")
        elif part.op in ("lt", "le"):
            products.append(Product(number(scale), (*facts, part), tuple(roots)))
        else:
            products.append(Product(number(scale), tuple(facts), (*roots, part)))
    return (*rules, Identity(tuple(products), tuple(multiples), tuple(given)))


def _sign(factor: Term, signs: list[Term], is_strict: bool) -> Have:
    for op in ("lt",) if is_strict else ("lt", "le"):
        for fact in (make(op, ZERO, factor), make(op, factor, ZERO)):
            if proof := find_proof(signs, [negate(fact)], Budget(inf)):  # effort 0 is bounded by counts
                return Have(fact, proof)
    raise Rejected("the sign of a factor is not known")
