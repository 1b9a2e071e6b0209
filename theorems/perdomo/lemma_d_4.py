"""Lemma D.4, and what it says of the mean gradient."""

from proofaudit import *
from proofaudit.numeric.performative import problems
from proofaudit.theorems.cited import kantorovich_rubinstein, linearity, wasserstein_metric
from proofaudit.theorems.perdomo.setting import *

theory = Theory(PAPER)
(L,), F = reals("L"), function("F", z, to=theta)
lipschitz_map = assumption("F is L-Lipschitz", lipschitz(F, L, on=Z))

mean_shift = theory.lemma(
    "D.4",
    title="Lipschitz maps have close means",
    note="The proof does not normalise the difference of the means, which may be zero.",
    assume=[lipschitz_map, L >= 0],
    claim=forall([P, Q], norm(E(z, P)[F(z)] - E(z, Q)[F(z)]) <= L * W1(P, Q), within=on_Z),
    models=problems(),
)
with mean_shift as proof:
    v = E(z, P)[F(z)] - E(z, Q)[F(z)]
    steep = proof.step(
        forall([z, z2], abs(inner(v, F(z)) - inner(v, F(z2))) <= L * norm(v) * norm(z - z2), within=Z),
        by=lipschitz_map.at(z, z2),
    )
    (
        proof.chain(norm(v) ** 2)
        .eq(E(z, P)[inner(v, F(z))] - E(z, Q)[inner(v, F(z))], by=linearity(z, theta))
        .le(L * norm(v) * W1(P, Q), by=[kantorovich_rubinstein(z, inner(v, F(z)), L * norm(v), Z, P, Q), steep])
    )
    proof.qed(by=wasserstein_metric(z))

gradient_shift = theory.lemma(
    "gradient-shift",
    title="Close laws have close mean gradients",
    assume=[smooth_in_z, beta > 0],
    claim=forall([P, Q, phi], norm(g(P, phi) - g(Q, phi)) <= beta * W1(P, Q), where=[on_Z(P), on_Z(Q), Theta(phi)]),
    models=problems(),
)
with gradient_shift as proof:
    slope = lambda_(z, grad(ell)(z, phi))
    proof.step(lipschitz(slope, beta, on=Z), by=smooth_in_z.at({theta: phi}))
    proof.qed(by=mean_shift.at({F: slope, L: beta}))
