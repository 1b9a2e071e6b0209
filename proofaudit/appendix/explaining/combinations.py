"""An identity of a certificate in words: "2η times (3), plus η times (4)"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...symbolic.kernel.replay import gap
from ...symbolic.kernel.ring import Ring
from ...symbolic.kernel.rules import Identity, Product
from ...symbolic.kernel.terms import ONE, Term, make, product, total
from ...symbolic.statements.text import PRODUCT
from ..document import Math, Part, Text
from ..wording import Vocabulary
from .multipliers import as_term, factored, slack


class Summand(NamedTuple):
    """`multiplier` times each of `facts`. With no facts, it is a term that is plainly not negative."""

    multiplier: Term
    facts: tuple[Term, ...]
    is_positive: bool = False


def summands(
    identity: Identity, is_minor: Callable[[Term], bool], signs: list[Term], denial: Term | None = None
) -> list[Summand] | None:
    """With minor facts, such as signs, gathered into the multipliers. These keep the form of `signs` if they can.

    Given the `denial` of a claim, these add up to the claim. There are none if the identity cannot be read so.
    """
    groups: dict[tuple[Term, ...], list[Term]] = {}
    plain, own, preferred = [], list[Product](), [slack(fact) for fact in signs if fact.op != "ne"]
    for part in identity.products:
        major = tuple(fact for fact in part.facts if fact is denial or not is_minor(fact))
        minor = Product(part.weight, tuple(fact for fact in part.facts if fact not in major), part.squares)
        preferred += [slack(fact) for fact in minor.facts if fact.op != "ne"]
        if denial in major:
            if len(major) > 1:
                return None
            own.append(minor)
        elif major:
            groups.setdefault(major, []).append(_value(minor))
        else:
            plain.append(minor)
    for multiple in identity.multiples:
        if multiple.equation is denial:
            return None
        groups.setdefault((multiple.equation,), []).append(multiple.multiplier)
    if denial is not None and not any(map(_is_strict, own)):
        return None  # the claim's own multiplier may be zero
    divisor = total(map(_value, own)) if own else ONE
    ring = Ring.of(
        [divisor, *(part for parts in groups.values() for part in parts), *preferred, *map(_value, plain)],
        identity.given,
    )

    def over(value: Term) -> Term:
        if value.sort.is_vector:
            return value if divisor is ONE else value / divisor
        return as_term(*factored(ring.scalar(value) / ring.scalar(divisor), ring, dict.fromkeys(preferred)))

    found = [Summand(over(total(parts)), facts) for facts, parts in groups.items()]
    rests: dict[tuple[Term, ...], list[Term]] = {}
    for part in plain:
        vectors = tuple(root for root in part.squares if root.sort.is_vector)
        if vectors:
            scalars = tuple(root for root in part.squares if root not in vectors)
            rests.setdefault(vectors, []).append(_value(Product(part.weight, part.facts, scalars)))
        else:
            found.append(
                Summand(_times(over(part.weight), _value(Product(ONE, part.facts, part.squares))), (), _is_strict(part))
            )
    return found + [
        Summand(_times(over(total(parts)), _value(Product(ONE, (), roots))), ()) for roots, parts in rests.items()
    ]


def _is_strict(part: Product) -> bool:
    return not part.squares and all(fact.op != "le" for fact in part.facts)


def _times(*factors: Term) -> Term:
    counts = Counter(factor for factor in factors if factor is not ONE)
    return product([factor if count == 1 else factor**count for factor, count in counts.items()] or [ONE])


def _value(part: Product) -> Term:
    gaps = [
        gap(fact)
        if fact.op == "ne" and fact.args[0].sort.is_vector
        else slack(fact) ** 2
        if fact.op == "ne"
        else slack(fact)
        for fact in part.facts
    ]
    return _times(
        part.weight, *gaps, *((make("norm", root) if root.sort.is_vector else root) ** 2 for root in part.squares)
    )


def in_words(parts: list[Summand], vocabulary: Vocabulary, mention: Callable[[Term], Text]) -> list[Part]:
    phrases: list[Text] = []
    for multiplier, facts, _ in (part for part in parts if part.facts):
        named = [word for fact in facts for word in (" times ", *mention(fact))][1:]
        shown = Math(vocabulary.formulas.within(vocabulary.node(multiplier), PRODUCT))
        phrases.append(
            named if multiplier is ONE else [shown, " dotted with " if multiplier.sort.is_vector else " times ", *named]
        )
    if plain := [part.multiplier for part in parts if not part.facts]:
        phrases.append(
            [
                Math(
                    vocabulary.math(total(plain)).latex
                    + (" > 0" if any(part.is_positive for part in parts) else r" \ge 0")
                )
            ]
        )
    return [word for phrase in phrases for word in (", plus ", *phrase)][1:]
