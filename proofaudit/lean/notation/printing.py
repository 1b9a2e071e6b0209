"""Terms in Lean's notation.

Every scalar is in the field `K`: a natural or integer variable is cast where it occurs. So putting a term for
a variable changes the text only at that variable, with the few exceptions that `substitution.py` handles.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import groupby

from ...symbolic.kernel.binding import apply
from ...symbolic.kernel.sorts import INTEGER, NATURAL, Sort
from ...symbolic.kernel.terms import ZERO, Term, bound, lambda_, make, product, variable, variables
from ...symbolic.statements.text import spelled
from .names import Names
from .wording import Wording

BINDER, ARROW, OR, AND, NOT, RELATION, PLUS, SUM, TIMES, SCALING, MINUS, POWER, CALL, ATOM = range(14)
Piece = tuple[str, int]  # some text, and how tightly it binds
_RELATIONS = {"lt": "<", "le": "≤", "eq": "=", "ne": "≠"}
_CALLS = {"abs": "abs", "max": "max", "min": "min", "sqrt": "sqrt", "exp": "exp", "log": "log", "whole": "Whole"}
_CLASSES = {"sqrt": "Sqrt", "exp": "Exp", "log": "Exp"}
_COUNTING = {NATURAL: "Nat", INTEGER: "Int"}
_UNWORDED = Wording()


def subtracted(summand: Term) -> Term | None:
    """What follows the minus sign, if `summand` is written with one."""
    if summand.op == "neg":
        return summand.args[0]
    return -summand if summand.op == "number" and summand.data < 0 else None


def minus(left: Term, right: Term) -> Term:
    """A difference in which even a numeral keeps its own minus sign."""
    return left + make("neg", right)


def is_count(part: Term) -> bool:
    """Whether `part` is one of the numerals 0, 1, 2, ... As an exponent, it is a `Nat`."""
    return part.op == "number" and part.sort == NATURAL


def operands(part: Term) -> tuple[Term, ...]:
    """The arguments of `part`. An exponent `e + 0 + 0` stands for `e`, kept in the field even if it is a count."""
    if part.op == "pow" and part.args[1].op == "add" and part.args[1].args[1:] == (ZERO, ZERO):
        return part.args[0], part.args[1].args[0]
    return part.args


def scaling(part: Term) -> tuple[Term, Term]:
    """The scalar and the vector, of a vector that is a product or a quotient."""
    if part.op == "div":
        return 1 / part.args[1], part.args[0]
    return product(arg for arg in part.args if arg.sort.is_scalar), next(a for a in part.args if a.sort.is_vector)


def expanded(function: Term) -> Term:
    """`function` with its argument written out."""
    source = function.sort.parts[0]
    return lambda_(source, apply(function, bound(0, source)))


def result_of(sort: Sort) -> Sort:
    return result_of(sort.parts[1]) if sort.kind == "function" else sort


def _shows_type(part: Term) -> bool:
    """Lean takes bare numerals for naturals, where 1 / 2 is 0, unless something next to them is in the field."""
    if part.op in ("add", "mul", "neg", "div") and part.sort.is_scalar:
        return any(map(_shows_type, part.args))
    return part.op != "number"


class Printer:
    """Prints the terms of one theorem, and notes the classes, types and operators that they need."""

    field = "K"

    def __init__(self) -> None:
        self.names = Names()
        self.classes: set[str] = set()
        self.sorts: dict[Sort, None] = {}
        self.operators: dict[Term, None] = {}
        self.wording: Wording | None = None  # without one, formulas stay in the kernel's normal form
        self._uncast: frozenset[Term] = frozenset()
        self._is_inside_atom = False  # there, a formula must keep its normal form for proofs to match it

    def text(self, part: Term) -> str:
        return self._anchored(part, BINDER)

    def argument(self, part: Term) -> str:
        return self._anchored(part, ATOM)

    def name(self, part: Term) -> str:
        if part.op != "variable":
            self.operators[part] = None
        return self.names.of(part, "π" if part.op == "pi" else spelled(part.data))

    def type(self, sort: Sort, counting: bool = True) -> str:
        """The type of a variable. Without `counting`, naturals and integers are taken as numbers of the field."""
        if sort.is_scalar:
            return _COUNTING[sort] if counting and sort in _COUNTING else self.field
        if sort.kind == "function":
            source = self.type(sort.parts[0], counting=False)
            source = f"({source})" if sort.parts[0].kind == "function" else source
            return f"{source} → {self.type(sort.parts[1], counting)}"
        if sort.kind == "statement":
            return "Prop"
        self.sorts[sort] = None
        stem = re.sub(r"\W+", "_", sort.name)
        return self.names.of(sort, f"V_{stem}".rstrip("_") if sort.is_vector else stem[:1].upper() + stem[1:])

    @contextmanager
    def reading(self, wording: Wording | None) -> Iterator[None]:
        outer, self.wording = self.wording, wording
        yield
        self.wording = outer

    @contextmanager
    def typed(self, name: Term, counting: bool) -> Iterator[None]:
        """Meanwhile, the variable `name` has the type `type(name.sort, counting)`."""
        outer = self._uncast
        self._uncast = outer - {name} if counting else outer | {name}
        yield
        self._uncast = outer

    @contextmanager
    def opened(self, function: Term, counting: bool) -> Iterator[tuple[Term, Term]]:
        """A variable for the argument of a `lambda`, and the body there."""
        name = (self.wording or _UNWORDED).variable_for(function)
        with self.typed(name, counting):
            yield name, apply(function, name)

    def new_variable(self, sort: Sort) -> Term:
        """A variable that no term of the theorem has."""
        shown = self.names.fresh("y")
        name = variable(f"\0{shown}", sort)
        self.names.of(name, f"{shown}'")
        return name

    def is_cast(self, part: Term) -> bool:
        """Whether `part` is a name, or a name applied, whose values are of type `Nat` or `Int`."""
        name = part.args[0] if part.op == "apply" else part
        return name.op in ("variable", "constant") and result_of(name.sort) in _COUNTING and name not in self._uncast

    def uncast(self, part: Term) -> str:
        return f"({self._call(part)})" if part.args else self.name(part)

    def binders(self, names: Sequence[Term], counting: bool = True) -> str:
        groups = groupby(names, key=lambda name: self.type(name.sort, counting))
        return " ".join(f"({' '.join(map(self.name, group))} : {shown})" for shown, group in groups)

    def _within(self, part: Term, strength: int) -> str:
        shown, own = self.piece(part)
        return shown if own >= strength else f"({shown})"

    def _anchored(self, part: Term, strength: int) -> str:
        return self._within(part, strength) if _shows_type(part) else f"({self.piece(part)[0]} : {self.field})"

    def piece(self, part: Term) -> Piece:
        if part.op in ("and", "or"):
            return self._connective(part)
        if part.op in ("forall", "exists"):
            return self._quantified(part)
        outer, self._is_inside_atom = self._is_inside_atom, True
        shown = self._operation(part)
        self._is_inside_atom = outer
        return shown

    def _operation(self, part: Term) -> Piece:
        op, args = part.op, part.args
        if op in _RELATIONS:
            left = self._within(args[0], PLUS) if _shows_type(args[1]) else self._anchored(args[0], PLUS)
            return f"{left} {_RELATIONS[op]} {self._within(args[1], PLUS)}", RELATION
        if op in _CALLS:
            self.classes.update([_CLASSES[op]] if op in _CLASSES else [])
            return " ".join([_CALLS[op], *map(self.argument, args)]), CALL
        match op:
            case "not" | "untrue":
                return "¬" + self._within(args[0], CALL), NOT
            case "variable" | "constant" | "pi" | "apply":
                return self._application(part)
            case "lambda":
                return self._function(part)
            case "if":
                return " ".join(["piecewise", *map(self.argument, args)]), CALL
            case "sum":
                limits = ", ".join(map(self.text, args[1:]))
                with self.opened(args[0], counting=False) as (name, body):
                    return f"∑ {self.name(name)} ∈ [{limits}], {self._anchored(body, TIMES)}", SUM
        return self._arithmetic(part)

    def _arithmetic(self, part: Term) -> Piece:
        args = part.args
        if (opposite := subtracted(part)) is not None:
            return "-" + self._within(opposite, POWER), MINUS
        match part.op:
            case "number":
                return (str(part.data), ATOM) if part.data.q == 1 else (f"{part.data.p} / {part.data.q}", TIMES)
            case "zero":
                return f"(0 : {self.type(part.sort)})", ATOM
            case "add":
                return self._within(args[0], PLUS) + "".join(map(self._summand, args[1:])), PLUS
            case "mul" | "div" if part.sort.is_vector:
                factor, vector = scaling(part)
                return f"{self._anchored(factor, POWER)} • {self._within(vector, POWER)}", SCALING
            case "mul" | "div":
                factors = [self._within(args[0], TIMES), *(self._within(arg, SCALING) for arg in args[1:])]
                return (" * " if part.op == "mul" else " / ").join(factors), TIMES
            case "pow":
                return self._power(part)
            case "inner":
                return f"⟪{self.text(args[0])}, {self.text(args[1])}⟫", ATOM
        return f"‖{self.text(args[0])}‖", ATOM

    def _summand(self, part: Term) -> str:
        opposite = subtracted(part)
        return f" + {self._within(part, SUM)}" if opposite is None else f" - {self._within(opposite, SUM)}"

    def _power(self, part: Term) -> Piece:
        base, exponent = operands(part)
        if not is_count(part.args[1]):
            self.classes.add("Powers")
            return f"{self.argument(base)} ^ {self.argument(exponent)}", POWER
        return self.argument(base) + ("²" if exponent.data == 2 else f" ^ ({exponent.data} : Nat)"), POWER

    def _application(self, part: Term) -> Piece:
        if not self.is_cast(part):
            return self._call(part), CALL if part.args else ATOM
        if part.sort.kind == "function":
            return self.piece(expanded(part))
        return f"({self._call(part)} : {self.field})", ATOM

    def _call(self, part: Term) -> str:
        head, *arguments = part.args or [part]
        return " ".join([self.name(head), *(self._within(argument, ATOM) for argument in arguments)])

    def _connective(self, part: Term) -> Piece:
        if self.wording and not self._is_inside_atom and (parts := self.wording.implication(part)):
            return f"{self._within(parts[0], OR)} → {self._within(parts[1], ARROW)}", ARROW
        sign, strength, empty = (" ∧ ", AND, "True") if part.op == "and" else (" ∨ ", OR, "False")
        return (sign.join(self._within(arg, NOT) for arg in part.args), strength) if part.args else (empty, ATOM)

    def _function(self, function: Term) -> Piece:
        with self.opened(function, counting=False) as (name, body):
            if self.wording and body.op == "apply" and body.args[-1] is name and not self.is_cast(body):
                *rest, _ = body.args
                if name not in variables(*rest):
                    return self.piece(apply(*rest))
            return f"fun {self.binders([name], counting=False)} => {self.text(body)}", BINDER

    def _quantified(self, part: Term) -> Piece:
        op, names = part.op, []
        with ExitStack() as scope:
            while part.op == op:
                name, part = scope.enter_context(self.opened(part.args[0], counting=True))
                names.append(name)
            return f"{'∀' if op == 'forall' else '∃'} {self.binders(names)}, {self.text(part)}", BINDER
