"""The paper's objects and its named assumptions."""

from proofaudit import (
    W1,
    E,
    assumption,
    closed,
    convex_set,
    define,
    differentiable,
    distribution_map,
    forall,
    function,
    grad,
    inner,
    laws,
    naturals,
    norm,
    reals,
    sequence,
    subset,
    supports,
    vectors,
)  # fmt: skip
from proofaudit.symbolic.performative.problem import Problem, iterates

PAPER = "Performative Prediction (Perdomo, Zrnic, Mendler-Dünner and Hardt)"

beta, gamma, epsilon, delta, eta, L_z, L_theta = reals("beta gamma epsilon delta eta L_z L_theta")
(t,) = naturals("t")
theta, theta2, phi, phi2, theta_PS, theta_PO = vectors("theta theta' phi phi' theta_PS theta_PO")
z, z2 = vectors("z z'", space="Z")
P, Q = laws("P Q", z)

Theta, Z = subset("Theta", theta), subset("Z", z)
ell = function("ell", z, theta)
D = distribution_map("D", theta, z)
G = function("G", theta, to=theta)
theta_t = sequence("theta_t", of=theta)

problem = Problem(theta, z, ell, D, Theta)
DPR, PR, stable, optimal = problem.DPR, problem.PR, problem.stable, problem.optimal
R = define("R", [P, phi], E(z, P)[ell(z, phi)])  # the risk under any law: DPR(θ, φ) is R(D(θ), φ)
on_Z = define("Laws(Z)", P, forall(z, Z(z), where=supports(P, z)))

closed_domain = assumption("Θ is closed", closed(Theta))
convex_domain = assumption("Θ is convex", convex_set(Theta))
data_in_Z = assumption("the data lie in Z", forall(theta, on_Z(D(theta)), within=Theta))
has_gradient = assumption(
    "ℓ is differentiable", forall([z, theta], differentiable(ell, z, theta), where=[Z(z), Theta(theta)])
)
smooth_in_theta = assumption(
    "A1 in θ",
    forall(
        [z, theta, theta2],
        norm(grad(ell)(z, theta) - grad(ell)(z, theta2)) <= beta * norm(theta - theta2),
        where=[Z(z), Theta(theta), Theta(theta2)],
    ),
)
smooth_in_z = assumption(
    "A1 in z",
    forall(
        [z, z2, theta],
        norm(grad(ell)(z, theta) - grad(ell)(z2, theta)) <= beta * norm(z - z2),
        where=[Z(z), Z(z2), Theta(theta)],
    ),
)
strongly_convex_loss = assumption(
    "A2",
    forall(
        [z, theta, theta2],
        ell(z, theta)
        >= ell(z, theta2) + inner(grad(ell)(z, theta2), theta - theta2) + gamma / 2 * norm(theta - theta2) ** 2,
        where=[Z(z), Theta(theta), Theta(theta2)],
    ),
)
lipschitz_in_z = assumption(
    "ℓ is L_z-Lipschitz in z",
    forall(
        [z, z2, theta], abs(ell(z, theta) - ell(z2, theta)) <= L_z * norm(z - z2), where=[Z(z), Z(z2), Theta(theta)]
    ),
)
sensitive = assumption(
    "D is ε-sensitive", forall([theta, theta2], W1(D(theta), D(theta2)) <= epsilon * norm(theta - theta2), within=Theta)
)
retraining = assumption("G minimises DPR", problem.retrains(G))
rrm = assumption("RRM", iterates(theta_t, G))
