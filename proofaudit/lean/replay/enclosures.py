"""The `Enclose` rule. Lean repeats the interval arithmetic; Python only guesses at roots and logarithms."""

from __future__ import annotations

from functools import reduce

from flint import arb, ctx, fmpq

from ...symbolic.kernel import intervals
from ...symbolic.kernel.evaluation import Evaluator
from ...symbolic.kernel.replay import ENCLOSURE_BITS, consequences
from ...symbolic.kernel.rules import Axiom
from ...symbolic.kernel.terms import PI, Term, le, make, number, variable
from ..errors import NotExportable
from ..notation.printing import Printer, is_count, operands, subtracted
from .algebra import DECIDE, Facts
from .formulas import cases, conjunct
from .identities import Identities
from .sharing import Part, Sheet, literal
from .substitution import proved_axiom

MAX_TERMS = 40
_PI_DIGITS = fmpq(314159265358979323846, 10**20)
PI_BOUNDS = make("and", le(_PI_DIGITS, PI), le(PI, _PI_DIGITS + fmpq(1, 10**20)))


def enclosure(fact: Term, bounds: Facts, proof: str, printer: Printer) -> str:
    """Refutes `proof` of `fact`, on the box of `bounds`."""
    with ctx.workprec(ENCLOSURE_BITS):
        return _Box(bounds, printer).refute(fact, proof)


class _Box:
    def __init__(self, bounds: Facts, printer: Printer) -> None:
        self._printer = printer
        self._ends: dict[Term, dict[str, tuple[Term, str]]] = {}
        for fact in sorted(bounds, key=_tightness):
            left, right = fact.args
            part, side, end = (right, "above", left) if left.op == "number" else (left, "below", right)
            self._ends.setdefault(part, {})[side] = (
                end,
                bounds[fact] if fact.op == "le" else f"(le_of_less {bounds[fact]})",
            )
        self._evaluator = Evaluator({part: _interval(ends) for part, ends in self._ends.items()})
        self._step = Sheet(printer.names)
        self._done: dict[Term, Part] = {}

    def refute(self, fact: Term, proof: str) -> str:
        if fact.op == "or":
            names = [self._printer.names.fresh("h") for _ in fact.args]
            branches = [(name, self.refute(case, name)) for name, case in zip(names, fact.args, strict=True)]
            return cases("by_cases", proof, branches, self._printer)
        if fact.op == "and":
            position = next(i for i, part in enumerate(fact.args) if self._is_false(part))
            return self.refute(fact.args[position], conjunct(proof, position, len(fact.args)))
        if fact.op not in ("lt", "le", "eq", "ne") or not fact.args[0].sort.is_scalar:
            raise NotExportable("an enclosure in Lean can only compare scalars")
        return self._step.term(self._step(f"Within.not_{fact.op}", proof, *map(self._within, fact.args), DECIDE))

    def _is_false(self, fact: Term) -> bool:
        try:
            return not self._evaluator.value(fact)
        except intervals.Unknown:
            return False

    def _within(self, part: Term) -> Part:
        if part not in self._done:
            self._done[part] = self._boxed(part) if part in self._ends else self._computed(part)
        return self._done[part]

    def _boxed(self, part: Term) -> Part:
        known = self._step("Within.everything", self._printer.argument(part))
        for side, (end, proof) in self._ends[part].items():
            known = self._step(f"Within.{side}", self._within(end), proof, known)
        return known

    def _computed(self, part: Term) -> Part:
        step, args = self._step, operands(part)
        if (opposite := subtracted(part)) is not None:
            return step("Within.neg", self._within(opposite))
        match part.op:
            case "number" if part.data.q == 1:
                return step("Within.nat K", literal(part.data.p))
            case "number":
                return self._within(make("div", number(part.data.p), number(part.data.q)))
            case "add" | "mul" | "div" | "max" | "min":
                return reduce(
                    lambda left, right: step(f"Within.{part.op}", left, right), [self._within(a) for a in args]
                )
            case "abs" | "exp":
                return step(f"Within.{part.op}", self._within(args[0]))
            case "sqrt" | "log":
                guesses = [_guess(end, part.op) for end in intervals.ends(self._evaluator.value(part))]
                return step(f"Within.{part.op}", self._within(args[0]), *guesses)
            case "pow" if is_count(part.args[1]):
                return step("Within.pow", self._within(args[0]), literal(args[1].data.p))
            case "pow":
                return self._power(*args)
            case "sum":
                return self._sum(part)
        raise NotExportable(f"an enclosure in Lean cannot evaluate `{part.op}`")

    def _sum(self, part: Term) -> Part:
        """Takes off the last term, or finds that there is none."""
        low, high = (self._evaluator.value(limit) for limit in part.args[1:])
        if high - low >= MAX_TERMS:
            raise NotExportable(f"an enclosure in Lean takes sums of at most {MAX_TERMS} terms")
        rule = Axiom("sum_empty" if high < low else "sum_last", (part,))
        (impossible, equation), name = consequences(rule)[0].args, self._printer.names.fresh("h")
        same = f"(Or.resolve_left {proved_axiom(rule, self._printer)} fun {name} => {self.refute(impossible, name)})"
        return self._step("Within.as", self._within(equation.args[1]), same)

    def _power(self, base: Term, exponent: Term) -> Part:
        times = self._evaluator.value(exponent)
        if not isinstance(times, fmpq) or times.q != 1:
            self._printer.classes.add("RealPowers")
            return self._step(
                "Within.power", self._within(base), self._within(make("exp", exponent * make("log", base)))
            )
        same = Identities(self._printer, {}).equal(exponent, number(times))
        return self._step(f"Within.{'inv_' * (times < 0)}nat_power", literal(abs(times.p)), same, self._within(base))


def _tightness(fact: Term) -> fmpq:
    left, right = fact.args
    return fmpq(left.data if left.op == "number" else -right.data)


def _interval(ends: dict[str, tuple[Term, str]]) -> intervals.Interval:
    low = arb(ends["above"][0].data).lower() if "above" in ends else arb.neg_inf()
    high = arb(ends["below"][0].data).upper() if "below" in ends else arb.pos_inf()
    return intervals.Interval(low, high, variable("boxed"))


def _guess(end: arb, op: str) -> str:
    """A root's guess must be positive. The guess at an infinite end is not used."""
    mantissa, exponent = end.man_exp() if end.is_finite() else (1, 0)
    value = mantissa * fmpq(2) ** int(exponent) if mantissa or op == "log" else fmpq(1, 2**ENCLOSURE_BITS)
    return f"(mkRat ({value.p}) {value.q})"
