"""Guesses of a potential G with `summand(k) <= G(k + 1) - G(k)`, so that the sum is at most the change in G."""

from __future__ import annotations

from collections.abc import Iterator

from ...kernel.binding import replace
from ...kernel.replay import gap
from ...kernel.terms import ONE, ZERO, Term, product, total
from .antiderivatives import antiderivative, leading_term
from .forms import closed, has_entries, linear_form, mentions, opened, tidy
from .instances import scalar_relations
from .summands import Piece, pieces, shifted, telescope

_HALF = tidy(ONE / 2)
_MAX_ELIMINATIONS = 3


def potentials(summand: Term, k: Term, low: Term, high: Term, laws: list[Term], effort: int) -> Iterator[Term]:
    """The simplest come first."""
    for piece in [part for op in ("min", "max") for part in closed(op, [summand]) if mentions(part, k)][:1]:
        for case in piece.args:
            yield from potentials(replace(summand, {piece: case}), k, low, high, laws, effort)
    for exact, rest in without_entries(summand, k, [gap(fact) for fact in scalar_relations(laws, k)]):
        yield exact
        if rest and not any(has_entries(piece.kernel(k)) for piece in rest):
            yield from (exact + guess for guess in _elementary(rest, k, low, high, effort))


def without_entries(
    summand: Term, k: Term, known: list[Term], depth: int = _MAX_ELIMINATIONS
) -> Iterator[tuple[Term, list[Piece]]]:
    """Telescopes what it can, and adds multiples of `known` terms to cancel the unknown entries that remain."""
    heads = list(dict.fromkeys(entry.args[0] for entry in closed("apply", [summand]) if mentions(entry, k)))
    is_mixed = any(sum(map(has_entries, piece.others)) > 1 for piece in pieces(summand, k))
    seen: set[Term] = set()
    for anchor, step in [(anchor, step) for anchor in [*heads * is_mixed, None] for step in (-1, 1)]:
        terms, rest = telescope(summand, k, step=step, anchor=anchor)
        if total(terms) in seen or (step > 0 and not heads):
            continue
        seen.add(total(terms))
        exact, remainder = total(terms), total(piece.value(k) for piece in rest)
        yield exact, rest
        entries = [atom for atom in opened(remainder).atoms if has_entries(atom) and mentions(atom, k)]
        for entry in entries if depth else ():
            if (mine := linear_form(remainder, [entry])) is None:
                continue
            for used, other in [(term, shifted(term, k, by)) for term in known for by in (0, -1, 1)]:
                if (theirs := linear_form(other, [entry])) and theirs[0][0] is not ZERO and theirs[1] is not ZERO:
                    reduced = mine[1] - mine[0][0] / theirs[0][0] * theirs[1]
                    unused = [term for term in known if term is not used]
                    for more, left in without_entries(reduced, k, unused, depth - 1):
                        yield exact + more, left


def _elementary(rest: list[Piece], k: Term, low: Term, high: Term, effort: int) -> Iterator[Term]:
    summand = total(piece.value(k) for piece in rest)
    primitives = [antiderivative(piece.kernel(k), k) for piece in rest]
    if all(primitives):
        found = total(piece.coefficient * part for piece, part in zip(rest, primitives, strict=True) if part)
        yield from (shifted(found, k, -1), found)
    for end in (tidy(low), tidy(high)):  # a monotone factor is at most its value at one end
        yield _with_fixed_factors(rest, k, end, ONE)
        yield k * replace(summand, {k: end})
    if any(piece.geometric for piece in rest):  # or else it grows no faster than the number of terms
        yield _with_fixed_factors(rest, k, tidy(low), k - low + 1)
    if effort and all(primitives):  # the midpoint and trapezoid rules, which are closer and harder to prove
        yield from (replace(found, {k: k - _HALF}), found - summand / 2)
    elif effort and not any(piece.geometric for piece in rest):
        leading = leading_term(summand, k)
        if primitive := leading and antiderivative(leading, k):
            yield from (replace(primitive, {k: k + by}) for by in (-ONE, ZERO, ONE, -_HALF))


def _with_fixed_factors(rest: list[Piece], k: Term, end: Term, growth: Term) -> Term:
    """The exact potential, once the factors that have none are `growth` times their values at `end`."""
    fixed = [piece._replace(others=(growth * replace(product(piece.others), {k: end}),)) for piece in rest]
    return total(telescope(total(piece.value(k) for piece in fixed), k)[0])
