"""The paper's objects and its named assumptions."""

from proofaudit import *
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

lipschitz_in_theta = assumption(
    "ℓ is L_θ-Lipschitz in θ",
    forall(
        [z, theta, theta2],
        abs(ell(z, theta) - ell(z, theta2)) <= L_theta * norm(theta - theta2),
        where=[Z(z), Theta(theta), Theta(theta2)],
    ),
)

# Lemma D.2 is about functions on the whole space (see A7), so gradient descent asks for more than A1 and A2.
smooth_everywhere = assumption("A1 in θ, on the whole space", forall(z, smooth(ell(z), beta), within=Z))
convex_everywhere = assumption("A2, on the whole space", forall(z, strongly_convex(ell(z), gamma), within=Z))
WHOLE_SPACE = "Smoothness and strong convexity are assumed on the whole space. The iterates are still projected onto Θ."

Pi = function("Pi", theta, to=theta)
g = define("g", [P, phi], E(z, P)[grad(ell)(z, phi)])  # the mean gradient
descend = define("Step", [P, theta], Pi(theta - eta * g(P, theta)))
G_gd = define("G_gd", theta, descend(D(theta), theta))
projection = assumption("Π projects onto Θ", forall(theta, projects(theta, Theta, Pi(theta))))
rgd = assumption("RGD", iterates(theta_t, G_gd))
step_size = [eta > 0, eta <= 2 / (beta + gamma)]
epsilon_gd = gamma / ((beta + gamma) * (1 + 3 * eta * beta / 2))
