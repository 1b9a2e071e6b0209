"""The paper's bounds hold on the generated problems, and each tight one fails when it is made 1% better."""

import pytest
import sympy as sp

from proofaudit.numeric.performative import problems
from proofaudit.numeric.properties import run_examples
from proofaudit.symbolic.statements import (
    exists,
    forall,
    function,
    lambda_,
    naturals,
    norm,
    reals,
    sequence,
    subset,
    vectors,
)
from proofaudit.symbolic.statements.notions import (
    converges,
    convex_set,
    lipschitz,
    minimises,
    projects,
    smooth,
    strongly_convex,
)
from proofaudit.symbolic.statements.operators import W1, E, closed, differentiable, distribution_map, grad, supports

theta, theta2, phi, theta_0, theta_PS, theta_PO = vectors("theta theta' phi theta_0 theta_PS theta_PO")
(z,) = vectors("z", "Z")
beta, gamma, epsilon, eta, delta, L_z, L_theta = reals("beta gamma epsilon eta delta L_z L_theta")
(t,) = naturals("t")
Theta, Z = subset("Theta", theta), subset("Z", z)
ell, D = function("ell", z, theta), distribution_map("D", theta, z)
G, G_gd, Pi = (function(name, theta, to=theta) for name in ("G", "G_gd", "Pi"))
theta_t = sequence("theta_t", theta)


def DPR(deployed):
    return lambda_(phi, E(z, D(deployed))[ell(z, phi)])


PR = lambda_(theta, DPR(theta)(theta))
SETTING = [
    gamma > 0,
    epsilon >= 0,
    closed(Theta),
    convex_set(Theta),
    forall(theta, forall(z, Z(z), where=supports(D(theta), z)), within=Theta),
    forall(z, forall(theta, differentiable(ell, z, theta), within=Theta), within=Z),
    forall(z, strongly_convex(ell(z), gamma, on=Theta), within=Z),
    forall(z, smooth(ell(z), beta, on=Theta), within=Z),
    forall(theta, lipschitz(lambda_(z, grad(ell)(z, theta)), beta, on=Z), within=Theta),
    forall([theta, theta2], W1(D(theta), D(theta2)) <= epsilon * norm(theta - theta2), within=Theta),
]
RETRAINING = [*SETTING, forall(theta, minimises(G(theta), DPR(theta), on=Theta), within=Theta)]
DESCENT = [
    *SETTING,
    eta <= 2 / (beta + gamma),
    forall(theta, projects(theta, Theta, Pi(theta))),
    forall(theta, sp.Eq(G_gd(theta), Pi(theta - eta * E(z, D(theta))[grad(ell)(z, theta)])), within=Theta),
]
STABLE = minimises(theta_PS, DPR(theta_PS), on=Theta)
OPTIMA = [
    *SETTING,
    STABLE,
    minimises(theta_PO, PR, on=Theta),
    forall(theta, lipschitz(lambda_(z, ell(z, theta)), L_z, on=Z), within=Theta),
    forall(z, lipschitz(ell(z), L_theta, on=Theta), within=Z),
]
RATE = epsilon * beta / gamma
ITERATION = [*RETRAINING, RATE < 1, STABLE, forall(t, sp.Eq(theta_t[t + 1], G(theta_t[t])))]

TIGHT = {
    "T1": (RETRAINING, lambda c: lipschitz(G, c * RATE, on=Theta), problems(below="none")),
    "T1 at free points": (
        [*RETRAINING, Theta(theta), Theta(theta2)],
        lambda c: norm(G(theta) - G(theta2)) <= c * RATE * norm(theta - theta2),
        problems(),
    ),
    "linear rate": (
        ITERATION,
        lambda c: norm(theta_t[t] - theta_PS) <= (c * RATE) ** t * norm(theta_0 - theta_PS),
        problems(),
    ),
    "L1": (DESCENT, lambda c: lipschitz(G_gd, c * (1 - eta * (gamma - epsilon * beta)), on=Theta), problems()),
    "T2": (OPTIMA, lambda c: norm(theta_PO - theta_PS) <= c * 2 * L_z * epsilon / gamma, problems(constrained=True)),
    "L2": (
        OPTIMA,
        lambda c: PR(theta_PS) - PR(theta_PO) <= c * L_z**2 * epsilon**2 / (2 * gamma),
        problems(constrained=True),
    ),
}
KAPPA = beta * gamma / (beta + gamma) - epsilon * (3 * eta * beta**2 / 2 + beta)
TRUE = {
    **{name: (assume, claim(1), models) for name, (assume, claim, models) in TIGHT.items()},
    "iteration count": (
        [
            *ITERATION,
            delta > 0,
            norm(theta_0 - theta_PS) > 0,
            t >= sp.log(norm(theta_0 - theta_PS) / delta) / (1 - RATE),
        ],
        norm(theta_t[t] - theta_PS) <= delta,
        problems(),
    ),
    "existence": ([*SETTING, RATE < 1], exists(theta, minimises(theta, DPR(theta), on=Theta)), problems()),
    "uniqueness": (
        [*SETTING, RATE < 1, STABLE],
        forall(theta, sp.Eq(theta, theta_PS), where=minimises(theta, DPR(theta), on=Theta)),
        problems(),
    ),
    "convergence": (ITERATION, converges(theta_t, theta_PS), problems()),
    "3.8": ([*DESCENT, KAPPA > 0], lipschitz(G_gd, 1 - eta * KAPPA, on=Theta), problems(below="rgd", iterates="rgd")),
    "gradient of the risk": (
        SETTING,
        sp.Eq(grad(DPR(theta))(theta2), E(z, D(theta))[grad(ell)(z, theta2)]),
        problems(loss="logistic"),
    ),
}


def outcome(assume, claim, models, **options):
    return run_examples([fact.term for fact in assume], claim.term, models, seconds=300, **options)


@pytest.mark.parametrize("name", TRUE)
def test_a_true_bound_holds_on_enough_problems(name):
    found = outcome(*TRUE[name])
    assert (found.examples, found.violation) == (25, None)


@pytest.mark.parametrize("name", TIGHT)
def test_a_bound_one_percent_too_good_is_caught(name):
    assume, claim, models = TIGHT[name]
    assert "the left side is" in outcome(assume, claim(sp.Rational(99, 100)), models).violation
