"""Reads one side of a relation. The declarations settle what syntax cannot, and what they leave open is refused."""

from __future__ import annotations

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any, NoReturn

import sympy as sp

from ..symbolic.kernel.sorts import INTEGER, NATURAL, REAL
from ..symbolic.statements.declarations import all_of, inner, lambda_, norm
from ..symbolic.statements.errors import StatementError
from ..symbolic.statements.lowering import term_of
from ..symbolic.statements.nodes import Name, build
from ..symbolic.statements.operators import E, grad
from .atoms import CASES, MARKS, OPERATORS, Atom, Row, separated, source_of
from .products import Matrix, Transposed, has_direction, is_vector, multiplied, negated, quotient
from .scope import Match, Scope, is_letter
from .spellings import GREEK, RELATIONS
from .tokens import Unreadable

OUTCOME = Name("ω", REAL)  # of which each random name is a function
MAX_DIGITS, MAX_SYMBOLS = 200, 2000
_ROUND = ("(", "[", r"\{")
TRANSPOSES = (r"\top", "T", r"\mathrm{T}")
_NAME_LIKE = re.compile(r"[^\W\d]|\\(math\w+|bar|hat|tilde|check|d?dot|vec|breve|underline)\{.*")
_CAUSES = {
    "\\\\": "it is unclear whether what follows this gap or line break is a factor, a remark or a new statement",
    "\ufffd": "this character is not UTF-8",
    ",": "a list cannot be a side of a relation",
}


class Undeclared(Unreadable):
    pass


def expression(row: Row, scope: Scope, at: Atom) -> Any:
    """`at` gives the place, should `row` be empty."""
    if not row:
        raise Unreadable(at.place, "a formula is missing here")
    try:
        return _Reader(row, scope).sum()
    except StatementError as error:
        raise Unreadable(row[0].place, str(error)) from None
    except RecursionError:
        raise Unreadable(row[0].place, "sums and functions are nested too deeply here") from None


def relations(row: Row, scope: Scope, at: Atom) -> list[Any]:
    """The links of a short chain such as `0 < x \\le 1`."""
    signs = [atom for atom in row if atom.text in RELATIONS]
    if not signs:
        raise Unreadable(at.place, f"expected a relation, and found {source_of(row) or 'nothing'}")
    sides = [expression(side, scope, at) for side in separated(row, *RELATIONS)]
    return [build(RELATIONS[sign.text], *pair) for sign, *pair in zip(signs, sides, sides[1:], strict=False)]


def is_name(atom: Atom) -> bool:
    return atom.text in GREEK or bool(_NAME_LIKE.fullmatch(atom.text))


def _with_placeholder(atom: Atom) -> Atom:
    r"""`\|x\|_1^2` as `\|\cdot\|_1`, under which name it may be declared as a function."""
    return replace(atom, parts=((Atom(r"\cdot", atom.place),),), sups=())


class _Reader:
    def __init__(self, row: Row, scope: Scope) -> None:
        self._row, self._scope, self._at = row, scope, 0
        self._summed: set[str] = set()  # the indices of the sums so far
        if len(row) > MAX_SYMBOLS:
            self._refuse(row[0], f"a side may have at most {MAX_SYMBOLS:,} symbols")

    def _peek(self) -> str:
        return self._row[self._at].text if self._at < len(self._row) else ""

    def _next(self) -> Atom:
        if self._at == len(self._row):
            self._refuse(self._row[-1], f"something is missing after {self._row[-1].source}")
        self._at += 1
        return self._row[self._at - 1]

    def _accept(self, *signs: str) -> str:
        is_there = self._peek() in signs and not self._row[self._at].has_scripts
        return self._next().text if is_there else ""

    def _ends_term(self) -> bool:
        return self._peek() in ("", "+", "-")

    def _refuse(self, atom: Atom, cause: str) -> NoReturn:
        raise Unreadable(atom.place, cause)

    def _inner(self, row: Row, at: Atom) -> Any:
        return expression(row, self._scope, at)

    def sum(self) -> Any:
        total, sign = None, self._accept("+", "-")
        while total is None or (sign := self._accept("+", "-")):
            sign = (sign == "+" and self._accept("+", "-")) or sign
            start, summed = self._at, set(self._summed)
            term = self._product()
            if total is not None and {name.name for name in term.free_symbols if summed} & summed:
                self._refuse(self._row[start], "it is unclear whether this term is inside the sum; add brackets")
            term = negated(term) if sign == "-" else term
            total = term if total is None else build("add", total, term)
        if self._peek():
            self._unknown(self._next())
        return total

    def _product(self) -> Any:
        factors = [self._factor()]
        while not self._ends_term():
            if self._accept("/"):
                factors = [quotient(self._multiplied(factors), self._multiplied([self._factor()]))]
                if not self._ends_term() and self._peek() not in ("/", r"\cdot", r"\times"):
                    self._refuse(self._next(), "it is unclear how far the denominator after / reaches; add brackets")
            elif sign := self._accept(r"\cdot", r"\times"):
                factors.append(negated(self._multiplied([self._factor()])) if self._accept("-") else self._factor())
                if sign == r"\cdot" and all(map(is_vector, factors[-2:])) and sum(map(has_direction, factors)) == 2:
                    factors[-2] = Transposed(factors[-2])
            else:
                is_mixed = self._peek() == r"\frac" and self._row[self._at - 1].source.isdigit()
                factors.append(self._factor())
                if is_mixed and all(source_of(part).isdigit() for part in self._row[self._at - 1].parts):
                    self._refuse(self._row[self._at - 1], r"this may be a mixed number; write \cdot or +")
        return self._multiplied(factors)

    def _multiplied(self, factors: list[Any]) -> Any:
        try:
            return multiplied(factors)
        except StatementError as error:
            self._refuse(self._row[self._at - 1], str(error))

    def _factor(self) -> Any:
        if found := self._scope.find(self._row, self._at):
            return self._named(found)
        atom = self._next()
        if atom.text.isascii() and (atom.text.isdigit() or (atom.text == "." and self._peek().isdigit())):
            return self._numeral(atom)
        if atom.text == r"\sum":
            return self._series(atom)
        if atom.text in OPERATORS:
            return self._operator(atom)
        if atom.text == r"\nabla" and not atom.has_scripts and (found := self._scope.find(self._row, self._at)):
            return self._named(found, is_gradient=True)
        if atom.text == r"\nabla" and atom.has_scripts:
            self._refuse(atom, f"{atom.source} is not read; declare it as a function, or with its point as a matrix")
        if atom.text == r"\|" and atom.sub and (other := self._scope.find([_with_placeholder(atom)])):
            return self._raised(other.entry.value(self._inner(atom.parts[0], atom)), atom.sups, atom)
        is_euclidean = atom.text == r"\|" and source_of(atom.sub) == "2"
        if atom.sub and atom.parts and not is_euclidean:
            kind = "is not the Euclidean norm" if atom.text == r"\|" else "has a subscript that is not read"
            self._refuse(atom, f"{replace(atom, sups=()).source} {kind}")
        return self._raised(self._base(atom), atom.sups, atom)

    def _base(self, atom: Atom) -> Any:
        if atom.text in _ROUND:
            return self._inner(atom.parts[0], atom)
        if atom.text in ("|", r"\|"):
            inside = self._inner(atom.parts[0], atom)
            return norm(inside) if atom.text == r"\|" else build("abs", inside)
        if atom.text == r"\langle" and len(pair := separated(atom.parts[0], ",", r"\mid")) == 2:
            return inner(*(self._inner(part, atom) for part in pair))
        if atom.text == r"\frac":
            if all(part and part[0].text in ("d", r"\mathrm{d}") for part in atom.parts) and len(atom.parts[1]) > 1:
                self._refuse(atom, f"{atom.source} may be a derivative")
            return quotient(*(self._inner(part, atom) for part in atom.parts))
        if atom.text == r"\sqrt":
            radicand, *degree = (self._inner(part, atom) for part in atom.parts)
            if degree and not (degree[0].is_Integer and degree[0] > 0 and degree[0] % 2 == 0):
                self._refuse(atom, "only even roots are read, since others differ from powers below zero")
            return build("pow", radicand, 1 / degree[0] if degree else sp.S.Half)
        if atom.text == CASES:
            return self._cases(atom)
        is_euler = atom.text == r"\mathrm{e}" or (atom.text == "e" and not self._scope.has_stem("e^"))
        if not atom.sub and (is_euler or atom.text == r"\pi") and not (self._peek() == "(" and not atom.sups):
            return sp.E if is_euler else sp.pi
        return self._unknown(atom)

    def _unknown(self, atom: Atom) -> NoReturn:
        if is_name(atom) or atom.text == r"\nabla":
            sups = tuple(sup for sup in atom.sups if not source_of(sup).isdigit() and sup[0].text != r"\top")
            shown = [replace(atom, sups=sups), *self._row[self._at : self._at + 2 * (atom.text == r"\nabla")]]
            raise Undeclared(atom.place, f"{source_of(shown)} is not declared")
        if atom.text.startswith("doubtful"):
            self._refuse(atom, f"the definition of {atom.text.split()[1]} is not understood; pin its meaning")
        self._refuse(atom, _CAUSES.get(atom.text, f"{atom.source[:60]} is not read"))

    def _numeral(self, atom: Atom) -> Any:
        digits = atom.text
        while not atom.has_scripts and (self._peek().isdigit() or self._peek() == "."):
            digits += (atom := self._next()).text
        if self._peek() in ("e", "E") and not (
            self._row[self._at].has_scripts or self._scope.find(self._row, self._at)
        ):
            self._refuse(atom, f"{digits[:20]}e may be a power of ten; write 10^{{...}}")
        if atom.sub or len(digits) > MAX_DIGITS or not re.fullmatch(r"[0-9]*\.?[0-9]+", digits):
            self._refuse(atom, f"{digits[:20]} is not a numeral that is read")
        return self._raised(sp.Rational(Fraction(digits)), atom.sups, atom)

    def _raised(self, value: Any, sups: tuple[Row, ...], atom: Atom) -> Any:
        if not sups:
            return value
        if len(sups) > 1 or sups[0][0].text in MARKS or source_of(sups[0]) in ("+", "-"):
            raise Undeclared(atom.place, f"{atom.source} is not declared")
        if is_vector(value):
            if source_of(sups[0]) not in TRANSPOSES:
                self._refuse(atom, f"{atom.source} is not declared, and a vector has no powers")
            return Transposed(value)
        exponent = self._inner(sups[0], atom)
        return build("exp", exponent) if value is sp.E else build("pow", value, exponent)

    def _named(self, found: Match, is_gradient: bool = False) -> Any:
        entry, sups = found.entry, found.sups
        self._at += found.length
        atom, shown = self._row[self._at - 1], source_of(entry.spelling)
        if entry.is_matrix:
            if [source_of(sup) for sup in sups] not in ([], ["2"], ["3"]):
                raise Undeclared(atom.place, f"{atom.source} is not declared; it can be a matrix of its own")
            return Matrix(entry.value, int(source_of(sups[0])) if sups else 1)
        if entry.is_expectation:
            return self._expectation(entry.value, atom, sups)
        if any(len(index) > 1 and all(map(is_name, index)) for index in found.indices):
            self._refuse(atom, f"{atom.source} may have two indices, or their product")
        indices = [self._inner(index, atom) for index in found.indices]
        if not all(term_of(index).sort.fits(INTEGER) for index in indices):
            self._refuse(atom, f"the index of {atom.source} is not an integer; declare its letters as natural")
        arguments: list[Any] = []
        if entry.arguments:
            if [source_of(sup) for sup in sups] == ["'"] and not is_gradient:
                is_gradient, sups = True, ()
            if sups or self._peek() not in ("(", "[") or (atom := self._next()).sub:
                self._refuse(atom, f"the function {shown} must be followed by its arguments")
            arguments, sups = [self._inner(part, atom) for part in separated(atom.parts[0], ",", ";")], atom.sups
            if len(arguments) != entry.arguments:
                self._refuse(atom, f"{shown} is declared with {entry.arguments} arguments, not {len(arguments)}")
        elif sups and (found.length > 1 and not atom.parts and shown.startswith((r"\mathbb", r"\mathrm"))):
            self._refuse(atom, f"it is unclear how much of {shown} the superscript raises")
        elif sups and (self._scope.has_stem(shown + "^") or [part.text for part in sups[0]] == ["("]):
            raise Undeclared(atom.place, f"{atom.source} is not declared, and may be an iterate or a power")
        elif not sups and self._peek() == "(" and self._scope.has_stem(shown + "("):
            raise Undeclared(atom.place, f"{shown}{self._next().source} is not declared, and may be a product or not")
        if is_gradient:
            if len(arguments) != 1 or entry.is_random:
                self._refuse(
                    atom, f"a gradient needs a function of one argument that is not random; {shown} is not one"
                )
            return self._raised(grad(entry.value)(*indices, *arguments), sups, atom)
        given = [*indices, *arguments, *([OUTCOME] if entry.is_random else [])]
        return self._raised(entry.value(*given) if given else entry.value, sups, atom)

    def _expectation(self, law: Any, atom: Atom, sups: tuple[Row, ...]) -> Any:
        if sups:
            self._refuse(atom, f"{atom.source} is not read")
        body = self._argument(atom)
        if OUTCOME not in body.free_symbols:
            self._refuse(atom, "nothing under this expectation is declared random")
        return E(OUTCOME, law)[body]

    def _argument(self, operator: Atom) -> Any:
        r"""In brackets; or bare, if it is one factor that no other follows. `\log 2x` has two readings."""
        is_bracketed = self._peek() in _ROUND
        if is_bracketed and self._row[self._at].sups:
            self._refuse(operator, f"it is unclear whether the power is inside {operator.text}; add brackets")
        value = self._multiplied([self._factor()])
        if not (is_bracketed or self._ends_term() or self._peek() in (r"\log", r"\exp")):
            self._refuse(operator, f"it is unclear how far the argument of {operator.text} reaches; add brackets")
        return value

    def _operator(self, atom: Atom) -> Any:
        op = atom.text[1:]
        if op in ("max", "min"):
            if atom.has_scripts or self._peek() not in _ROUND:
                self._refuse(atom, f"{atom.text} is read only over a list in brackets")
            listed = self._next()
            if listed.sub or len(parts := separated(listed.parts[0], ",")) < 2:
                self._refuse(atom, f"{atom.text} is read only over a list in brackets")
            return self._raised(build(op, *(self._inner(part, atom) for part in parts)), listed.sups, listed)
        if (atom.sub and op != "log") or not all(source_of(sup).isdigit() for sup in atom.sups):
            self._refuse(atom, f"{atom.source} is not read")
        if op == "exp" and self._peek() in _ROUND and not (atom.sups or self._row[self._at].sub):
            bracket = self._next()
            return self._raised(build(op, self._base(bracket)), bracket.sups, bracket)
        base = [self._inner(atom.sub, atom)] if atom.sub else []
        return self._raised(build(op, self._argument(atom), *base), atom.sups, atom)

    def _series(self, atom: Atom) -> Any:
        r"""`\sum_{t=1}^T` or `\sum_{1 \le t \le T}`, over the rest of its term."""
        if len(parts := separated(atom.sub, "=")) == 2 and len(atom.sups) == 1:
            letter, low, high = parts[0], parts[1], atom.sups[0]
        elif len(parts := separated(atom.sub, r"\le")) == 3 and not atom.sups:
            low, letter, high = parts
        else:
            letter = ()
        if not is_letter(letter):
            self._refuse(atom, f"{atom.source} needs an index and both of its limits")
        limits = self._inner(low, atom), self._inner(high, atom)
        with self._scope.binding([(letter[0], NATURAL)]) as (index,):
            summand = negated(self._product()) if self._accept("-") else self._product()
        self._summed.add(index.name)
        return build("sum", lambda_(index, summand), *limits)

    def _cases(self, atom: Atom) -> Any:
        cells = [cell[:-1] if source_of(cell[-1:]) in (",", ".") else cell for cell in atom.parts]
        cells = [cell[1:] if source_of(cell[:1]) == r"\mathrm{if}" else cell for cell in cells]
        if len(cells) % 2 or len(cells) < 4 or source_of(cells[-1]) not in (r"\mathrm{otherwise}", r"\mathrm{else}"):
            self._refuse(atom, "cases need a value and a condition in each row, and “otherwise” in the last")
        value = self._inner(cells[-2], atom)
        for branch, test in zip(cells[-4::-2], cells[-3::-2], strict=True):
            value = build("if", all_of(relations(test, self._scope, atom)), self._inner(branch, atom), value)
        return value
