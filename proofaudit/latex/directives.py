"""The `% audit:` comments that declare names and state assumptions."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sympy as sp

from ..symbolic.kernel import sorts
from ..symbolic.kernel.sorts import INTEGER, NATURAL, REAL, Sort
from ..symbolic.statements import notions
from ..symbolic.statements.declarations import all_of, forall
from ..symbolic.statements.latex import conjuncts
from ..symbolic.statements.nodes import Name, build
from ..symbolic.statements.operators import law_sort
from ..symbolic.statements.text import text
from ..theory.facts import Assumption
from ..theory.places import InputError, Place
from .atoms import OPERATORS, SIGNS, Atom, Row, atoms, separated, source_of
from .chains import Chain, chains
from .formulas import Links, membership, quantified
from .grammar import OUTCOME, TRANSPOSES, expression, relations
from .scope import MAX_NAME, Entry, Scope, index_letters
from .spellings import plain
from .tokens import Token, split, written

MAX_ASSUMPTIONS = 200
_SORTS = {"real": REAL, "vector": sorts.space(), "natural": NATURAL, "integer": INTEGER}
_KINDS = re.compile(r" *((?:(?:real|vector|natural|integer|sequence|function|random|expectation)s?(?![A-Za-z]) *)+)")
_PROPERTY = re.compile(r" *(?:(.+)-)?((?i:convex|smooth|strongly[ -]convex|lipschitz)) ")
_FOR_ALL = re.compile(r" *(for (all|every|each) |\\forall)")
_USAGE = (
    "expected real, vector, natural, integer, sequence, function, matrix, norm, random, expectation, convex, "
    "L-smooth, m-strongly convex, G-Lipschitz, assume, given, use, skip or pin"
)


def after(prefix: str, tokens: Sequence[Token]) -> Sequence[Token]:
    """The tokens that follow those which spell `prefix`."""
    length = count = 0
    while length < len(prefix):
        length, count = length + len(written(tokens[count : count + 1])), count + 1
    return tokens[count:]


def declare(tokens: Sequence[Token], scope: Scope, place: Place) -> None:
    source = written(tokens)
    if found := re.match(r" *assume(?![A-Za-z])", source):
        rest = after(found[0], tokens)
        assume(lambda: _assumption(rest, scope, place), scope, place)
    elif found := re.match(r" *(matrix|norm)(?![A-Za-z])", source):
        for spelling in _spellings(after(found[0], tokens), place):
            (_matrix if found[1] == "matrix" else _norm)(spelling, scope, place)
    elif found := _KINDS.match(source):
        _names({word.removesuffix("s") for word in found[1].split()}, after(found[0], tokens), scope, place)
    elif found := _PROPERTY.match(source):
        constant = tokens[: len(tokens) - len(after(source[: found.end(1)], tokens))] if found[1] else ()
        for spelling in _spellings(after(found[0], tokens), place):
            _property(found[2].lower().replace("-", " "), atoms(plain(constant)), spelling, scope, place)
    else:
        raise InputError(place, _USAGE)


def _spellings(tokens: Sequence[Token], place: Place) -> list[Row]:
    rows = separated(atoms(plain(tokens)), ",")
    for row in rows:
        is_formula = any(atom.text in SIGNS or atom.text in OPERATORS or atom.text == "." for atom in row)
        if not row or is_formula or row[0].text.isdigit() or len(row) > MAX_NAME:
            raise InputError(place, f"expected names between commas, and found {source_of(row) or 'none'}")
    return rows


def _names(kinds: set[str], tokens: Sequence[Token], scope: Scope, place: Place) -> None:
    listed, *signature = split(tokens, lambda token: token.text in (":", r"\colon"))
    words = [_SORTS[word] for word in kinds if word in _SORTS]
    if len(words) > 1 or (not words and not kinds & {"function", "expectation"}):
        raise InputError(place, "say once whether these are real, vector, natural or integer")
    if signature and "function" not in kinds:
        raise InputError(place, "only a function takes a colon")
    arguments, result = _signature(signature, words, place) if "function" in kinds else ([], [*words, REAL][0])
    for spelling in _spellings(listed, place):
        if "expectation" in kinds:
            _expectation(spelling, scope, place)
        else:
            _name(spelling, arguments, result, scope, "sequence" in kinds, "random" in kinds)


def _signature(parts: list[list[Token]], result: list[Sort], place: Place) -> tuple[list[Sort], Sort]:
    if not parts:
        return [sorts.space()], [*result, REAL][0]
    left, _, right = written(parts[0]).replace(r"\to", "->").partition("->")
    words = [word.strip() for word in (*left.split(","), right)]
    if len(parts) > 1 or result or not all(word in _SORTS for word in words):
        raise InputError(place, "expected a signature, as in `function f: vector, real -> real`")
    return [INTEGER if word == "natural" else _SORTS[word] for word in words[:-1]], _SORTS[words[-1]]


def _name(
    spelling: Row, arguments: list[Sort], result: Sort, scope: Scope, is_sequence: bool, is_random: bool = False
) -> None:
    letters = index_letters(spelling) if is_sequence else []
    if is_sequence and not letters:
        raise InputError(spelling[0].place, "write a sequence with its index, as in x_t, x^k or x^{(k)}")
    sort = sorts.function(*[INTEGER] * len(letters), *arguments, *[REAL] * is_random, result)
    scope.declare(Entry(scope.name(spelling, sort, is_sequence), spelling, len(arguments), is_random), is_sequence)
    for letter in letters:
        scope.indices[letter.text] = letter
        if not scope.find([letter]):
            scope.declare(Entry(scope.name((letter,), NATURAL), (letter,), is_index=True))


def _expectation(spelling: Row, scope: Scope, place: Place) -> None:
    others = [entry for layer in scope.layers for entry in layer.entries.values() if entry.is_expectation]
    if any(source_of(entry.spelling) != source_of(spelling) for entry in others):
        raise InputError(place, "only one expectation can be in force at a time")
    scope.declare(Entry(Name("ℙ", law_sort(OUTCOME)), spelling, is_expectation=True))


def _matrix(spelling: Row, scope: Scope, place: Place) -> None:
    r"""A linear map. Declaring `A^\top` after `A` makes it the adjoint."""
    *front, last = spelling
    is_transposed = bool(last.sups) and source_of(last.sups[-1]) in TRANSPOSES
    original = scope.find([*front, replace(last, sups=last.sups[:-1])]) if is_transposed else None
    name = scope.name(spelling, sorts.function(sorts.space(), sorts.space()))
    scope.declare(Entry(name, spelling, is_matrix=True))
    assume(lambda: notions.linear(name), scope, place)
    if original and original.entry.is_matrix and not original.sups and original.length == len(spelling):
        assume(lambda: notions.adjoint(original.entry.value, name), scope, place)


def _norm(spelling: Row, scope: Scope, place: Place) -> None:
    if not source_of(spelling).startswith(r"\|\cdot\|_") or len(spelling) > 1 or spelling[0].sups:
        raise InputError(place, r"expected a norm with a subscript, as in `norm \|\cdot\|_1`")
    name = scope.name(spelling, sorts.function(sorts.space(), REAL))
    scope.declare(Entry(name, spelling, arguments=1))
    assume(lambda: notions.seminorm(name), scope, place)


def _property(kind: str, constant: Row, spelling: Row, scope: Scope, place: Place) -> None:
    if bool(constant) == (kind == "convex"):
        raise InputError(place, r"write `convex f`, `L-smooth f`, `\mu-strongly convex f` or `G-Lipschitz f`")
    if not scope.find(spelling):
        _name(spelling, [sorts.space()], REAL, scope, is_sequence=False)

    depth = len(scope.layers) - 1

    def statement() -> Any:
        found, at = scope.find(spelling), Atom("", place)
        if not found or found.length < len(spelling) or found.sups or found.entry.arguments != 1:
            raise InputError(place, f"{source_of(spelling)} is not declared as a function of one argument")
        if found.entry.is_random:
            raise InputError(place, f"{source_of(spelling)} is random; state its inequalities with `assume`")
        indices = [expression(index, scope, at) for index in found.indices]
        f = found.entry.value(*indices) if indices else found.entry.value
        value = expression(constant, scope, at) if constant else sp.S.Zero
        known = {name: c for layer in scope.layers for name, g, c in layer.properties if g == f}
        scope.layers[depth].properties.append(("convex" if "convex" in kind else kind, f, value))
        if kind == "smooth":
            facts = [notions.smooth(f, value), notions.quadratic_bounds(f, value)]
            return all_of([*facts, *([notions.interpolates(f, known["convex"], value)] if "convex" in known else [])])
        if kind == "lipschitz":
            is_real = f.term.sort.parts[1].is_scalar
            return all_of([notions.lipschitz(f, value), *([notions.bounded_gradient(f, value)] if is_real else [])])
        fact = notions.strongly_convex(f, value) if constant else notions.convex(f)
        return all_of([fact, *([notions.interpolates(f, value, known["smooth"])] if "smooth" in known else [])])

    assume(statement, scope, place)


def assume(read: Callable[[], Any], scope: Scope, place: Place) -> None:
    """An assumption about a sequence holds at every index, and one about a random name at every outcome."""
    statement = read()
    found = (scope.find([letter]) for letter in scope.indices.values())
    indices = [match.entry for match in found if match and match.entry.is_index]
    letters = [entry.spelling[0] for entry in indices if _is_index_in(statement, entry.value)]
    if letters:
        with scope.binding([(letter, NATURAL) for letter in letters]) as names:
            statement = all_of([forall(names, part) for part in conjuncts(read())])
    for part in conjuncts(statement):
        fact = forall(OUTCOME, part) if OUTCOME in part.free_symbols else part
        scope.layers[-1].assumptions.append(Assumption(text(fact), fact, place) if fact.op == "forall" else fact)
    if len(scope.assumptions) > MAX_ASSUMPTIONS:
        raise InputError(place, f"more than {MAX_ASSUMPTIONS} assumptions are in force; move some into their proofs")


def _is_index_in(node: Any, name: Any) -> bool:
    if name not in node.free_symbols:
        return False
    return getattr(node, "op", "") == "call" or any(_is_index_in(arg, name) for arg in node.args)


def _assumption(tokens: Sequence[Token], scope: Scope, place: Place) -> Any:
    if found := _FOR_ALL.match(written(tokens)):
        ranges, *rest = split(after(found[0], tokens), lambda token: token.text in (":", r"\colon"))
        if len(rest) != 1 or not plain(ranges):
            raise InputError(place, "expected one colon, as in `assume for all t: a_t > 0`")
        return quantified(plain(ranges), scope, lambda: _assumption(rest[0], scope, place))
    return stated(chains(tokens, "assumption"), scope, place)


def stated(found: Sequence[Chain], scope: Scope, place: Place) -> Any:
    r"""All that some chains say, when they are taken as true: `:=` is `=`, and `a, b > 0` is about both."""
    if not found or not all(chain.signs for chain in found):
        raise InputError(place, r"expected a relation, such as `\eta > 0`")
    if any(chain.arrow for chain in found) and (len(found) != 2 or found[0].arrow):
        raise InputError(place, "an implication must have one chain on each side")
    if any(chain.ranges for chain in found[:-1]):
        raise InputError(place, r"\forall must come last")

    def body() -> Any:
        parts = [_facts(replace(chain, ranges=[]), scope) for chain in found]
        return build(found[1].arrow.text[1:], *parts) if found[1:] and found[1].arrow else all_of(parts)

    return quantified(found[-1].ranges, scope, body)


def _facts(chain: Chain, scope: Scope) -> Any:
    signs = [sign._replace(text="=") if sign.text == ":=" else sign for sign in chain.signs]
    facts = []
    for subject in split(chain.sides[0], lambda token: token.text == ","):
        if [sign.text for sign in signs] == [r"\in"] and not chain.doubt:
            at = Atom(*signs[0][:2])
            facts += relations(membership(atoms([*subject, *signs, *chain.sides[1]]), at), scope, at)
        else:
            facts.append(Links(replace(chain, signs=signs, sides=[subject, *chain.sides[1:]]), scope).all())
    return all_of(facts)
