"""Lean identifiers and comments, from text that users wrote."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from itertools import chain, count

_KEYWORDS = """
    Prop Sort StateRefT Type abbrev add_decl_doc assert_not_exists assert_not_imported at attribute axiom bif
    binder_predicate break by by_elab calc catch cbv_eval class coinductive coinductive_fixpoint continue dbg_trace
    decreasing_by def deprecated_module deprecated_syntax deriving do docs_to_verso elab elab_rules else end eval_prec
    eval_prio example exists export extends finally for forall from fun generalizing have haveI hiding idbg if import in
    include include_str inductive inductive_fixpoint inferInstanceAs infix infixl infixr initialize instance
    leading_parser let letI macro macro_rules match match_expr matches max_prec meta mod_cast mut mutual namespace
    nat_lit no_index nofun nomatch noncomputable nonrec norm_cast_add_elim notation omit opaque open partial
    partial_fixpoint postfix prefix private protected public recommended_spelling renaming repeat return scoped seal
    section show sorry structure suffices syntax termination_by then theorem trailing_parser try unif_hint universe
    unless unlock_limits unsafe unseal until using variable where while with without_expected_type
"""
_KEYWORD_FAMILIES = (
    "builtin_|cbv_|declare_|d?simproc|grind_|init_|let_|logNamed|register_|run_|set_|show_|tactic_|throw|with_"
)
_PLAIN = re.compile(rf"(?!{_KEYWORD_FAMILIES})[A-Za-zα-κμ-ωΑ-ΟΡΤ-Ωℓ][A-Za-zα-κμ-ωΑ-ΟΡΤ-Ωℓ0-9₀-₉_']*")
_USED_BY_PROOFS = """
    And Archimedean Classical Eq Exists Exp Fact False Iff InnerSpace Int Lin Nat Natural Nonempty Opp Or OrderedField
    List Powers Rat RealPowers Rep Root Sign Sqrt Test True Whole Within _root_ abs absurd and_congr atoms backward
    by_cases congrArg exists_congr exp forall_congr' forall_imp forward funext gram implication keep_first le_of_less
    line log max min mkRat ne_of_factor ne_of_less ne_of_pos ne_of_square noMore nonneg_nat nonneg_of_gap nonneg_ratio
    obtain of_if of_max of_min or_congr piecewise propext rewrite rfl sqrt sum vectors
"""
_QUOTES = "«»\\"
KEYWORDS, RESERVED = frozenset(_KEYWORDS.split()), frozenset(_USED_BY_PROOFS.split())


def _escaped(text: str, forbidden: str) -> str:
    return "".join(c if c.isprintable() and c not in forbidden else f"\\u{ord(c):04x}" for c in text)


def quoted(text: str) -> str:
    """An identifier that can hold any text. Different texts give different identifiers."""
    return "«" + _escaped(text, _QUOTES) + "'" * (text.rstrip("'") in RESERVED) + "»"


def comment(text: str) -> str:
    """One line of comment. Lean does not look for `/-` or `-/` in it."""
    return "-- " + _escaped(text, "")


class Names:
    """The local names of one theorem. No two are alike, and none hides a name that proofs use."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._taken = {"K", "_", "", *RESERVED}
        self._counts: Counter[str] = Counter()

    def of(self, owner: Hashable, wish: str) -> str:
        if owner not in self._given:
            wishes = chain([wish, f"{wish}'"], (f"{wish}_{number}" for number in count(2)))
            wish = next(free for free in wishes if free not in self._taken)
            self._taken.add(wish)
            self._given[owner] = (
                wish if _PLAIN.fullmatch(wish) and wish not in KEYWORDS else f"«{_escaped(wish, _QUOTES)}»"
            )
        return self._given[owner]

    def fresh(self, stem: str) -> str:
        while True:
            self._counts[stem] += 1
            if (name := f"{stem}{self._counts[stem]}") not in self._taken:
                self._taken.add(name)
                return name
