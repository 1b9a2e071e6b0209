"""Questions about the form of terms, and algebra for guesses, which assumes that no divisor is zero."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from flint import fmpq

from ...kernel.quotients import Quotient
from ...kernel.ring import Ring
from ...kernel.sorts import INTEGER
from ...kernel.terms import ONE, Term, subterms, total, variable
from ..scalars.licences import conditions
from ..scalars.polynomials import as_term


@lru_cache(maxsize=1 << 12)
def _parts(whole: Term) -> dict[Term, None]:
    return dict.fromkeys(subterms(whole))


@lru_cache(maxsize=1 << 12)
def _closed(op: str, whole: Term) -> tuple[Term, ...]:
    return tuple(part for part in _parts(whole) if part.op == op and not part.loose)


def closed(op: str, terms: Iterable[Term]) -> list[Term]:
    """The subterms made by `op` that hold no bound variable of an outer binder."""
    return list(dict.fromkeys(part for whole in terms for part in _closed(op, whole)))


def names_in(whole: Term) -> tuple[Term, ...]:
    return _closed("variable", whole)


def mentions(whole: Term, part: Term) -> bool:
    return part in _parts(whole)


def is_counted_power(part: Term) -> bool:
    return part.op == "pow" and part.args[1].op != "number" and part.args[1].sort.fits(INTEGER)


def is_entry(part: Term) -> bool:
    """Whether `part` is a value of an unknown sequence."""
    return part.op == "apply" and any(arg.sort.fits(INTEGER) for arg in part.args[1:])


def has_entries(whole: Term) -> bool:
    return any(map(is_entry, _parts(whole)))


def opened(*terms: Term) -> Ring:
    """A ring for `terms` in which every quotient is opened, and every root has its square."""
    return Ring.of(terms, [fact for part in terms for fact in conditions(part)])


def written(ring: Ring, value: Quotient) -> Term:
    top = as_term(value.top, ring.atoms)
    return top if value.bottom is None else top / as_term(value.bottom, ring.atoms)


@lru_cache(maxsize=1 << 12)
def tidy(part: Term) -> Term:
    """A scalar term, expanded and in lowest terms."""
    if part.op in ("number", "variable"):
        return part
    ring = opened(part)
    return written(ring, ring.reduce(ring.scalar(part)))


def times(factor: Term, part: Term) -> Term:
    return part if factor is ONE else -part if factor is -ONE else factor * part


def numeral(part: Term) -> fmpq | None:
    """The value of a scalar term whose unknowns cancel."""
    value = tidy(part)
    return value.data if value.op == "number" else None


def split_constant(part: Term) -> tuple[Term, fmpq]:
    """A polynomial without its constant term, and that term."""
    whole = tidy(part)
    monomials = whole.args if whole.op == "add" else [whole]
    constant = next((part.data for part in monomials if part.op == "number"), fmpq(0))
    return total(part for part in monomials if part.op != "number"), constant


def are_equal(left: Term, right: Term) -> bool:
    if left is right or left.sort.is_scalar != right.sort.is_scalar:
        return left is right
    ring = opened(left, right)
    return ring.key(left) == ring.key(right)


def distinct(terms: Sequence[Term]) -> list[list[Term]]:
    """`terms`, in groups that algebra shows to be equal."""
    ring = opened(*terms)
    groups: dict[int, list[Term]] = {}
    for part in terms:
        groups.setdefault(ring.key(part), []).append(part)
    return list(groups.values())


def names_for(sums: Sequence[Term]) -> dict[Term, Term]:
    """A variable for each sum, the same for equal ones."""
    return {whole: variable(f"sum {i}", whole.sort) for i, group in enumerate(distinct(sums)) for whole in group}


def linear_form(whole: Term, unknowns: Sequence[Term]) -> tuple[list[Term], Term] | None:
    """The coefficients of `unknowns` in a scalar term, and the rest, if the term is linear in these atoms."""
    ring = opened(whole, *unknowns)
    rest, coefficients = ring.scalar(whole), []
    for unknown in unknowns:
        atom = ring.scalar(unknown).top
        coefficients.append(written(ring, Quotient(rest.top // atom, rest.bottom)))
        rest = Quotient(rest.top % atom, rest.bottom)
    remainder = written(ring, rest)
    return None if any(part in unknowns for part in subterms(remainder, *coefficients)) else (coefficients, remainder)
