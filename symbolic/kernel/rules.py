"""The rules of proof, as data. `replay.py` says when each is used rightly.

A proof shows that a set of facts is contradictory. It is a sequence of rules that add facts,
and then one that closes. Rules name facts by their formulas, and may name only facts at hand.
A conjunction brings its conjuncts with it. To prove a claim, assume its negation: `Obtain` then
introduces the claim's `forall`, and `Instance` supplies the value for its `exists`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from .terms import Term


@dataclass(frozen=True, slots=True)
class Have:
    """Adds `fact`, since `proof` refutes its negation. This also splits on cases."""

    fact: Term
    proof: Proof


@dataclass(frozen=True, slots=True)
class Lemma:
    """As `Have`, but `proof` sees only the facts in `using`."""

    fact: Term
    using: tuple[Term, ...]
    proof: Proof


@dataclass(frozen=True, slots=True)
class Axiom:
    """Adds an instance of one of `axioms.py`."""

    name: str
    arguments: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Instance:
    """Adds a `forall` fact at `values`."""

    fact: Term
    values: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Obtain:
    """Adds an `exists` fact at `names`, which are variables that no fact mentions."""

    fact: Term
    names: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Resolve:
    """Adds the disjunction `fact` without the disjuncts whose negations are the facts `against`."""

    fact: Term
    against: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Adds each of `facts` with the left side of `equation` replaced by its right, or the other way round."""

    equation: Term
    facts: tuple[Term, ...]
    backwards: bool = False


@dataclass(frozen=True, slots=True)
class Cases:
    """Closes: each disjunct of `fact` is refuted by its own branch."""

    fact: Term
    branches: tuple[Proof, ...]


@dataclass(frozen=True, slots=True)
class Clash:
    """Closes: `opposite` is the negation of `fact`, up to the identities of `Ring(given)`."""

    fact: Term
    opposite: Term
    given: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Product:
    """A positive numeral, times the gap of each fact, times the square or squared norm of each of `squares`.

    The gap of `a < b` and of `a <= b` is `b - a`; that of `a != b` is the square of this.
    The product is positive if it has no squares and no fact with `<=`.
    """

    weight: Term
    facts: tuple[Term, ...] = ()
    squares: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Multiple:
    """Any term times `b - a`, for a fact `a = b`. Between vectors, this is the inner product."""

    multiplier: Term
    equation: Term


@dataclass(frozen=True, slots=True)
class Identity:
    """Closes: some product is positive, and yet products and multiples sum to zero in `Ring(given)`."""

    products: tuple[Product, ...]
    multiples: tuple[Multiple, ...] = ()
    given: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Enclose:
    """Closes: interval arithmetic shows `fact` false. Each of `bounds` compares a scalar term with a numeral."""

    fact: Term
    bounds: tuple[Term, ...] = ()


Rule: TypeAlias = Have | Lemma | Axiom | Instance | Obtain | Resolve | Rewrite | Cases | Clash | Identity | Enclose
Proof: TypeAlias = tuple[Rule, ...]
