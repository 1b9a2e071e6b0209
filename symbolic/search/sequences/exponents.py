"""Writes powers with related integer exponents through common ones: `q**(2*t + 1)` becomes `(q**t)**2 * q`."""

from __future__ import annotations

from ...kernel.logic import negate
from ...kernel.rules import Clash, Have
from ...kernel.sorts import INTEGER, NATURAL
from ...kernel.terms import Term, eq, le, lt, make, number, product, total, variables
from ..budget import Budget
from ..goal import Goal
from ..scalars.definitions import rewrite
from .counting import count_from, lower_bounds, solved_for
from .forms import closed, is_counted_power, split_constant, tidy
from .steps import cite, rename, restate, shown, use

_SMALL = 4  # a greater constant stays in the exponent, where it does not raise the degree
_HIGHEST = 24  # the greatest degree to which related powers are expanded
_MAX_STEPS = 60


def counted_powers(goal: Goal) -> list[Term]:
    return [part for part in closed("pow", goal.relations) if is_counted_power(part)]


def through_roots(goal: Goal, budget: Budget) -> None:
    """Write `b**(k/2)` as `sqrt(b)**k`, whose exponent is an integer."""
    for power in closed("pow", goal.relations):
        base, exponent = power.args
        if not exponent.sort.fits(INTEGER) and (twice := tidy(2 * exponent)).sort.fits(INTEGER):
            equation = eq(power, make("sqrt", base) ** twice)
            if shown(goal, lt(0, base), budget) and _equal_logarithms(goal, equation, budget):
                rewrite(goal, equation)


def _equal_logarithms(goal: Goal, equation: Term, budget: Budget) -> bool:
    """Both sides are the exponential of one term, as the logarithm of a root is half that of its square."""
    (base, exponent), (root, twice) = (side.args for side in equation.args)
    inner = goal.branch(focus=[negate(equation)])
    inner.facts = dict.fromkeys([lt(0, base), *inner.focus])
    laws = [use(inner, "pow_exp", base, exponent, budget=budget), use(inner, "pow_exp", root, twice, budget=budget)]
    square = use(inner, "log_mul", root, root, budget=budget)
    if not (square and all(laws) and shown(inner, le(0, base), budget)):
        return False
    halved = eq(make("log", base), square.args[1])
    inner.add(Have(halved, (Clash(square, negate(halved), (le(0, base),)),)))
    for law in [*filter(None, laws), halved]:
        rewrite(inner, law)
    (denial,) = inner.focus
    same = cite(inner, "reflexive", denial.args[0])
    goal.add(Have(equation, inner.close(Clash(same, denial))))
    return True


def split_exponents(goal: Goal, budget: Budget) -> None:
    settled: set[Term] = set()
    for _ in range(_MAX_STEPS):
        powers = counted_powers(goal)
        waiting = [power for power in powers if power not in settled]
        if not waiting:
            return
        # A change of variable alters every exponent, so those come first.
        power = min(waiting, key=lambda power: tidy(power.args[1]).sort == NATURAL)
        if not _simplify(goal, power, powers, budget):
            settled.add(power)


def _simplify(goal: Goal, power: Term, powers: list[Term], budget: Budget) -> bool:
    base, exponent = power.args[0], tidy(power.args[1])
    if exponent.op != "number" and exponent.sort != NATURAL:
        return _make_natural(goal, power, exponent, budget)
    moving, constant = split_constant(exponent)
    least = min(other for rest, other in (split_constant(power.args[1]) for power in powers) if rest is moving)
    if constant - least > _HIGHEST or exponent.op == "number":
        law = None
    elif least > _SMALL:
        law = None if constant == least else ("pow_add", tidy(moving + least), number(constant - least))
    elif exponent.op == "add":
        law = "pow_add", total(exponent.args[:-1]), exponent.args[-1]
    elif exponent.op == "mul" and not (exponent.args[0].op == "number" and exponent.args[0].data > _HIGHEST):
        law = "pow_mul", product(exponent.args[1:]), exponent.args[0]
    else:
        law = None
    if law:
        _apply(goal, power, cite(goal, law[0], base, *law[1:]))
    elif exponent is not power.args[1]:
        rename(goal, power, base**exponent)
    return bool(law) or exponent is not power.args[1]


def _apply(goal: Goal, power: Term, law: Term) -> None:
    rewrite(goal, restate(goal, law, eq(power, law.args[1])))


def _make_natural(goal: Goal, power: Term, exponent: Term, budget: Budget) -> bool:
    """Change variables so that the exponent has no negative part, or else divide by that part's power."""
    for name in variables(exponent):
        if name.sort == INTEGER:
            lows = [low for low in lower_bounds(goal, name) if low.sort == NATURAL]
            if any(count_from(goal, name, low, budget) for low in [*reversed(lows), number(0)]):
                return True
    solution = solved_for(exponent)
    if solution and shown(goal, le(0, exponent), budget):
        return count_from(goal, *solution, budget) is not None
    monomials = exponent.args if exponent.op == "add" else [exponent]
    above = total(part for part in monomials if part.sort == NATURAL)
    below = tidy(above - exponent)
    if below.sort == NATURAL and (law := use(goal, "pow_sub", power.args[0], above, below, budget=budget)):
        _apply(goal, power, law)
        return True
    return False
