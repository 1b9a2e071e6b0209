"""The public names. `proofaudit/__init__.py` hands them out."""

from .checking import Result, check, verify
from .regression.constants import best_constant
from .symbolic.kernel.verdicts import Verdict
from .symbolic.statements import StatementError
from .symbolic.statements.declarations import (
    define,
    exists,
    forall,
    function,
    inner,
    integers,
    lambda_,
    like,
    naturals,
    norm,
    reals,
    sequence,
    subset,
    vectors,
)
from .symbolic.statements.notions import (
    converges,
    convex,
    convex_set,
    lipschitz,
    minimises,
    projects,
    smooth,
    strongly_convex,
)
from .symbolic.statements.operators import W1, E, closed, differentiable, distribution_map, grad, laws, supports
from .symbolic.statements.probability import Pr, dimension, image, runs, sampled
from .theory.derived import Derivation
from .theory.facts import assumption, cited
from .theory.presentation import Latex, Plot
from .theory.results import Theory

__all__ = [
    "W1",
    "Derivation",
    "E",
    "Latex",
    "Plot",
    "Pr",
    "Result",
    "StatementError",
    "Theory",
    "Verdict",
    "assumption", "best_constant",
    "check",
    "cited",
    "closed",
    "converges",
    "convex",
    "convex_set",
    "define",
    "differentiable",
    "dimension",
    "distribution_map",
    "exists",
    "forall",
    "function",
    "grad",
    "image",
    "inner",
    "integers",
    "lambda_",
    "laws",
    "like",
    "lipschitz",
    "minimises",
    "naturals",
    "norm",
    "projects",
    "reals",
    "runs",
    "sampled",
    "sequence",
    "smooth",
    "strongly_convex",
    "subset",
    "supports",
    "vectors",
    "verify",
]  # fmt: skip
