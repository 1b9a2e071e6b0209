"""The prover for claims in any real inner-product space, with symbolic parameters and no multipliers given.

Facts are linear in the Gram matrix, so a refutation is a sum of multiples of facts and of squared norms that is zero.
Its multipliers are rational functions of the parameters, and the scalar prover shows their signs.

strategy.py      the order of all that follows, and the case splits
Preparing a goal
  equations.py     removes the vectors and parameters that equations determine
  homogeneity.py   takes common factors out of norms
  isolation.py     puts a length alone on its side of a bound, if need be by taking roots
  changes.py       fewer parameters: directions for lengths, and a name for a difference
  relevance.py     sets aside what hangs on the claim by one thread
  pieces.py        `abs`, `max` and `min`: bounds where those suffice, and otherwise cases
  peeling.py       takes a bounded error term out of the claim's norm
  collapse.py      finds vectors that must be zero
Reading it
  lengths.py       a ring whose atoms are the norms and inner products as written
  facts.py         the relations as polynomials in that ring
  roles.py         which atoms are parameters
  lowering.py      a polynomial in the Gram matrix
  relations.py     equations between parameters, and roots
  region.py        sample values of the parameters
  reading.py       puts these together, as the data of forms.py
Finding multipliers (multipliers.py gives the order)
  pencil.py        what linear algebra forces
  linear.py        which facts matter, by exact linear programming
  guesses.py       the other multipliers, by making entries and minors vanish
  extremes.py      worst cases on a line, from factors, and those where every fact is tight
  squares.py       completes the square
  candidates.py    judges the outcome at the sample values
  sampled.py       from effort 1: the semidefinite problem at fixed parameters
  scaling.py       removes the parameters that only fix a unit
  fitting.py       the worst case as a function of the parameters
  orthant.py       coordinates in which the parameters are just non-negative
  polynomial.py    polynomial multipliers, from one semidefinite problem for all values
Reasoning about lengths as scalars (instances.py gives the order)
  balls.py         quadratic facts as bounds on lengths
  triangles.py     instances of the triangle and Cauchy-Schwarz inequalities, with dependence.py
  products.py      products of these in pairs
  abstraction.py   hands them to the scalar prover
Reasoning in coordinates
  coordinates.py   Gram-Schmidt on a few vectors, for claims of higher degree in the Gram matrix
Writing the proof
  writing.py       clears denominators, with conditions.py for signs and identities.py for licences
  naming.py        new variables for slopes and directions, with the proofs that they exist

These stay undecided, as a rule:
- claims of degree four or more in the vectors, if they span over three dimensions or hold several roots;
- lemmas in three or more parameters without a unit, if no guess finds their multipliers;
- lemmas whose multipliers are irrational in the parameters, or that hold only through a bound on a parameter
  which the facts about vectors imply and none states.
"""

from .lengths import is_geometric
from .strategy import refute

__all__ = ["is_geometric", "refute"]
