import random
from itertools import product
from time import monotonic

import pytest
from flint import fmpq, fmpq_mpoly_ctx

from proofaudit.symbolic.search.budget import Budget
from proofaudit.symbolic.search.semidefinite import Problem, kernel, solve, support

RING = fmpq_mpoly_ctx.get(("x", "y", "z"), "lex")
x, y, z = RING.gens()
ONE = RING.constant(1)


def budget():
    return Budget(monotonic() + 60, 1)


def monomials(degree):
    return [x**a * y**b * z**c for a, b, c in product(range(degree + 1), repeat=3) if a + b + c <= degree]


def pose(target, basis, nonnegative=(), free=()):
    block = [[(u * v).to_dict() for v in basis[: i + 1]] for i, u in enumerate(basis)]
    return Problem(target.to_dict(), [p.to_dict() for p in nonnegative], [p.to_dict() for p in free], [block])


def solved(target, basis, nonnegative=(), free=()):
    """The solution, once it is seen to add up to the target."""
    solution = solve(pose(target, basis, nonnegative, free), budget())
    assert solution is not None
    assert all(a >= 0 for a in solution.nonnegative) and all(weight > 0 for weight, _ in solution.squares[0])
    total = sum(a * p for a, p in zip([*solution.nonnegative, *solution.free], [*nonnegative, *free], strict=True))
    total += sum(w * sum(c * b for c, b in zip(cs, basis, strict=True)) ** 2 for w, cs in solution.squares[0])
    assert total == target
    return solution


@pytest.mark.parametrize(
    ("target", "degree"),
    [
        (x**4 + y**4 + z**4 + 1 + x * y, 2),
        (x**4 + y**4 + z**4 + 1 - 4 * x * y * z, 2),
        ((x**2 - 2) ** 2 + (y**2 - 3) ** 2 + (x * y - z) ** 2, 2),  # its zeros are irrational
        ((x**3 - 2) ** 2 + (y - x) ** 2, 3),  # and here two of their conjugates are not real
        ((x**4 * y**2 + x**2 * y**4 + 1 - 3 * x**2 * y**2) * (x**2 + y**2 + 1), 4),
        ((37 * x - 101 * y) ** 2 + (x * z - fmpq(7, 13)) ** 2, 2),
        ((x - y) ** 4 + (y - 1) ** 4, 2),
        (10**9 * (x - y) ** 2 + 10**9, 1),
    ],
)
def test_sums_of_squares(target, degree):
    solved(target, monomials(degree))


@pytest.mark.parametrize("seed", range(8))
def test_random_sums_of_few_squares(seed):
    pick, basis = random.Random(seed), monomials(2)
    solved(sum(sum(pick.randint(-4, 4) * b for b in pick.sample(basis, 3)) ** 2 for _ in range(2)), basis)


@pytest.mark.parametrize(
    "target", [x**2 + 2 * (1 + fmpq(1, 10**9)) * x * y + y**2, x**4 * y**2 + x**2 * y**4 + 1 - 3 * x**2 * y**2, x]
)
def test_what_is_no_sum_of_squares_has_no_solution(target):
    assert solve(pose(target, monomials(3)), budget()) is None


def test_free_and_nonnegative_columns():
    solution = solved(2 - x - y, [ONE, x, y], nonnegative=[z, 1 - z, 5 - x], free=[x**2 + y**2 - 2])
    assert solution.nonnegative == [0, 0, 0]


def test_support_names_the_columns_that_are_needed():
    amounts = support(pose(1 - x, [ONE, x], nonnegative=[z, 1 - x**2, y]), budget())
    assert [amount > 0 for amount in amounts] == [False, True, False]
    assert support(pose(1 - 2 * x, [ONE, x], nonnegative=[1 - x**2]), budget()) is None


def test_a_zero_with_large_denominators_needs_more_digits_than_floats_have():
    solved((x - fmpq(1234567, 7654321)) ** 2 + (y - fmpq(314159, 2718281)) ** 2 + (x + y - z) ** 2, monomials(1))


def test_the_kernel_is_where_a_tight_problem_vanishes():
    (direction,) = kernel(pose((x - 2) ** 2 + (y - 3 * x) ** 2, [ONE, x, y]), budget()).T
    assert direction / direction[0] == pytest.approx([1, 2, 6])
    assert kernel(pose(x**2 + y**2 + 1, [ONE, x, y]), budget()).shape == (3, 0)
