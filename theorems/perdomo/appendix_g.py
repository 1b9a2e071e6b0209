"""Appendix G: the strategic classification problem meets the assumptions, with the repairs of A12 and A13."""

from typing import Any

from sympy import Eq, exp, log, sqrt

from proofaudit import *
from proofaudit.numeric.performative import strategic_problems
from proofaudit.theorems.cited import coupling_of_images, linearity
from proofaudit.theorems.perdomo.setting import PAPER, P, epsilon, gamma, phi, theta, theta2, z

theory = Theory(PAPER)
a, b, y, y2, R, B = reals("a b y y' R B")
x, x2 = vectors("x x'")
sigma = define("sigma", a, exp(a) / (1 + exp(a)))
softplus = define("softplus", a, log(1 + exp(a)))

sigmoid_slope = theory.lemma(
    "sigmoid",
    title="The sigmoid is in (0, 1), and ¼-Lipschitz",
    claim=[sigma(a) > 0, sigma(a) < 1, abs(sigma(b) - sigma(a)) <= abs(b - a) / 4],
)
with sigmoid_slope as proof:
    low, high = reals("u v")
    rising = proof.step(
        forall(
            [low, high], [sigma(low) <= sigma(high), sigma(high) - sigma(low) <= (high - low) / 4], where=low <= high
        )
    )
    proof.step(abs(sigma(b) - sigma(a)) <= abs(b - a) / 4, by=[rising.at(a, b), rising.at(b, a)])

bend = softplus(b) - softplus(a) - sigma(a) * (b - a)
softplus_tangent = theory.lemma(
    "softplus", title="The sigmoid is the slope of log(1 + exp)", claim=[bend >= 0, bend <= (b - a) ** 2 / 8]
)

loss = define("ell", [x, y, theta], -y * inner(theta, x) + softplus(inner(theta, x)) + gamma / 2 * norm(theta) ** 2)
gradient = define("g", [x, y, theta], (sigma(inner(theta, x)) - y) * x + gamma * theta)
beta_theta = norm(x) ** 2 / 4 + gamma
remainder = loss(x, y, phi) - loss(x, y, theta) - inner(gradient(x, y, theta), phi - theta)

S = function("S", theta, to=z)
strategic_part = assumption("S(θ), the strategic coordinates of θ, is 1-Lipschitz", lipschitz(S, 1))
D = define("D", theta, image(P, lambda_(z, z - epsilon * S(theta))))


def weight(features: Any, label: Any) -> Any:
    return sigma(inner(theta, features)) - label


is_sensitive = W1(D(theta), D(theta2)) <= epsilon * norm(theta - theta2)
is_gradient = [remainder >= gamma / 2 * norm(phi - theta) ** 2, remainder <= beta_theta / 2 * norm(phi - theta) ** 2]
smooth_in_theta = norm(gradient(x, y, theta) - gradient(x, y, phi)) <= beta_theta * norm(theta - phi)
smooth_in_z = norm(gradient(x, y, theta) - gradient(x2, y2, theta)) <= sqrt((1 + R * B / 4) ** 2 + R**2) * sqrt(
    norm(x - x2) ** 2 + (y - y2) ** 2
)

experiment = theory.theorem(
    "G",
    kind="Proposition",
    title="The strategic map and the logistic loss",
    note=(
        "The two bounds on the remainder make g the gradient of ℓ, and ℓ γ-strongly convex. "
        "The constant in z holds for ‖x‖ ≤ R, ‖θ‖ ≤ B and labels in [0, 1]."
    ),
    assume=[strategic_part, epsilon >= 0, gamma >= 0, norm(x2) <= R, norm(theta) <= B, y >= 0, y <= 1],
    claim=[is_sensitive, *is_gradient, smooth_in_theta, smooth_in_z],
    models=strategic_problems(),
)
with experiment as proof:
    moved = [z - epsilon * S(theta), z - epsilon * S(theta2)]
    sensitivity = (
        proof.chain(W1(D(theta), D(theta2)))
        .le(E(z, P)[norm(moved[0] - moved[1])], by=coupling_of_images(z, P, *moved))
        .eq(E(z, P)[norm(epsilon * (S(theta2) - S(theta)))])
        .eq(norm(epsilon * (S(theta2) - S(theta))), by=linearity(z))
        .le(epsilon * norm(theta - theta2), by=strategic_part.at(theta2, theta))
    )

    scores = {a: inner(theta, x), b: inner(phi, x)}
    expanded = proof.step(Eq(remainder, bend.subs(scores) + gamma / 2 * norm(phi - theta) ** 2))
    score_gap = proof.step((inner(phi, x) - inner(theta, x)) ** 2 <= norm(x) ** 2 * norm(phi - theta) ** 2)
    whole, part, score, size, length = reals("r s d m n")
    combined = proof.step(
        forall(
            [whole, part, score, size, length],
            [whole >= gamma / 2 * length, whole <= (size / 4 + gamma) / 2 * length],
            where=[Eq(whole, part + gamma / 2 * length), score <= size * length, part >= 0, part <= score / 8],
        )
    )
    squares = (inner(phi, x) - inner(theta, x)) ** 2, norm(x) ** 2, norm(phi - theta) ** 2
    two_sided = proof.step(
        is_gradient,
        by=[expanded, score_gap, softplus_tangent.at(scores), combined.at(remainder, bend.subs(scores), *squares)],
    )

    in_theta = (
        proof.chain(norm(gradient(x, y, theta) - gradient(x, y, phi)))
        .le(abs(sigma(inner(phi, x)) - sigma(inner(theta, x))) * norm(x) + gamma * norm(theta - phi))
        .le(abs(inner(phi, x) - inner(theta, x)) / 4 * norm(x) + gamma * norm(theta - phi), by=sigmoid_slope.at(scores))
        .le(beta_theta * norm(theta - phi))
    )

    bounded = sigmoid_slope.at({a: inner(theta, x), b: inner(theta, x2)})
    turn = (
        proof.chain(abs(weight(x, y) - weight(x2, y2)))
        .le(abs(inner(theta, x2) - inner(theta, x)) / 4 + abs(y - y2), by=bounded)
        .le(norm(theta) * norm(x - x2) / 4 + abs(y - y2))
        .le(B * norm(x - x2) / 4 + abs(y - y2))
    )
    in_z = (
        proof.chain(norm(gradient(x, y, theta) - gradient(x2, y2, theta)))
        .eq(norm(weight(x, y) * (x - x2) + (weight(x, y) - weight(x2, y2)) * x2))
        .le(abs(weight(x, y)) * norm(x - x2) + abs(weight(x, y) - weight(x2, y2)) * norm(x2))
        .le(norm(x - x2) + abs(weight(x, y) - weight(x2, y2)) * R, by=bounded)
        .le((1 + R * B / 4) * norm(x - x2) + R * abs(y - y2), by=turn)
        .le(smooth_in_z.rhs)
    )
    proof.qed(by=[sensitivity, two_sided, in_theta])
