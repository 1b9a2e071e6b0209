from math import prod
from random import Random

from flint import fmpq, fmpq_mpoly_ctx

from proofaudit.symbolic.search.scalars.polynomials import factorise


def test_the_short_cuts_give_the_factors_that_flint_does():
    random, (x, y, z) = Random(0), fmpq_mpoly_ctx.get(("x", 3), "lex").gens()
    primes = [x, z, 1 - y, x * y - 2 * z, 3 * x * z + y**2, x**2 + y**2, y * z**2 - 1]
    for _ in range(300):
        poly = prod(random.choices(primes, k=random.randint(1, 4))) * fmpq(random.choice([-2, 1, 5]), 3)
        content, factors = factorise(poly)
        assert content * prod(factor**power for factor, power in factors) == poly
        assert all(factor.leading_coefficient() > 0 for factor, _ in factors)
        assert sorted(power for _, power in factors) == sorted(power for _, power in poly.factor()[1])
