"""Statements as authors write them: SymPy objects that keep their form, each with its kernel term."""

from . import hooks
from .declarations import (
    define,
    exists,
    forall,
    function,
    inner,
    integers,
    lambda_,
    naturals,
    norm,
    reals,
    sequence,
    subset,
    vectors,
)  # fmt: skip
from .errors import StatementError

hooks.install()

__all__ = [
    "StatementError", "define", "exists", "forall", "function", "inner", "integers", "lambda_", "naturals", "norm",
    "reals", "sequence", "subset", "vectors",
]  # fmt: skip
