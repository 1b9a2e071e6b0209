"""Finds values for a pattern's variables that make it a given term."""

from __future__ import annotations

from collections.abc import Collection

from ..kernel.binding import abstract, apply
from ..kernel.errors import Rejected
from ..kernel.sorts import INTEGER
from ..kernel.terms import Term, number, subterms, variable

Binding = dict[Term, Term]


def match(pattern: Term, target: Term, unknowns: Collection[Term], binding: Binding) -> Binding | None:
    """`binding`, extended so that `pattern` becomes `target`.

    An unknown function applied to bound variables matches any expression in them, and `t + 1` matches `3` and `s + 2`.
    """
    extended = dict(binding)
    try:
        return extended if _Matcher(unknowns, extended).unify(pattern, target) else None
    except Rejected:
        return None


class _Matcher:
    def __init__(self, unknowns: Collection[Term], binding: Binding) -> None:
        self._unknowns, self._binding = unknowns, binding
        self._local: list[Term] = []

    def unify(self, pattern: Term, target: Term) -> bool:
        if pattern in self._unknowns:
            return self._bind(pattern, target)
        head, *arguments = pattern.args or [pattern]
        if pattern.op == "apply" and head in self._unknowns and all(arg in self._local for arg in arguments):
            for name in reversed(arguments):
                target = abstract(name, target)
            return self._bind(head, target)
        if pattern.op == "add" and head in self._unknowns and _is_offset(pattern) and target.sort.fits(INTEGER):
            return self._bind(head, _shifted(target, -int(arguments[0].data.p)))
        if pattern.op != target.op or len(pattern.args) != len(target.args) or not pattern.args:
            return pattern is target
        if pattern.op != "lambda":
            return all(map(self.unify, pattern.args, target.args))
        if pattern.data != target.data:
            return False
        self._local.append(name := variable(f"local {len(self._local)}", pattern.data))
        fits = self.unify(apply(pattern, name), apply(target, name))
        self._local.pop()
        return fits

    def _bind(self, unknown: Term, value: Term) -> bool:
        if not value.sort.fits(unknown.sort) or (self._local and any(part in self._local for part in subterms(value))):
            return False
        return self._binding.setdefault(unknown, value) is value


def _is_offset(pattern: Term) -> bool:
    return len(pattern.args) == 2 and pattern.args[1].op == "number" and pattern.args[1].sort.fits(INTEGER)


def _shifted(index: Term, by: int) -> Term:
    while index.op == "add" and _is_offset(index):
        index, by = index.args[0], by + int(index.args[1].data.p)
    if index.op == "number":
        return number(index.data + by)
    return index + by if by else index
