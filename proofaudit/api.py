"""The public names."""

from .checking import Result, check, verify
from .symbolic.kernel.verdicts import Verdict
from .symbolic.statements import (
    StatementError,
    define,
    exists,
    forall,
    function,
    inner,
    integers,
    naturals,
    norm,
    reals,
    sequence,
    subset,
    vectors,
)

__all__ = [
    "Result",
    "StatementError",
    "Verdict",
    "check",
    "define",
    "exists",
    "forall",
    "function",
    "inner",
    "integers",
    "naturals",
    "norm",
    "reals",
    "sequence",
    "subset",
    "vectors",
    "verify",
]
