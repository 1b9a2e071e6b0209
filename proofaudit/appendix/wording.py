"""Kernel terms in the words that the author used for them."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import Any

from ..audit.items import Item
from ..symbolic.kernel.logic import conjuncts
from ..symbolic.kernel.terms import Term, subterms
from ..symbolic.statements.latex import width
from ..symbolic.statements.lifting import lift
from ..symbolic.statements.text import op_of, text
from .document import Math, Row
from .formulas import Formulas


class Vocabulary:
    """The shortest written form of each term in a result, and the row that states each fact."""

    def __init__(self, formulas: Formulas, nodes: Iterable[Any]) -> None:
        self.formulas, self._nodes = formulas, list(nodes)
        self.rows: dict[Term, Row] = {}
        self._written: dict[Term, Any] = {}
        for node in self._nodes:
            if op_of(node) != "holds":
                earlier = self._written.setdefault(node.term, node)
                if earlier is not node and width(formulas.show(node)) < width(formulas.show(earlier)):
                    self._written[node.term] = node

    def learn(self, fact: Term, row: Row) -> None:
        self.rows |= dict.fromkeys(conjuncts(fact), row)

    def node(self, part: Term) -> Any:
        return lift(part, self._written)

    def math(self, part: Term) -> Math:
        return self.formulas.math(self.node(part))

    def named(self, name: str, item: Item) -> str:
        """The LaTeX for a key of the item's witness or sides, which is a name or a term in plain text."""
        if not name.isidentifier() or not name.isascii():
            formulas = [*item.sequent.premises, item.sequent.conclusion] if item.sequent else []
            ground = item.judgement.finding.ground if item.judgement else None
            terms = [*subterms(*filter(None, formulas)), *(ground.stand_ins if ground else ())]
            sides = (arg for node in self._nodes for arg in node.args)
            lifted = (lift(part) for part in terms if part.op == "apply" and not part.loose)
            for node in chain(self._nodes, sides, lifted):
                if text(node) == name:
                    return self.formulas.show(node)
        return self.formulas.name(name)
